// Buttons that scroll to units that are out of view.

import { playBeats } from "./effects.js";
import { placeOf } from "./tokens.js";
import { centreOn, isInView, viewport } from "./viewport.js";

// The button for the unit that the console is about.

const finder = document.getElementById("finder");

function spotlight() {
  return document.getElementById("console").dataset;
}

function updateFinder() {
  const { spotlightUnit, spotlightName } = spotlight();
  const place = placeOf(spotlightUnit);
  // This runs at each step of a scroll, and writing even the same value would restyle the page.
  finder.toggleAttribute("hidden", !place || isInView(place));
  if (finder.lastElementChild.textContent !== spotlightName) finder.lastElementChild.textContent = spotlightName;
}

finder.addEventListener("click", () => centreOn(placeOf(spotlight().spotlightUnit)));
viewport.addEventListener("scroll", updateFinder, { passive: true });
document.addEventListener("console", updateFinder);
new ResizeObserver(updateFinder).observe(viewport);

// The button for units that arrived out of view. It stays until each has been seen.

const newcomersButton = document.getElementById("newcomers");
let unseen = []; // their "arrival" effects

function updateNewcomers() {
  unseen = unseen.filter(({ unit }) => placeOf(unit) && !isInView(placeOf(unit)));
  newcomersButton.toggleAttribute("hidden", !unseen.length);
}

/** Call this for every frame, since an undo can remove a unit that had arrived. */
export function trackArrivals(beats) {
  unseen.push(...beats.flat().filter((effect) => effect.kind === "arrival"));
  updateNewcomers();
}

newcomersButton.addEventListener("click", () => {
  playBeats([unseen], new Map());
  centreOn(placeOf(unseen[0].unit));
  updateNewcomers();
});
viewport.addEventListener("scroll", updateNewcomers, { passive: true });
new ResizeObserver(updateNewcomers).observe(document.getElementById("layers")); // A zoom may not scroll.

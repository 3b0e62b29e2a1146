// A push never moves the view, so when the action is out of sight a button offers to go there.

import { placeOf } from "./tokens.js";
import { centreOn, isInView, keepInView, viewport } from "./viewport.js";

const finder = document.getElementById("finder");

function spotlight() {
  return document.getElementById("console").dataset;
}

function offerIfOutOfSight() {
  const { spotlightUnit, spotlightName } = spotlight();
  const place = placeOf(spotlightUnit);
  finder.hidden = !place || isInView(place);
  finder.lastElementChild.textContent = spotlightName;
}

finder.addEventListener("click", () => centreOn(placeOf(spotlight().spotlightUnit)));
viewport.addEventListener("scroll", offerIfOutOfSight, { passive: true });
document.addEventListener("console", offerIfOutOfSight);

// On a phone the board shrinks to make room for an answer, which must not hide whom it is about.
let height = viewport.clientHeight;
new ResizeObserver(() => {
  const lost = height - viewport.clientHeight;
  const asked = document.querySelector("#console.reaction, #console.cover") && placeOf(spotlight().spotlightUnit);
  height = viewport.clientHeight;
  if (asked && lost > 0) keepInView(asked, lost);
  offerIfOutOfSight();
}).observe(viewport);

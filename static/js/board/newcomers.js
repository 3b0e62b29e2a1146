// Units that arrive out of sight are offered by a button, until each has been seen.

import { playBeats } from "./effects.js";
import { placeOf } from "./tokens.js";
import { centreOn, isInView, viewport } from "./viewport.js";

const button = document.getElementById("newcomers");
let unseen = []; // their arrivals, as effects

function offerTheUnseen() {
  unseen = unseen.filter(({ unit }) => placeOf(unit) && !isInView(placeOf(unit)));
  button.hidden = !unseen.length;
}

/** With every frame, since an undo may take a newcomer away again. */
export function noteArrivals(beats) {
  unseen.push(...beats.flat().filter((effect) => effect.kind === "arrival"));
  offerTheUnseen();
}

button.addEventListener("click", () => {
  playBeats([unseen], new Map());
  centreOn(placeOf(unseen[0].unit));
  offerTheUnseen();
});
viewport.addEventListener("scroll", offerTheUnseen, { passive: true });
new ResizeObserver(offerTheUnseen).observe(document.getElementById("layers")); // A zoom may not scroll.

// Lays a battle scene over the board and plays its parts. app/views/duel makes its data.

import { element } from "../battle/overlay.js";
import { drawScenery } from "./art.js";
import { writePart } from "./part.js";
import { UNITS_PER_EM, em } from "./timeline.js";

export { loadArt } from "./art.js";

const [HEIGHT, NARROWEST, WIDEST] = [300, 360, 480]; // in the stage's units
const LARGEST_SCALE = 1.5; // Without a graphics card, a frame costs as much as its area.
const ROOM_FOR_SKIP = 52; // pixels
// No part plays faster than a short one, which lasts a second. Its few flashes then stay within three a second.
const RATES = { first: 1, later: 1.25, short: 1.8 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Returns the stage's width in its own units. */
function fit(stage, { clientWidth, clientHeight }) {
  const largest = Math.min(clientWidth / NARROWEST, (clientHeight - ROOM_FOR_SKIP) / HEIGHT, LARGEST_SCALE);
  const scale = Math.floor(largest * UNITS_PER_EM) / UNITS_PER_EM; // Whole pixels are sharper, and quicker to draw.
  const width = Math.min(clientWidth / scale, WIDEST);
  Object.assign(stage.style, { fontSize: `${scale * UNITS_PER_EM}px`, width: em(width) });
  return width;
}

/** Resolves when the scene has gone. The queue skips it, through `signal`. */
export async function playDuel({ backdrop, parts, speed }, { signal, short }) {
  const [middle, near] = [drawScenery(`${backdrop}-middle`, 2), drawScenery(`${backdrop}-near`, 4)];
  const stage = element("div", `duel-stage backdrop-${backdrop}`, drawScenery(`${backdrop}-far`, 1), middle, near);
  stage.setAttribute("aria-hidden", true); // The log reads the result aloud.
  const skip = element("button", "duel-skip", document.getElementById("scenes").dataset.skip);
  const overlay = element("div", "duel-overlay", stage, skip);
  document.querySelector("main").append(overlay);
  try {
    const scenery = { name: backdrop, middle, near, width: fit(stage, overlay) };
    for (const [index, part] of parts.entries()) {
      if (signal.aborted) return;
      const root = stage.appendChild(element("div", "duel-part"));
      const { timeline, end, still } = writePart(root, part, scenery, { first: index === 0, short });
      const rate = Math.min(speed * RATES[short ? "short" : index ? "later" : "first"], RATES.short);
      await timeline.play({ end, still: reducedMotion.matches && still, rate, signal });
      root.remove();
    }
  } finally {
    overlay.remove();
  }
}

// Keeps the board where it is on the screen after a tap, since the finger is already on its way to the next cell.
// On a phone the view changes its size as the news, the header and the console come and go. The browser would then
// slide a board that is scrolled to its edge, so the board is given empty room beyond that edge.

import { viewport } from "./viewport.js";

const board = viewport.querySelector(".board");
let held = null; // the view's size, and where the board starts on the screen

export const isHeldStill = () => held !== null;

export function holdStill() {
  held = { width: viewport.clientWidth, height: viewport.clientHeight, top: board.getBoundingClientRect().top };
}

export function stopHolding() {
  held = null;
  board.style.marginTop = board.style.minHeight = "";
}

new ResizeObserver(() => {
  if (held?.width !== viewport.clientWidth) return stopHolding(); // A phone that is turned gets a new view.
  held.height = viewport.clientHeight;
  const offset = viewport.getBoundingClientRect().top - held.top; // negative if the view starts above the board
  board.style.marginTop = `${Math.max(0, -offset)}px`;
  board.style.minHeight = `calc(100% + ${Math.ceil(offset)}px)`;
  viewport.scrollTop = offset;
}).observe(viewport);

// A scroll that comes with a new height is the browser's slide, which is about to be undone. Any other is meant.
viewport.addEventListener("scroll", () => held?.height === viewport.clientHeight && holdStill(), { passive: true });

// A zoom moves the board anyway.
new ResizeObserver(stopHolding).observe(document.getElementById("layers"));
document.getElementById("fit").addEventListener("click", stopHolding);

// Mouse and touch on the board. The mouse drags and zooms by wheel; one finger scrolls natively, and two pinch.

import { cellAt, viewport, zoomBy } from "./viewport.js";

const DRAG_THRESHOLD = 5;

export function listenForPointers({ tap, ping }) {
  const layers = document.getElementById("layers");
  let dragged = 0;
  let pinch = null;

  viewport.addEventListener("pointerdown", () => (dragged = 0));
  viewport.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    if (dragged < DRAG_THRESHOLD) return;
    viewport.classList.add("panning");
    viewport.scrollBy(-event.movementX, -event.movementY);
  });
  addEventListener("pointerup", () => viewport.classList.remove("panning"));

  layers.addEventListener("click", (event) => {
    const cell = cellAt(event.clientX, event.clientY);
    if (cell && dragged < DRAG_THRESHOLD) tap(cell);
  });
  layers.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const cell = cellAt(event.clientX, event.clientY);
    if (cell) ping(cell);
  });

  zoomByWheel();

  viewport.addEventListener("touchstart", ({ touches }) => (pinch = pinchOf(touches)), { passive: true });
  viewport.addEventListener("touchmove", (event) => {
    const now = pinchOf(event.touches);
    if (now && pinch) {
      if (event.cancelable) event.preventDefault();
      zoomBy(now.width / pinch.width, now.middle);
    }
    pinch = now;
  }, { passive: false });
}

export function zoomByWheel() {
  viewport.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A touchpad's pinch arrives as a wheel with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 600)), [event.clientX, event.clientY]);
  }, { passive: false });
}

export function pinchOf(touches) {
  if (touches.length !== 2) return null;
  const [a, b] = touches;
  return {
    width: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    middle: [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2],
  };
}

// Lining the picture up with the grid: its middle moves it, and its edges stretch it.

import { CELL } from "../board/tokens.js";
import { setBox } from "./cells.js";
import { edit } from "./saving.js";

const EDGE = 0.12; // of the picture's side
const SMALLEST = 0.5; // cells

/** Where one side of the picture starts and how long it is, once dragged that far. */
function dragged(start, length, grip, distance, stretching) {
  if (!stretching) return [start + distance, length];
  if (grip > 1 - EDGE) return [start, Math.max(SMALLEST, length + distance)];
  const taken = grip < EDGE ? Math.min(distance, length - SMALLEST) : 0;
  return [start + taken, length - taken];
}

export function alignPicture(from) {
  const shapes = [document.querySelector("#terrain-layer .backdrop"), document.getElementById("picture-frame")];
  const before = ["x", "y", "width", "height"].map((name) => shapes[1].getAttribute(name) / CELL);
  const grips = from.map((at, axis) => (at - before[axis]) / before[axis + 2]);
  const stretching = grips.some((grip) => grip < EDGE || grip > 1 - EDGE);
  let now = before;

  function show(figures) {
    now = figures;
    const [x, y, width, height] = now.map((cells) => cells * CELL);
    for (const shape of shapes) setBox(shape, { x, y, width, height });
  }

  return {
    move(point) {
      const along = (axis) => dragged(before[axis], before[axis + 2], grips[axis], point[axis] - from[axis], stretching);
      const [[x, width], [y, height]] = [along(0), along(1)];
      show([x, y, width, height]);
    },
    end() {
      const [left, top, across, down] = now.map((cells) => cells.toFixed(2));
      if (now !== before) edit("align", { left, top, across, down });
    },
    cancel: () => show(before),
  };
}

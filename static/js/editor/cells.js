// Points on the board as cells, and cells as shapes.

import { CELL } from "../board/tokens.js";
import { columns, rows } from "../board/viewport.js";

/** The nearest cell, for a point that has left the map. */
export function cellOf([x, y]) {
  const within = (value, length) => Math.max(0, Math.min(length - 1, Math.floor(value)));
  return [within(x, columns), within(y, rows)];
}

export function isOnTheMap([x, y]) {
  return x >= 0 && y >= 0 && x < columns && y < rows;
}

/** In SVG units, the box that holds both cells. */
export function boxAround([x1, y1], [x2, y2]) {
  const [x, y] = [Math.min(x1, x2) * CELL, Math.min(y1, y2) * CELL];
  return { x, y, width: (Math.abs(x1 - x2) + 1) * CELL, height: (Math.abs(y1 - y2) + 1) * CELL };
}

export function setBox(element, box) {
  for (const [name, value] of Object.entries(box)) element.setAttribute(name, value);
}

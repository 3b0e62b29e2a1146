// Paint shows at once, as plain squares, until the server's own drawing of it arrives.

import { boxAround, cellOf, isOnTheMap } from "./cells.js";
import { edit } from "./saving.js";

function freshPaint(look) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.classList.add(look);
  document.getElementById("fresh-paint").append(path);
  return path;
}

function outline(corner, opposite = corner) {
  const { x, y, width, height } = boxAround(corner, opposite);
  return `M${x},${y}h${width}v${height}h${-width}z`;
}

export function brush(start, { terrain, look }) {
  const path = freshPaint(look);
  const cells = new Set();
  let [last, shape] = [start, ""];

  function move(point) {
    // A quick hand skips cells, so walk to the new point in small steps.
    const steps = Math.ceil(3 * Math.hypot(point[0] - last[0], point[1] - last[1])) || 1;
    for (let step = 1; step <= steps; step++) {
      const between = last.map((from, axis) => from + ((point[axis] - from) * step) / steps);
      const cell = cellOf(between);
      if (!isOnTheMap(between) || cells.has(String(cell))) continue;
      cells.add(String(cell));
      shape += outline(cell);
    }
    last = point;
    path.setAttribute("d", shape);
  }

  move(start);
  const end = () => cells.size && edit("brush", { terrain, cells: [...cells].join(" ") });
  return { move, end, cancel: () => path.remove() };
}

export function rectangle(start, { terrain, look }) {
  if (!isOnTheMap(start)) return null;
  const path = freshPaint(look);
  const corner = cellOf(start);
  let opposite;

  function move(point) {
    opposite = cellOf(point);
    path.setAttribute("d", outline(corner, opposite));
  }

  move(start);
  const end = () => edit("rectangle", { terrain, cells: `${corner} ${opposite}` });
  return { move, end, cancel: () => path.remove() };
}

export function fill(start, { terrain, look }) {
  if (!isOnTheMap(start)) return null;
  const path = freshPaint(look);
  path.setAttribute("d", outline(cellOf(start)));
  const end = () => edit("fill", { terrain, cells: String(cellOf(start)) });
  return { move() {}, end, cancel: () => path.remove() };
}

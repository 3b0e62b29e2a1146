// The editor's tools. Each starts at a point on the board, in cells, and returns a gesture: { move, end, cancel }.

import { CELL } from "../board/tokens.js";
import { columns, rows, viewport } from "../board/viewport.js";
import { edit } from "./saving.js";
import { saveMove, select, selection, shiftSelection, toggleSelected, unitsWithin } from "./selection.js";

/** The cell at a point, or the nearest cell if the point is off the map. */
export function cellOf([x, y]) {
  const within = (value, length) => Math.max(0, Math.min(length - 1, Math.floor(value)));
  return [within(x, columns), within(y, rows)];
}

export function isOnMap([x, y]) {
  return x >= 0 && y >= 0 && x < columns && y < rows;
}

/** The box that contains both cells, in SVG units. */
function boxAround([x1, y1], [x2, y2]) {
  const [x, y] = [Math.min(x1, x2) * CELL, Math.min(y1, y2) * CELL];
  return { x, y, width: (Math.abs(x1 - x2) + 1) * CELL, height: (Math.abs(y1 - y2) + 1) * CELL };
}

function setBox(element, box) {
  for (const [name, value] of Object.entries(box)) element.setAttribute(name, value);
}

// Painting. Plain squares show at once, until the server's drawing arrives.

function addPreviewPath(look) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.classList.add(look);
  document.getElementById("fresh-paint").append(path);
  return path;
}

function outline(corner, opposite = corner) {
  const { x, y, width, height } = boxAround(corner, opposite);
  return `M${x},${y}h${width}v${height}h${-width}z`;
}

/** Gives `finish` the cells that were crossed, in order, as "3,4 3,5". */
export function stroke(start, look, finish) {
  const path = addPreviewPath(look);
  const cells = new Set();
  let [last, shape] = [start, ""];

  function move(point) {
    // A fast stroke skips cells, so walk to the new point in small steps.
    const steps = Math.ceil(3 * Math.hypot(point[0] - last[0], point[1] - last[1])) || 1;
    for (let step = 1; step <= steps; step++) {
      const between = last.map((from, axis) => from + ((point[axis] - from) * step) / steps);
      const cell = cellOf(between);
      if (!isOnMap(between) || cells.has(String(cell))) continue;
      cells.add(String(cell));
      shape += outline(cell);
    }
    last = point;
    path.setAttribute("d", shape);
  }

  move(start);
  const end = () => cells.size && finish([...cells].join(" "));
  return { move, end, cancel: () => path.remove() };
}

function brush(start, { terrain, look }) {
  return stroke(start, look, (cells) => edit("brush", { terrain, cells }));
}

function rectangle(start, { terrain, look }) {
  if (!isOnMap(start)) return null;
  const path = addPreviewPath(look);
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

function fill(start, { terrain, look }) {
  if (!isOnMap(start)) return null;
  const path = addPreviewPath(look);
  path.setAttribute("d", outline(cellOf(start)));
  const end = () => edit("fill", { terrain, cells: String(cellOf(start)) });
  return { move() {}, end, cancel: () => path.remove() };
}

// Aligning the picture with the grid: dragging its middle moves it, and dragging an edge stretches it.

const PICTURE_EDGE = 0.12; // as a fraction of its side
const MIN_PICTURE_CELLS = 0.5; // cells

/** The start and length of one side of the picture after a drag. */
function draggedSide(start, length, grip, distance, stretching) {
  if (!stretching) return [start + distance, length];
  if (grip > 1 - PICTURE_EDGE) return [start, Math.max(MIN_PICTURE_CELLS, length + distance)];
  const taken = grip < PICTURE_EDGE ? Math.min(distance, length - MIN_PICTURE_CELLS) : 0;
  return [start + taken, length - taken];
}

function alignPicture(from) {
  const shapes = [document.querySelector("#terrain-layer .backdrop"), document.getElementById("picture-frame")];
  const before = ["x", "y", "width", "height"].map((name) => shapes[1].getAttribute(name) / CELL);
  const grips = from.map((at, axis) => (at - before[axis]) / before[axis + 2]);
  const stretching = grips.some((grip) => grip < PICTURE_EDGE || grip > 1 - PICTURE_EDGE);
  let now = before;

  function show(figures) {
    now = figures;
    const [x, y, width, height] = now.map((cells) => cells * CELL);
    for (const shape of shapes) setBox(shape, { x, y, width, height });
  }

  return {
    move(point) {
      const along = (axis) => draggedSide(before[axis], before[axis + 2], grips[axis], point[axis] - from[axis], stretching);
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

// The select tool: drags the units under the pointer, or else a selection box.

/** Returns null for a touch on an empty cell, so that the finger pans the view. */
function selectOrDrag(start, { adding, touch }) {
  const cell = cellOf(start);
  const under = isOnMap(start) ? unitsWithin(cell, cell) : [];
  const unit = under.findLast((each) => selection.includes(each)) ?? under.at(-1);
  if (!unit) return touch ? null : lasso(cell, isOnMap(start), (units) => select([...(adding ? selection : []), ...units]));
  if (adding) return { move() {}, end: () => toggleSelected(unit), cancel() {} };
  if (!selection.includes(unit)) select([unit]);
  return drag(unit, cell);
}

function drag(unit, from) {
  let moved = [0, 0];
  let leftStartCell = false;
  return {
    move(point) {
      const wanted = cellOf(point).map((cells, axis) => cells - from[axis] - moved[axis]);
      leftStartCell ||= wanted.some(Boolean);
      moved = shiftSelection(...wanted).map((cells, axis) => cells + moved[axis]);
    },
    end() {
      if (!leftStartCell && selection.length > 1) select([unit]);
      saveMove(moved);
    },
    cancel: () => shiftSelection(-moved[0], -moved[1]),
  };
}

export function lasso(corner, beganOnMap, finish) {
  const box = document.getElementById("lasso");
  const cancel = () => setBox(box, { width: 0, height: 0 });
  let opposite = beganOnMap ? corner : null;
  return {
    move(point) {
      opposite = cellOf(point);
      setBox(box, boxAround(corner, opposite));
    },
    end() {
      cancel();
      finish(opposite ? unitsWithin(corner, opposite) : []);
    },
    cancel,
  };
}

// Choosing a tool.

const PAINT_TOOLS = { brush, rectangle, fill };

export const USUAL_TOOL = document.querySelector("[data-tool]").dataset.tool;
export let tool = USUAL_TOOL;
let beginPointing = null;
let terrain = document.querySelector('[data-look="water"]');

export function beginGesture(point, options) {
  if (tool in PAINT_TOOLS) return PAINT_TOOLS[tool](point, terrain.dataset);
  if (tool === "point") return beginPointing(point, options);
  if (tool === "picture") return alignPicture(point);
  return tool === "select" ? selectOrDrag(point, options) : null;
}

export function setTool(name) {
  tool = name;
  if (tool !== "select" && tool !== "pan" && selection.length) select([]);
  if (tool === "picture") viewport.scrollIntoView({ block: "nearest" });
  showTool();
}

/** The tool that fills a blank of the mission. `begin` makes its gestures. */
export function setPointTool(begin) {
  beginPointing = begin;
  setTool("point");
}

export function showTool() {
  if (tool !== "point" && !document.querySelector(`[data-tool="${tool}"]`)) tool = USUAL_TOOL;
  viewport.dataset.using = tool;
  for (const button of document.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  for (const button of document.querySelectorAll("[data-terrain]")) button.setAttribute("aria-pressed", tool in PAINT_TOOLS && button === terrain);
  document.dispatchEvent(new Event("toolshown"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tool], [data-terrain]");
  if (button?.dataset.tool) setTool(button.dataset.tool);
  if (button?.dataset.terrain) {
    terrain = button;
    setTool(tool in PAINT_TOOLS ? tool : "brush");
  }
});

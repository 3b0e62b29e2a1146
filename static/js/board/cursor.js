// What the keyboard's cursor is and does on any board, in a battle or in the editor.
import { CELL } from "./tokens.js";
import { fitWholeMap, viewport, zoomIn, zoomOut } from "./viewport.js";

export const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
export const ZOOM_KEYS = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fitWholeMap };

/** A screen reader is told the cell's name, and `what` stands there. */
export function drawCursor([x, y], what = "") {
  document.getElementById("cursor").setAttribute("transform", `translate(${x * CELL} ${y * CELL})`);
  const column = viewport.querySelector(".columns").children[x].textContent;
  document.getElementById("cursor-says").textContent = `${column}${y + 1} ${what}`.trim();
}

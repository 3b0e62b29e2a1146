// The tool in hand. A tool begins at a point on the board, in cells, and returns how it goes on.

import { viewport } from "../board/viewport.js";
import { alignPicture } from "./aligning.js";
import { selectOrDrag } from "./dragging.js";
import { brush, fill, rectangle } from "./painting.js";
import { select, selection } from "./selection.js";

const PAINTS = { brush, rectangle, fill };

export let tool = "select";
let terrain = document.querySelector('[data-look="water"]');

export function begin(point, options) {
  if (tool in PAINTS) return PAINTS[tool](point, terrain.dataset);
  if (tool === "picture") return alignPicture(point);
  return tool === "select" ? selectOrDrag(point, options) : null;
}

export function takeUp(name) {
  tool = name;
  if (tool !== "select" && tool !== "pan" && selection.length) select([]);
  if (tool === "picture") viewport.scrollIntoView({ block: "nearest" });
  showTool();
}

export function showTool() {
  if (!document.querySelector(`[data-tool="${tool}"]`)) tool = "select";
  viewport.dataset.using = tool;
  for (const button of document.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  for (const button of document.querySelectorAll("[data-terrain]")) button.setAttribute("aria-pressed", tool in PAINTS && button === terrain);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tool], [data-terrain]");
  if (button?.dataset.tool) takeUp(button.dataset.tool);
  if (button?.dataset.terrain) {
    terrain = button;
    takeUp(tool in PAINTS ? tool : "brush");
  }
});

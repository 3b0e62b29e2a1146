// Tools that take over the board's taps: adding, placing and painting.

import { CELL } from "../board/tokens.js";
import { openDialog } from "./dialog.js";
import { selectedUnits } from "./selection.js";
import { send } from "./sending.js";

const banner = document.getElementById("aiming");
const viewport = document.getElementById("viewport");
const corner = document.getElementById("corner");
let tool = null;
let firstCorner = null;

const TOOLS = {
  add([x, y]) {
    openDialog(tool.dataset.form, { x, y });
    takeUp(null);
  },
  place(at) {
    send(banner, { do: "set", units: selectedUnits(), at });
    takeUp(null);
  },
  paint(cell) {
    const { terrain, rectangle } = banner.elements;
    if (rectangle.checked && !firstCorner) return markCorner(cell);
    send(banner, { do: "paint", terrain: terrain.value, cells: between(firstCorner ?? cell, cell) });
    markCorner(null);
  },
};

function between([x1, y1], [x2, y2]) {
  const run = (from, to) => Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => Math.min(from, to) + step);
  return run(y1, y2).flatMap((y) => run(x1, x2).map((x) => [x, y]));
}

function markCorner(cell) {
  firstCorner = cell;
  corner.classList.toggle("marked", cell !== null);
  if (cell) corner.setAttribute("transform", `translate(${cell.map((index) => index * CELL)})`);
}

function takeUp(button) {
  tool = button;
  markCorner(null);
  banner.hidden = !tool;
  viewport.classList.toggle("aimed", tool !== null);
  for (const part of banner.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(tool?.dataset.aim);
  if (tool) viewport.focus();
}

viewport.addEventListener("tap", (event) => {
  if (!tool) return;
  event.preventDefault();
  TOOLS[tool.dataset.aim](event.detail);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-aim]");
  if (button) takeUp(button.dataset.aim === tool?.dataset.aim ? null : button);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && takeUp(null));
banner.addEventListener("reset", () => takeUp(null));

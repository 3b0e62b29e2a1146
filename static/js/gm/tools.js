// The GM's dialog, and the tools that act on a tapped cell.

import { sendOverride } from "../battle/commands.js";
import { CELL } from "../board/tokens.js";
import { selectedUnits } from "./units.js";

// The dialog shows a form from the server, and closes when the server accepts it.

const dialog = document.getElementById("dialog");

function openDialog(address, values) {
  htmx.ajax("GET", address, { source: dialog, target: dialog, values });
}

dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isForm = detail.xhr.getResponseHeader("content-type")?.startsWith("text/html");
  if (detail.xhr.status === 204) dialog.close();
  if (detail.xhr.status === 422 && isForm) Object.assign(detail, { shouldSwap: true, isError: false });
});
dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && dialog.close());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-dialog]");
  if (button) openDialog(button.dataset.dialog, { units: selectedUnits() });
});

// Tools that take over taps on the board: adding, placing and painting.

const banner = document.getElementById("aiming");
const viewport = document.getElementById("viewport");
const corner = document.getElementById("corner");
let tool = null;
let firstCorner = null;

const TOOLS = {
  add([x, y]) {
    openDialog(tool.dataset.form, { x, y });
    setTool(null);
  },
  place(at) {
    sendOverride(banner, { do: "set", units: selectedUnits(), at });
    setTool(null);
  },
  paint(cell) {
    const { terrain, rectangle } = banner.elements;
    if (rectangle.checked && !firstCorner) return markCorner(cell);
    sendOverride(banner, { do: "paint", terrain: JSON.parse(terrain.value), cells: cellsBetween(firstCorner ?? cell, cell) });
    markCorner(null);
  },
};

function cellsBetween([x1, y1], [x2, y2]) {
  const range = (from, to) => Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => Math.min(from, to) + step);
  return range(y1, y2).flatMap((y) => range(x1, x2).map((x) => [x, y]));
}

/** Fetches the campaign's terrains. The choice is kept, or else goes back to the first. */
async function refreshPalette() {
  const own = document.getElementById("own-terrains");
  const chosen = banner.elements.terrain.value;
  await htmx.ajax("GET", own.dataset.source, { source: own, target: own, swap: "innerHTML" });
  const choices = banner.elements.terrain;
  if (!choices.value) choices.value = chosen;
  if (!choices.value) choices[0].checked = true;
}

function markCorner(cell) {
  firstCorner = cell;
  corner.classList.toggle("marked", cell !== null);
  if (cell) corner.setAttribute("transform", `translate(${cell.map((index) => index * CELL)})`);
}

function setTool(button) {
  tool = button;
  markCorner(null);
  banner.hidden = !tool;
  viewport.classList.toggle("aimed", tool !== null);
  for (const part of banner.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(tool?.dataset.aim);
  if (tool) viewport.focus();
  if (tool?.dataset.aim === "paint") refreshPalette();
}

viewport.addEventListener("tap", (event) => {
  if (!tool) return;
  event.preventDefault();
  TOOLS[tool.dataset.aim](event.detail);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-aim]");
  if (button) setTool(button.dataset.aim === tool?.dataset.aim ? null : button);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && setTool(null));
banner.addEventListener("reset", () => setTool(null));

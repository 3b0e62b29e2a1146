// The mission's buttons, and filling a sentence's blank by pointing at the map. panels.js sends its fields.

import { viewport } from "../board/viewport.js";
import { edit, fetchPanels } from "./saving.js";
import { showSelection, unitsWithin } from "./selection.js";
import { cellOf, isOnMap, lasso, setPointTool, setTool, stroke, tool, USUAL_TOOL } from "./tools.js";

const form = document.getElementById("opened");
const prompt = document.getElementById("pointing");

let blank = null; // the id of the button whose blank the map fills
let shown = ""; // the address of the form that was last drawn
let wanted = []; // the ids of its blanks that asked to be filled

const send = (address, value) => edit("mission", { [address]: value });

// Pointing.

/** Goes back to the blank, which on a phone may be far below the map. */
function finishPointing() {
  setTool(USUAL_TOOL);
  document.getElementById(blank)?.focus();
}

function sendOne(address, value) {
  if (value === undefined) return;
  send(address, value);
  finishPointing();
}

const tap = (end) => ({ move() {}, end, cancel() {} });
const topUnitAt = (cell) => unitsWithin(cell, cell).at(-1);

const GESTURES = {
  unit: (address, cell) => tap(() => sendOne(address, topUnitAt(cell))),
  cell: (address, cell) => tap(() => sendOne(address, String(cell))),
  cells: (address, cell, point) => stroke(point, "stroke", (cells) => send(address, cells)),
  units(address, cell, point, touch) {
    if (topUnitAt(cell)) return tap(() => send(address, topUnitAt(cell)));
    return touch ? null : lasso(cell, true, (units) => units.length && send(address, units));
  },
};

function startPointing(button) {
  blank = button.id;
  const { name, dataset } = button;
  setPointTool((point, { touch }) => (isOnMap(point) ? GESTURES[dataset.point](name, cellOf(point), point, touch) : null));
}

function showPointing() {
  const button = tool === "point" ? document.getElementById(blank) : null;
  for (const each of form.querySelectorAll("[data-point]")) each.setAttribute("aria-pressed", each.id === button?.id);
  const chosen = JSON.parse(button?.dataset.chosen ?? "[]");
  for (const piece of document.querySelectorAll("#tokens .piece")) piece.classList.toggle("picked", chosen.includes(piece.dataset.piece));
  prompt.hidden = !button;
  prompt.firstElementChild.textContent = button ? prompt.firstElementChild.dataset[button.dataset.point] : "";
}

/** Starts the map tool for a new blank that must be picked on the map, and stops it if its blank has gone. */
function followForm() {
  const isAnother = form.dataset.address !== shown;
  const wanting = [...form.querySelectorAll("[data-wanted]")];
  const fresh = wanting.find(({ id }) => isAnother || !wanted.includes(id));
  [shown, wanted] = [form.dataset.address, wanting.map(({ id }) => id)];
  if (fresh) startPointing(fresh);
  else if (tool === "point" && (isAnother || !document.getElementById(blank))) setTool(USUAL_TOOL);
  showPointing();
  if (isAnother && !form.hidden) revealForm();
  if (fresh) viewport.scrollIntoView({ block: "nearest" });
}

/** On a phone the form is under the map, and far from the list that opened it. */
function revealForm() {
  form.parentElement.scrollTop = 0;
  form.focus({ preventScroll: true });
  form.scrollIntoView({ block: form.parentElement.offsetLeft ? "nearest" : "start" });
}

document.addEventListener("drawn", followForm);
document.addEventListener("toolshown", showPointing);
document.getElementById("stop-pointing").addEventListener("click", finishPointing);
document.addEventListener("DOMContentLoaded", followForm);

document.getElementById("editor").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-sends], [data-recipe], [data-opens], [data-point]");
  const { sends, recipe, opens, point } = button?.dataset ?? {};
  if (point && button.getAttribute("aria-pressed") === "true") {
    setTool(USUAL_TOOL);
  } else if (point) {
    startPointing(button);
    viewport.scrollIntoView({ block: "nearest" });
    viewport.focus({ preventScroll: true });
  } else if (sends) {
    // A removal renumbers the blanks after it.
    if (/\.(remove|up)$/.test(sends) && tool === "point") setTool(USUAL_TOOL);
    send(sends, button.value);
  } else if (recipe) {
    edit("recipe", { recipe });
  } else if (button) {
    showSelection([]);
    fetchPanels([], opens);
  }
});

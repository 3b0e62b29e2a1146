// The editor's keys: every tool through a cursor on the board, and undo and redo from anywhere.

import { ARROWS, drawCursor, ZOOM_KEYS } from "../board/keyboard.js";
import { bringIntoView, viewport } from "../board/viewport.js";
import { uniqueKey } from "../requests.js";
import { isTextField } from "./panels.js";
import { edit, holdRedraws } from "./saving.js";
import { bringSelectionIntoView, saveMove, select, selection, shiftSelection } from "./selection.js";
import { beginGesture, cellOf, setTool, tool, USUAL_TOOL } from "./tools.js";

let cursor = [0, 0];
let rectangle = null; // the gesture, while it waits for its second corner
let nudging = { selection: null };

const centreOf = (cell) => cell.map((at) => at + 0.5);

function moveCursor(dx, dy) {
  const [x, y] = (cursor = cellOf([cursor[0] + dx, cursor[1] + dy]));
  drawCursor(cursor);
  bringIntoView({ x, y, span: 1 });
  rectangle?.move(centreOf(cursor));
}

/** Moves the selection by one cell. Consecutive moves of the same units are undone together. */
function nudge(dx, dy) {
  if (String(selection) !== nudging.selection) nudging = { selection: String(selection), gesture: uniqueKey() };
  saveMove(shiftSelection(dx, dy), nudging.gesture);
  bringSelectionIntoView();
}

function finishRectangle(how) {
  if (!rectangle) return;
  rectangle[how]();
  rectangle = null;
  holdRedraws(false);
}

function useTool({ shiftKey }) {
  if (rectangle) return finishRectangle("end");
  const gesture = beginGesture(centreOf(cursor), { adding: shiftKey });
  if (tool !== "rectangle") return gesture?.end();
  rectangle = gesture;
  holdRedraws(true);
}

function cancelTool() {
  if (rectangle) return finishRectangle("cancel");
  if (tool !== "point") select([]);
  setTool(USUAL_TOOL);
}

const removeSelection = () => selection.length && edit("remove", { unit: selection });
const ACTIONS = {
  Enter: useTool,
  " ": useTool,
  Escape: cancelTool,
  Delete: removeSelection,
  Backspace: removeSelection,
  ...ZOOM_KEYS,
};
for (const [key, step] of Object.entries(ARROWS)) {
  ACTIONS[key] = () => (selection.length ? nudge(...step) : moveCursor(...step));
}

viewport.addEventListener("keydown", (event) => {
  if (!ACTIONS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  ACTIONS[event.key](event);
});
viewport.addEventListener("blur", () => finishRectangle("cancel"));

document.addEventListener("keydown", (event) => {
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
  if (!action || !(event.ctrlKey || event.metaKey) || isTextField(event.target) || !document.getElementById("undo")) return;
  event.preventDefault();
  edit(action);
});

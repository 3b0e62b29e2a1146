// Every tool by keyboard, through a cursor on the board; and undo from anywhere.

import { ARROWS, drawCursor, ZOOM_KEYS } from "../board/cursor.js";
import { bringIntoView, viewport } from "../board/viewport.js";
import { uniqueKey } from "../requests.js";
import { cellOf } from "./cells.js";
import { typingIn } from "./fields.js";
import { edit, hold } from "./saving.js";
import { bringSelectionIntoView, saveMove, select, selection, shift } from "./selection.js";
import { begin, takeUp, tool } from "./tools.js";

let cursor = [0, 0];
let rectangle = null; // between its first corner and its second
let nudging = { selection: null };

const middleOf = (cell) => cell.map((at) => at + 0.5);

function moveCursor(dx, dy) {
  const [x, y] = (cursor = cellOf([cursor[0] + dx, cursor[1] + dy]));
  drawCursor(cursor);
  bringIntoView({ x, y, span: 1 });
  rectangle?.move(middleOf(cursor));
}

/** A run of steps by the same units is undone as one. */
function nudge(dx, dy) {
  if (String(selection) !== nudging.selection) nudging = { selection: String(selection), gesture: uniqueKey() };
  saveMove(shift(dx, dy), nudging.gesture);
  bringSelectionIntoView();
}

function finishRectangle(how) {
  if (!rectangle) return;
  rectangle[how]();
  rectangle = null;
  hold(false);
}

function useTool({ shiftKey }) {
  if (rectangle) return finishRectangle("end");
  const gesture = begin(middleOf(cursor), { adding: shiftKey });
  if (tool !== "rectangle") return gesture?.end();
  rectangle = gesture;
  hold(true);
}

function letGo() {
  if (rectangle) return finishRectangle("cancel");
  takeUp("select");
  select([]);
}

const remove = () => selection.length && edit("remove", { unit: selection });
const ACTIONS = {
  Enter: useTool,
  " ": useTool,
  Escape: letGo,
  Delete: remove,
  Backspace: remove,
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
  if (!action || !(event.ctrlKey || event.metaKey) || typingIn(event.target)) return;
  event.preventDefault();
  edit(action);
});

// A cursor on the board, so that a battle can be played by keyboard alone.

import { ARROWS, drawCursor, ZOOM_KEYS } from "./cursor.js";
import { ownPlace, tokenOn } from "./tokens.js";
import { bringIntoView, columns, rows, viewport } from "./viewport.js";

let cursor = [0, 0];

function moveCursor(x, y) {
  cursor = [Math.max(0, Math.min(columns - 1, x)), Math.max(0, Math.min(rows - 1, y))];
  drawCursor(cursor, tokenOn(cursor)?.querySelector("title").textContent);
}

function toOwnUnit() {
  const own = ownPlace();
  if (own) moveCursor(own.x, own.y);
}

function showCursor() {
  bringIntoView({ x: cursor[0], y: cursor[1], span: 1 });
}

export function listenForKeys({ tap, ping }) {
  const actions = {
    Enter: () => tap(cursor),
    " ": () => tap(cursor),
    p: () => ping(cursor),
    Home: () => (toOwnUnit(), showCursor()),
    ...ZOOM_KEYS,
  };
  for (const [key, [dx, dy]] of Object.entries(ARROWS)) {
    actions[key] = () => (moveCursor(cursor[0] + dx, cursor[1] + dy), showCursor());
  }

  viewport.addEventListener("focus", toOwnUnit);
  viewport.addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const typing = target.matches("input:not([type=checkbox]), select, textarea");
    if (typing || ctrlKey || metaKey) return;
    if (key.toLowerCase() === "b") viewport.focus();
    if (key.toLowerCase() === "c") document.getElementById("confirm")?.focus();
  });
}

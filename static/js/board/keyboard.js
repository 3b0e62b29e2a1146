// A cursor on the board, so that a battle can be played by keyboard alone.

import { CELL, ownPlace, tokenOn } from "./tokens.js";
import { bringIntoView, columns, fitWholeMap, rows, viewport, zoomBy } from "./viewport.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

let cursor = [0, 0];

function moveCursor(x, y) {
  cursor = [Math.max(0, Math.min(columns - 1, x)), Math.max(0, Math.min(rows - 1, y))];
  document.getElementById("cursor").setAttribute("transform", `translate(${cursor.map((n) => n * CELL)})`);
  const column = viewport.querySelector(".columns").children[cursor[0]].textContent;
  const unit = tokenOn(cursor)?.querySelector("title").textContent ?? "";
  document.getElementById("cursor-says").textContent = `${column}${cursor[1] + 1} ${unit}`;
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
    "+": () => zoomBy(1.25),
    "=": () => zoomBy(1.25),
    "-": () => zoomBy(0.8),
    0: fitWholeMap,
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

// Says what a tapped cell does. The words come with the shapes that draw the terrain.

import { CELL, tokenOn } from "./tokens.js";
import { toBoardPoint, viewport } from "./viewport.js";

const SHOWN_MS = 6000;
const PLAIN_SHOWN_MS = 1500;

const note = document.getElementById("terrain-note");
let timer;

/** The topmost terrain at the cell, and then every zone that has a modifier there. */
function shapesAt([x, y]) {
  const ground = document.getElementById("ground");
  const middle = Object.assign(ground.createSVGPoint(), { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });
  const found = (selector) => [...ground.querySelectorAll(selector)].filter((shape) => shape.isPointInFill(middle));
  return [found("[data-name]:not(.zone-modifier)").at(-1), ...found(".zone-modifier")];
}

function lineFor({ dataset: { name, does = "" } }) {
  const line = document.createElement("p");
  line.append(Object.assign(document.createElement("b"), { textContent: name }), ` ${does}`);
  return line;
}

export function describeCell(cell) {
  const shapes = shapesAt(cell);
  const plain = shapes.every((shape) => !shape.dataset.does);
  clearTimeout(timer);
  if (plain && tokenOn(cell)) return note.replaceChildren();
  const box = viewport.getBoundingClientRect();
  const [, middleRow] = toBoardPoint(box.left, box.top + box.height / 2);
  // It goes to the far edge, so that it never covers what was tapped.
  note.classList.toggle("below", cell[1] < middleRow);
  note.replaceChildren(...shapes.map(lineFor));
  timer = setTimeout(() => note.replaceChildren(), plain ? PLAIN_SHOWN_MS : SHOWN_MS);
}

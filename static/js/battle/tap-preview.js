// Shows a tap on the board at once, until the server's answer replaces the marks. It holds no rule:
// a move is drawn only if the console came with its path, and any other tap just gets an outline.

import { CELL, placeOfToken, tokenOn } from "../board/tokens.js";
import { afterPainting } from "./painting.js";
import { svgElement } from "./portrait.js";

const MARKS_OF_A_MOVE = "#under .path, #over .ghost, #over .arrow, #over .caption";

function pathTo(cell) {
  const paths = JSON.parse(document.getElementById("moves")?.dataset.paths ?? "[]");
  return paths.find(([tapped]) => String(tapped) === String(cell))?.[1];
}

function removeAll(selector) {
  for (const each of document.querySelectorAll(selector)) each.remove();
}

/** The unit's picture is slow to build, so an unseen copy waits on the board for the next tap. */
function spareGhost() {
  const [over, picture] = [document.getElementById("over"), document.querySelector("#moves > g")];
  if (picture && !over.querySelector(".spare-ghost")) over.appendChild(picture.cloneNode(true)).classList.add("spare-ghost");
  return over.querySelector(".spare-ghost");
}
document.addEventListener("console", () => afterPainting(spareGhost));

function drawMove(path) {
  const middle = (document.getElementById("moves").dataset.span * CELL) / 2;
  const points = path.map((cell) => cell.map((index) => index * CELL + middle)).join(" ");
  removeAll("#layers .preview");
  for (const mark of document.querySelectorAll(MARKS_OF_A_MOVE)) mark.setAttribute("hidden", "");
  const lines = ["halo", "line"].map((layer) => svgElement("polyline", { class: `preview path ${layer}`, points }));
  document.getElementById("under").append(...lines);
  const ghost = spareGhost();
  ghost.classList.replace("spare-ghost", "ghost");
  ghost.classList.add("preview");
  ghost.setAttribute("transform", `translate(${path.at(-1).map((index) => index * CELL)})`);
}

function drawOutline(cell) {
  const token = tokenOn(cell);
  const { x, y, span } = token ? placeOfToken(token) : { x: cell[0], y: cell[1], span: 1 };
  const square = { x: x * CELL, y: y * CELL, width: span * CELL, height: span * CELL, rx: 6 };
  removeAll("#over .tapped");
  document.getElementById("over").append(svgElement("rect", { class: "preview tapped frame plan", ...square }));
}

/** `picks` are those that the server has not answered, ending with the one just made. */
export function previewTaps(picks) {
  const { tap } = picks.at(-1);
  // Any pick but a move may change where the unit can go, or which unit it is.
  const paths = picks.map((pick) => pick.tap && pathTo(pick.tap));
  if (paths.every(Boolean)) drawMove(paths.at(-1));
  else if (tap) drawOutline(tap);
}

/** Goes back to the marks that the server drew, which are what the gold button would do. */
export function dropPreview() {
  removeAll("#layers .preview");
  for (const mark of document.querySelectorAll(MARKS_OF_A_MOVE)) mark.removeAttribute("hidden");
}

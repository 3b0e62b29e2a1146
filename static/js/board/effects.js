// Slides, hits and explosions. The board already shows the result; these only tell how it came.

import { CELL, placeOf, tokenOf } from "./tokens.js";

const SLIDE_MS_PER_CELL = 70;
const BLOW_MS = 650;
const LINE = 26; // SVG units

const layer = document.getElementById("effects");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** `before` has the places of units that have since left the board. */
export function playBeats(beats, before) {
  if (document.hidden) return;
  const middleOf = (unit) => middle(placeOf(unit) ?? before.get(unit));
  let delay = 0;
  let blows = 0;
  for (const beat of beats) {
    if (beat[0].kind === "slide") {
      delay += slide(beat[0], delay);
    } else {
      // A blow's figure is still showing when the counter's appears beside it.
      const drop = (blows++ % 2) * LINE;
      setTimeout(() => beat.forEach((effect) => show(effect, middleOf, drop)), delay);
      delay += BLOW_MS;
    }
  }
}

export function showPing({ at: [x, y], name }) {
  const [cx, cy] = middle({ x, y, span: 1 });
  draw("circle", "ping", { cx, cy, r: 30 });
  draw("text", "pinger", { x: cx, y: cy - 30 }, name);
}

function middle(place) {
  return place && [(place.x + place.span / 2) * CELL, (place.y + place.span / 2) * CELL];
}

function slide({ unit, path }, delay) {
  const sprite = tokenOf(unit)?.querySelector(".sprite");
  if (!sprite || calm.matches || path.length < 2) return 0;
  const { x: endX, y: endY } = placeOf(unit);
  const frames = path.map(([x, y]) => ({ transform: `translate(${(x - endX) * CELL}px, ${(y - endY) * CELL}px)` }));
  const duration = Math.min(path.length * SLIDE_MS_PER_CELL, 700);
  sprite.animate(frames, { delay, duration, easing: "ease-in-out", fill: "backwards" });
  return duration;
}

function show(effect, middleOf, drop) {
  if (effect.kind === "area") {
    const d = effect.cells.map(([x, y]) => `M${x * CELL},${y * CELL}h${CELL}v${CELL}h-${CELL}z`).join("");
    return draw("path", "blast", { d });
  }
  const [here, there] = [middleOf(effect.unit), middleOf(effect.target ?? effect.unit)];
  if (!here || !there) return;
  const [x, y] = here;
  if (effect.kind === "shot") draw("line", "shot", { x1: x, y1: y, x2: there[0], y2: there[1] });
  else if (effect.kind === "arrival") draw("circle", "ping", { cx: x, cy: y, r: 30 });
  else if (effect.kind === "explosion") draw("circle", "explosion", { cx: x, cy: y, r: 40 });
  else draw("text", effect.kind, { x, y: y + drop }, effect.text);
}

function draw(tag, kind, attributes, text = "") {
  const shape = document.createElementNS(layer.namespaceURI, tag);
  shape.setAttribute("class", `effect ${kind}`);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  shape.addEventListener("animationend", () => shape.remove());
  layer.append(shape);
}

// Animates moves, hits and explosions on the board. These are only decoration, and never block a tap.

import { svgElement } from "../battle/portrait.js";
import { CELL, placeOf, tokenOf } from "./tokens.js";

const SLIDE_MS_PER_CELL = 70;
const BLOW_MS = 650;
const LINE_HEIGHT = 26; // SVG units

const layer = document.getElementById("effects");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays the beats in turn. A beat is a list of simultaneous effects. `oldPlaces` locates units that have left the
 * board. Returns the milliseconds until the last move has ended.
 */
export function playBeats(beats, oldPlaces) {
  if (document.hidden) return 0;
  const centreOf = (unit) => centre(placeOf(unit) ?? oldPlaces.get(unit));
  let delay = 0;
  let blows = 0;
  let movesEnd = 0;
  for (const beat of beats) {
    if (beat[0].kind === "slide") {
      movesEnd = delay = slide(beat[0], { delay, fill: "backwards" })?.effect.getComputedTiming().endTime ?? delay;
    } else {
      // Offset every second figure, since an attack's damage is still showing when the counter's appears.
      const offset = (blows++ % 2) * LINE_HEIGHT;
      setTimeout(() => beat.forEach((effect) => drawEffect(effect, centreOf, offset)), delay);
      delay += BLOW_MS;
    }
  }
  return movesEnd;
}

export function showPing({ at: [x, y], name }) {
  const [cx, cy] = centre({ x, y, span: 1 });
  draw("circle", "ping", { cx, cy, r: 30 });
  write("pinger", { x: cx, y: cy - 30 }, name);
}

function centre(place) {
  return place && [(place.x + place.span / 2) * CELL, (place.y + place.span / 2) * CELL];
}

/** Works whether the token stands at the path's start or at its end. Returns the animation, if there is one. */
export function slide({ unit, path }, timing) {
  const sprite = tokenOf(unit)?.querySelector(".sprite");
  if (!sprite || reducedMotion.matches || path.length < 2) return null;
  const place = placeOf(unit);
  const frames = path.map(([x, y]) => ({ transform: `translate(${(x - place.x) * CELL}px, ${(y - place.y) * CELL}px)` }));
  const duration = Math.min(path.length * SLIDE_MS_PER_CELL, 700);
  return sprite.animate(frames, { duration, easing: "ease-in-out", ...timing });
}

function drawEffect(effect, centreOf, offset) {
  if (effect.kind === "area") {
    const d = effect.cells.map(([x, y]) => `M${x * CELL},${y * CELL}h${CELL}v${CELL}h-${CELL}z`).join("");
    return draw("path", "blast", { d });
  }
  const [here, there] = [centreOf(effect.unit), centreOf(effect.target ?? effect.unit)];
  if (!here || !there) return;
  const [x, y] = here;
  if (effect.kind === "shot") draw("line", "shot", { x1: x, y1: y, x2: there[0], y2: there[1] });
  else if (effect.kind === "arrival") draw("circle", "ping", { cx: x, cy: y, r: 30 });
  else if (effect.kind === "explosion") draw("circle", "explosion", { cx: x, cy: y, r: 40 });
  else write(effect.kind, { x, y: y + offset }, effect.text);
}

/** The group moves and not the text, which would be laid out and painted again for every frame. */
function write(kind, place, text) {
  const words = svgElement("text", place);
  words.textContent = text;
  draw("g", kind, {}, words);
}

function draw(tag, kind, attributes, ...content) {
  const shape = svgElement(tag, { class: `effect ${kind}`, ...attributes });
  shape.append(...content);
  shape.addEventListener("animationend", () => shape.remove());
  layer.append(shape);
}

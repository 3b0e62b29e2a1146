// Makes the elements that show the scene's drawings. Each has no size of its own, and its drawing's 0,0 at its place.

import { element } from "../battle/overlay.js";
import { PICTURES } from "../battle/portrait.js";
import { UNITS_PER_EM } from "./timeline.js";

const address = (path) => new URL(`../../${path}`, import.meta.url);
const [EFFECTS, MACHINES, FACES] = ["effects", "machines", "faces"].map((name) => address(`art/${name}.svg`));
const TILE = 360;

function svgElement(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

function drawing(classes, ...shapes) {
  return element("div", `duel-art ${classes}`, svgElement("svg", { viewBox: `0 0 ${UNITS_PER_EM} ${UNITS_PER_EM}` }, ...shapes));
}

export function drawEffect(name, classes = "") {
  return drawing(classes, svgElement("use", { href: `${EFFECTS}#${name}` }));
}

/** A layer of a backdrop, repeated as many times as it is given. */
export function drawScenery(name, tiles) {
  const left = tiles > 1 ? (-tiles * TILE) / 2 : 0;
  const copies = Array.from({ length: tiles }, (_, index) => svgElement("use", { href: `${EFFECTS}#${name}`, x: left + index * TILE }));
  return drawing("duel-scenery", ...copies);
}

/** An uploaded picture takes the drawing's place. */
export function drawMachine({ silhouette, picture }, classes) {
  if (!picture) return drawing(classes, svgElement("use", { href: `${MACHINES}#${silhouette}` }));
  const image = Object.assign(element("img", ""), { src: PICTURES + picture, alt: "" });
  return element("div", `duel-art duel-picture ${classes}`, image);
}

function loadStyles(name) {
  const link = Object.assign(element("link", ""), { rel: "stylesheet", href: address(`css/${name}.css`) });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

export async function loadArt() {
  const files = [EFFECTS, MACHINES, FACES];
  await Promise.all([...["duel", "duel-captions"].map(loadStyles), ...files.map(async (file) => (await fetch(file)).blob())]);
  // A browser keeps a file parsed only while something uses it, and would draw a scene's first frames empty.
  const uses = files.map((file) => svgElement("use", { href: `${file}#none` }));
  document.body.append(svgElement("svg", { class: "unseen", "aria-hidden": true }, ...uses));
}

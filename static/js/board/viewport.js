// The board's zoom and position. Panning is the browser's own scrolling.

import { ownPlace, placeOfToken, tokens } from "./tokens.js";

const MIN_CELL_PX = 1;
const MAX_CELL_PX = 120;
const TAPPABLE_CELL_PX = 38;
const MAX_FITTED_CELL_PX = 76;
const ZOOM_STEP = 1.25;
const RULER = 24;
const MARGINS = RULER + 8;

export const viewport = document.getElementById("viewport");
export let columns = Number(viewport.dataset.columns);
export let rows = Number(viewport.dataset.rows);

const layers = document.getElementById("layers");
let cellSize = TAPPABLE_CELL_PX;
let framedAtWidth;

function setCellSize(pixels) {
  cellSize = Math.max(MIN_CELL_PX, Math.min(MAX_CELL_PX, pixels));
  viewport.style.setProperty("--cell", `${cellSize}px`);
}

function sizeToFit(width, height) {
  const across = (viewport.clientWidth - MARGINS) / width;
  const down = (viewport.clientHeight - MARGINS) / height;
  return Math.min(across, down, MAX_FITTED_CELL_PX);
}

function viewCentre() {
  const box = viewport.getBoundingClientRect();
  return [box.left + (box.width + RULER) / 2, box.top + (box.height + RULER) / 2];
}

/** Converts a point on the screen to a point on the board, in cells. */
export function toBoardPoint(clientX, clientY) {
  const box = layers.getBoundingClientRect();
  return [(clientX - box.left) / cellSize, (clientY - box.top) / cellSize];
}

function scrollPointTo([x, y], [clientX, clientY]) {
  const box = layers.getBoundingClientRect();
  viewport.scrollBy(box.left + x * cellSize - clientX, box.top + y * cellSize - clientY);
}

export function cellAt(clientX, clientY) {
  const [x, y] = toBoardPoint(clientX, clientY).map(Math.floor);
  return x >= 0 && y >= 0 && x < columns && y < rows ? [x, y] : null;
}

export function zoomBy(factor, around = viewCentre()) {
  const fixed = toBoardPoint(...around);
  setCellSize(cellSize * factor);
  scrollPointTo(fixed, around);
}

export const zoomIn = () => zoomBy(ZOOM_STEP);
export const zoomOut = () => zoomBy(1 / ZOOM_STEP);

export function fitWholeMap() {
  setCellSize(sizeToFit(columns, rows));
  viewport.scrollTo(0, 0);
}

/** How many cells the view would have to move, across and down, to show all of a place. */
function cellsOutOfView({ x, y, span }) {
  const box = viewport.getBoundingClientRect();
  const [left, top] = toBoardPoint(box.left + RULER, box.top + RULER);
  const [right, bottom] = toBoardPoint(box.right, box.bottom);
  const beyond = (start, low, high) => Math.min(0, start - low) + Math.max(0, start + span - high);
  return [beyond(x, left, right), beyond(y, top, bottom)];
}

export function isInView(place) {
  return cellsOutOfView(place).every((cells) => Math.abs(cells) < place.span / 2);
}

export function bringIntoView(place) {
  viewport.scrollBy(...cellsOutOfView(place).map((cells) => cells * cellSize));
}

/** After the view has become `lostHeight` pixels shorter, scrolls back to a place that was visible. */
export function keepInView({ x, y, span }, lostHeight) {
  if (isInView({ x, y: y - lostHeight / cellSize, span })) bringIntoView({ x, y, span });
}

/** The rectangle around some places and a cell more, as far as the map goes, as [left, top, right, bottom]. */
function surroundings(places) {
  const low = (axis) => Math.max(0, Math.min(...places.map((place) => place[axis])) - 1);
  const high = (axis, limit) => Math.min(limit, Math.max(...places.map((place) => place[axis] + place.span)) + 1);
  return [low("x"), low("y"), high("x", columns), high("y", rows)];
}

/** Centres on the places unless they are in view already. Leaves out the last ones if they do not all fit. */
export function showPlaces(places, behavior) {
  const [left, top, right, bottom] = surroundings(places);
  const fits = (right - left - 2) * cellSize <= viewport.clientWidth - RULER && (bottom - top - 2) * cellSize <= viewport.clientHeight - RULER;
  if (!fits && places.length > 1) return showPlaces(places.slice(0, -1), behavior);
  const corners = [{ x: left, y: top, span: 1 }, { x: right - 1, y: bottom - 1, span: 1 }];
  const [x, y] = toBoardPoint(...viewCentre());
  const offCentre = [(left + right) / 2 - x, (top + bottom) / 2 - y];
  const isCut = (axis) => corners.some((corner) => Math.abs(cellsOutOfView(corner)[axis]) > 0.5);
  const [across, down] = offCentre.map((cells, axis) => (isCut(axis) ? cells * cellSize : 0));
  viewport.scrollBy({ left: across, top: down, behavior });
}

export function centreOn({ x, y, span }) {
  scrollPointTo([x + span / 2, y + span / 2], viewCentre());
}

/** For the editor, where a map can change its size. */
export function resize(across, down) {
  [columns, rows] = [across, down];
  resetView();
  fitWholeMap();
}

/** Shows the whole map if its cells would be easy to tap, or else the part where the units are. */
export function resetView() {
  framedAtWidth = innerWidth;
  viewport.style.setProperty("--columns", columns);
  viewport.style.setProperty("--rows", rows);
  viewport.classList.add("measured");
  const whole = sizeToFit(columns, rows);
  const precise = matchMedia("(pointer: fine) and (min-width: 900px)").matches;
  setCellSize(Math.max(whole, precise ? TAPPABLE_CELL_PX * 0.7 : TAPPABLE_CELL_PX));
  const places = tokens().map(placeOfToken);
  const centre = (axis) => {
    const edges = places.flatMap((place) => [place[axis], place[axis] + place.span]);
    return (Math.min(...edges) + Math.max(...edges)) / 2;
  };
  if (places.length) scrollPointTo([centre("x"), centre("y")], viewCentre());
  const own = ownPlace();
  // At the edge of the view, the board's buttons would cover some of a ship's launch cells.
  if (own?.span > 1) showPlaces([own], "auto");
  else if (own) bringIntoView({ x: own.x - 1, y: own.y - 1, span: own.span + 2 });
}

// Only when the width changes, since a phone's height changes whenever its address bar hides.
addEventListener("resize", () => innerWidth !== framedAtWidth && resetView());
document.getElementById("zoom-in").addEventListener("click", zoomIn);
document.getElementById("zoom-out").addEventListener("click", zoomOut);
document.getElementById("fit").addEventListener("click", fitWholeMap);

// Moves the view to whoever acts, unless the member has just moved it themselves.

import { isHoldingBack } from "../duel/queue.js";
import { isHeldStill, stopHolding } from "./holding-still.js";
import { placeOf } from "./tokens.js";
import { keepInView, showPlaces, viewport } from "./viewport.js";

const LEFT_ALONE_MS = 5000; // after the member has moved the view
const LINGER_MS = 1200; // on a move or an attack, before going to the next unit

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const consoleElement = () => document.getElementById("console");
const plan = () => JSON.parse(document.getElementById("plan").value);
// The console keeps a decision that has been sent for as long as scenes play.
const isDeciding = () => consoleElement().matches(".deciding") && !(hasDecided && isHoldingBack());
let hasDecided = false;
let movedAt = -Infinity;
let effectsAt = -Infinity;
let followed = subject();
let timer;
const movedAhead = new Map(); // where units have slid to while their frame is held back

function placeOnShow(unit) {
  const place = placeOf(unit);
  return place && { ...place, ...movedAhead.get(unit) };
}

function show(units) {
  if (viewport.matches(".aimed, .pinging")) return;
  stopHolding();
  const places = units.map(placeOnShow).filter(Boolean);
  if (!places.length || performance.now() - movedAt < LEFT_ALONE_MS) return;
  // A member with a decision may tap at once, so their board must not still be sliding.
  showPlaces(places, isDeciding() || reducedMotion.matches ? "auto" : "smooth");
}

/** The unit that the console is about, and then the others in the open attack. */
function unitsToShow() {
  const { spotlightUnit, fighters } = consoleElement().dataset;
  return [spotlightUnit, ...JSON.parse(fighters)];
}

/** Changes when there is something new to follow. A turn that is being planned does not. */
function subject() {
  return consoleElement().matches(".turn") ? plan().token : JSON.stringify(unitsToShow().map((unit) => [unit, placeOf(unit)]));
}

/** A tap may choose another of the member's units, and a turn may fall due while it is planned ahead. */
function isMidPlan(afterPick) {
  const { to, targets = [] } = plan();
  return isHeldStill() && consoleElement().matches(".turn") && (afterPick || to || targets.length > 0);
}

function followConsole({ detail: { afterPick } }) {
  if (!isHoldingBack()) hasDecided = false;
  if (subject() === followed) return;
  followed = subject();
  clearTimeout(timer);
  if (isMidPlan(afterPick)) return;
  const wait = isDeciding() ? 0 : effectsAt + LINGER_MS - performance.now();
  if (wait > 0) timer = setTimeout(() => show(unitsToShow()), wait);
  else show(unitsToShow());
}

/** An ally's move or attack never takes the view from a member who is planning. */
function showActors(effects) {
  clearTimeout(timer);
  if (isDeciding()) return;
  followed = null;
  show(effects.flatMap(({ unit, target }) => [target, unit]));
}

/** For a move or a battle scene that is about to play, while its frame is held back. */
export function followAct(act) {
  if (act.kind === "slide") movedAhead.set(act.unit, { x: act.path.at(-1)[0], y: act.path.at(-1)[1] });
  if (act.kind === "slide" || act.kind === "duel") showActors([act]);
}

/** Shows the units in the last move or attack of a frame that has just been drawn. */
export function followEffects(beats) {
  movedAhead.clear();
  const beat = beats.findLast(([{ kind }]) => ["slide", "shot", "area"].includes(kind));
  if (!beat) return;
  effectsAt = performance.now();
  showActors(beat);
}

document.addEventListener("console", followConsole);

const noteMove = () => (movedAt = performance.now());
for (const type of ["touchmove", "wheel", "keydown"]) viewport.addEventListener(type, noteMove, { passive: true });
viewport.addEventListener("pointermove", () => viewport.matches(".panning") && noteMove());
document.addEventListener("click", ({ target }) => target.closest("#zoom-in, #zoom-out, #fit, #newcomers, #order [data-show]") && noteMove());
// Whoever confirms a plan has finished looking around.
document.addEventListener("submit", ({ target }) => {
  if (target.id === "commit") [movedAt, hasDecided] = [-Infinity, true];
});

/** With a drawer, a sheet or a forecast open, the next tap is likely to be on the console instead. */
function isTappingCells() {
  const turn = consoleElement().matches('.open > .turn[data-drawer=""]');
  return isHeldStill() && turn && !consoleElement().querySelector(".sheet, .forecast");
}

// On a phone the board shrinks to make room for the console or the news. Keep what matters in view.
let height = viewport.clientHeight;
new ResizeObserver(() => {
  const lostHeight = height - viewport.clientHeight;
  height = viewport.clientHeight;
  if (lostHeight <= 0 || isTappingCells()) return;
  const { look, targets = [], to } = plan();
  const wanted = [placeOf(look), ...targets.map(placeOf), to && { x: to[0], y: to[1], span: 1 }, ...unitsToShow().map(placeOf)];
  for (const place of wanted.filter(Boolean).reverse()) keepInView(place, lostHeight);
}).observe(viewport);

// The replay page.

import { playOpening } from "./battle/opening.js";
import "./battle/rule-links.js";
import { listenForPointers } from "./board/pointer.js";
import { describeCell } from "./board/terrain-note.js";
import { placeOf } from "./board/tokens.js";
import { bringIntoView, columns, fitWholeMap, resetView, rows } from "./board/viewport.js";
import { clearQueue, enqueue, isBoardBeat, whenPlayed } from "./duel/queue.js";
import { request } from "./requests.js";
import { swapIn } from "./socket.js";
import { showActingGroup } from "./turn-order.js";
import { noticeTexts, showNotice } from "./ui.js";

// Fetching and drawing a stop. One request runs at a time, and only the newest position asked for is followed.

const TIMEOUT_MS = 15000;

const { frames } = document.getElementById("replay").dataset;
let wanted = null;
let fetching = null;
let ground;
let dragging = false; // Dragging the slider plays no scenes or banners.

/** The stop on show, as the server described it. */
function shownStop() {
  const { position, last, roundBefore, roundAfter, says } = document.getElementById("marks").dataset;
  return { position: +position, last: +last, roundBefore: +roundBefore, roundAfter: +roundAfter, says };
}

function targetPosition() {
  return wanted ?? shownStop().position;
}

function queryFor(position) {
  const query = new URLSearchParams(location.search);
  query.set("at", position);
  return `?${query}`;
}

/** Resolves to the effects of the stop that was reached, or to null if it could not be fetched. */
function showStop(position) {
  wanted = position;
  fetching ??= fetchUntilCurrent().finally(() => (fetching = wanted = null));
  return fetching;
}

async function fetchUntilCurrent() {
  for (;;) {
    const position = wanted;
    const frame = await fetchFrame(position);
    if (!frame) return null;
    await (position === wanted ? play(frame, position) : draw(frame));
    if (position === wanted) return frame.effects;
  }
}

async function fetchFrame(position) {
  try {
    const answer = await request(frames + queryFor(position), TIMEOUT_MS);
    if (answer.ok) return await answer.json();
    showNotice(answer.status < 500 ? await answer.text() : noticeTexts.unsent);
  } catch {
    showNotice(noticeTexts.unsent);
  }
  return null;
}

/** Resolves once the stop is drawn. Only a step forward is animated. */
function play(frame, position) {
  const from = shownStop();
  if (position !== from.position + 1 || from.position === from.last) return draw(frame);
  const beats = dragging ? frame.effects.filter(isBoardBeat) : frame.effects;
  const showActor = (effect) => placeOf(effect?.unit) && bringIntoView(placeOf(effect.unit));
  const show = () => {
    draw(frame);
    showActor(beats.flat().find(({ unit }) => unit));
  };
  return enqueue(beats, show, { speed: Number(speed.value), beforeAct: showActor });
}

function draw(frame) {
  // Redraw the ground only if it has changed, since that makes a backdrop flicker.
  swapIn(frame.ground === ground ? frame.html : frame.ground + frame.html);
  ground = frame.ground;
  document.getElementById("log").parentElement.scrollTop = 0;
  showActingGroup();
}

// The slider, buttons and keys.

const STOP_MS = 600;
const BEAT_MS = { slide: 400, other: 700 };
const WIDEST_WHOLE_MAP = 20; // cells

const [slider, count, playButton, speed] = ["slider", "count", "play", "speed"].map((id) => document.getElementById(id));
const languageLink = document.querySelector("header > [lang]");
let playing = null; // a new object for each run, so that a paused run never continues
let addressTimer;
// From "Since your last visit": it plays at once, and then returns to the battle.
const catchingUp = new URLSearchParams(location.search).has("catching_up");

const destinations = {
  start: () => 1,
  roundBefore: () => shownStop().roundBefore,
  stepBefore: () => Math.max(1, targetPosition() - 1),
  stepAfter: () => targetPosition() + 1,
  roundAfter: () => shownStop().roundAfter,
  end: () => Number.MAX_SAFE_INTEGER, // An unfinished battle may have grown.
};
const KEYS = {
  Home: "start", PageUp: "roundBefore", ArrowLeft: "stepBefore",
  ArrowRight: "stepAfter", PageDown: "roundAfter", End: "end",
};

async function goTo(position) {
  const effects = await showStop(position);
  updateSlider();
  clearTimeout(addressTimer); // Safari allows only a few history updates a second.
  addressTimer = setTimeout(updateAddress, 400);
  return effects;
}

function updateSlider() {
  const { position, last, says } = shownStop();
  Object.assign(slider, { max: last, value: position });
  slider.setAttribute("aria-valuetext", says);
  count.textContent = `${position} / ${last}`;
}

/** Puts the position in the address, so that a reload or a change of language returns to it. */
function updateAddress() {
  const here = location.pathname + queryFor(shownStop().position);
  history.replaceState(null, "", here);
  languageLink.search = new URLSearchParams({ back: here });
}

function setPlaying(run) {
  playing = run;
  playButton.setAttribute("aria-pressed", run !== null);
}

async function playOrPause() {
  if (playing) return setPlaying(null);
  const run = {};
  setPlaying(run);
  clearQueue();
  dragging = false;
  let next = targetPosition() < shownStop().last ? targetPosition() + 1 : 1;
  while (playing === run) {
    if (next === 2) await playOpening();
    if (playing !== run) return;
    const beats = await goTo(next);
    if (playing !== run) return;
    const ended = shownStop().position === shownStop().last;
    if (!beats || (ended && !catchingUp)) return setPlaying(null);
    const pause = beats.filter(isBoardBeat).reduce((ms, [{ kind }]) => ms + (BEAT_MS[kind] ?? BEAT_MS.other), STOP_MS);
    await Promise.all([whenPlayed(), new Promise((resolve) => setTimeout(resolve, pause / speed.value))]);
    if (ended && playing === run) return location.replace(location.pathname.replace(/\/replay$/, ""));
    next = shownStop().position + 1;
  }
}

/** `destination` is called once the stop that a scene held back is on show. */
function seek(destination, { dragged = false } = {}) {
  setPlaying(null);
  clearQueue();
  dragging = dragged;
  goTo(destination());
}

function openTab(name) {
  for (const tab of document.querySelectorAll("[data-open]")) tab.setAttribute("aria-pressed", tab.dataset.open === name);
  for (const pane of document.querySelectorAll("[data-pane]")) pane.classList.toggle("open", pane.dataset.pane === name);
}

document.addEventListener("click", ({ target }) => {
  const { go: to, open, show: unit } = target.closest("[data-go], [data-open], [data-show]")?.dataset ?? {};
  if (to) seek(destinations[to]);
  if (open) openTab(open);
  if (placeOf(unit)) bringIntoView(placeOf(unit));
});
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
  if (key in KEYS) seek(destinations[KEYS[key]]);
  else if (key === " " && !target.matches("button, summary")) playOrPause();
  else return;
  event.preventDefault();
});
slider.addEventListener("input", () => seek(() => Number(slider.value), { dragged: true }));
playButton.addEventListener("click", playOrPause);

updateSlider();
updateAddress();
resetView();
if (Math.max(columns, rows) <= WIDEST_WHOLE_MAP) fitWholeMap();
listenForPointers({ tap: describeCell, ping() {} });
if (catchingUp) playOrPause();

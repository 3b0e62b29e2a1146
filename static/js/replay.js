// The replay page: its slider, buttons and keys.

import { listenForPointers } from "./board/pointer.js";
import { placeOf } from "./board/tokens.js";
import { bringIntoView, columns, fitWholeMap, frameTheAction, rows } from "./board/viewport.js";
import { heading, queryFor, show, standing } from "./replay/frames.js";

const STOP_MS = 600;
const BEAT_MS = { slide: 400, other: 1100 };
const WIDEST_WHOLE_MAP = 20; // cells

const [slider, count, play, speed] = ["slider", "count", "play", "speed"].map((id) => document.getElementById(id));
const switchLanguage = document.querySelector("header > [lang]");
let playing = null; // a new object for each run, so that one which was paused never carries on
let bookmarking;

const destinations = {
  start: () => 1,
  roundBefore: () => standing().roundBefore,
  stepBefore: () => Math.max(1, heading() - 1),
  stepAfter: () => heading() + 1,
  roundAfter: () => standing().roundAfter,
  end: () => Number.MAX_SAFE_INTEGER, // A battle that goes on may have grown.
};
const KEYS = {
  Home: "start", PageUp: "roundBefore", ArrowLeft: "stepBefore",
  ArrowRight: "stepAfter", PageDown: "roundAfter", End: "end",
};

async function go(position) {
  const effects = await show(position);
  showStanding();
  clearTimeout(bookmarking); // Safari refuses more than a few new addresses a second.
  bookmarking = setTimeout(bookmark, 400);
  return effects;
}

function showStanding() {
  const { position, last, says } = standing();
  Object.assign(slider, { max: last, value: position });
  slider.setAttribute("aria-valuetext", says);
  count.textContent = `${position} / ${last}`;
}

/** So that a reload, or the other language, comes back to this stop. */
function bookmark() {
  const here = location.pathname + queryFor(standing().position);
  history.replaceState(null, "", here);
  switchLanguage.search = new URLSearchParams({ back: here });
}

function setPlaying(run) {
  playing = run;
  play.setAttribute("aria-pressed", run !== null);
}

async function playOrPause() {
  if (playing) return setPlaying(null);
  const run = {};
  setPlaying(run);
  let next = heading() < standing().last ? heading() + 1 : 1;
  while (playing === run) {
    const beats = await go(next);
    if (playing !== run) return;
    if (!beats || standing().position === standing().last) return setPlaying(null);
    const pause = beats.reduce((ms, [{ kind }]) => ms + (BEAT_MS[kind] ?? BEAT_MS.other), STOP_MS);
    await new Promise((wake) => setTimeout(wake, pause / speed.value));
    next = standing().position + 1;
  }
}

function seek(position) {
  setPlaying(null);
  go(position);
}

function openTab(name) {
  for (const tab of document.querySelectorAll("[data-open]")) tab.setAttribute("aria-pressed", tab.dataset.open === name);
  for (const pane of document.querySelectorAll("[data-pane]")) pane.classList.toggle("open", pane.dataset.pane === name);
}

document.addEventListener("click", ({ target }) => {
  const { go: to, open, show: unit } = target.closest("[data-go], [data-open], [data-show]")?.dataset ?? {};
  if (to) seek(destinations[to]());
  if (open) openTab(open);
  if (placeOf(unit)) bringIntoView(placeOf(unit));
});
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
  if (key in KEYS) seek(destinations[KEYS[key]]());
  else if (key === " " && !target.matches("button, summary")) playOrPause();
  else return;
  event.preventDefault();
});
slider.addEventListener("input", () => seek(Number(slider.value)));
play.addEventListener("click", playOrPause);

showStanding();
bookmark();
frameTheAction();
if (Math.max(columns, rows) <= WIDEST_WHOLE_MAP) fitWholeMap();
listenForPointers({ tap() {}, ping() {} });

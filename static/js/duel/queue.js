// Plays moves, battle scenes, banners and lines in order. A frame is not drawn until its scenes have played,
// so nothing on the page gives a result away. app/views/effects.py makes the beats.

import { isEnding, showBanner } from "../battle/banners.js";
import { showLine } from "../battle/dialogue.js";
import { playBeats, slide } from "../board/effects.js";
import { currentPlaces } from "../board/tokens.js";
import { sceneLength, scenePlayer } from "./setting.js";

const MOST_SCENES_WAITING = 3; // Older ones are dropped, so that the page stays close to the table.

// How each kind of act is played. An act is an effect, or a frame that is held back.
const PLAYERS = {
  duel: (duel, options) => scenePlayer()?.(duel, options),
  banner: showBanner,
  line: showLine,
  slide: slideBeforeScene,
  frame: ({ draw }) => draw(),
};

let waiting = [];
let current = null; // { act, stop }
let running = null;
let earlyMoves = []; // animations that keep tokens where a held-back frame will put them
let movesEndAt = 0;

const isScene = ({ kind }) => kind === "duel";
const isRound = ({ banner }) => banner === "round";
const isReminder = (act) => isRound(act) || act.banner === "objective"; // The header says the same.
const isMessage = ({ kind }) => kind === "banner" || kind === "line";

export const isBoardBeat = ([effect]) => !isScene(effect) && !isMessage(effect);
export const isHoldingBack = () => waiting.some(({ kind }) => kind === "frame");
export const whenPlayed = () => running;

/** How many acts play before their frame is drawn: every scene, and the last words before an ending. */
function countAhead(acts) {
  const lastWords = acts.some(isEnding) ? acts.findLastIndex(({ kind }) => kind === "line") : -1;
  return Math.max(acts.findLastIndex(isScene), lastWords) + 1;
}

/**
 * Plays a frame's beats, and calls `show` to draw it after the last scene among them. Resolves at that moment.
 * An `urgent` frame is drawn at once, with any that were held back. `beforeAct` is given each act as it begins.
 */
export function enqueue(beats, show, { urgent = false, speed = 1, beforeAct } = {}) {
  const acts = beats.map(([effect]) => ({ ...effect, speed, beforeAct }));
  const shownAfter = scenePlayer() && !urgent ? countAhead(acts) : 0;
  if (urgent) skipScenes();
  const before = acts.slice(0, shownAfter).filter(({ kind }) => kind in PLAYERS);
  const after = acts.slice(shownAfter).filter(isMessage);
  const onBoard = beats.filter((beat, index) => isBoardBeat(beat) && !before.includes(acts[index]));

  return new Promise((resolve) => {
    function draw() {
      const oldPlaces = currentPlaces();
      for (const move of earlyMoves.splice(0)) move.cancel();
      resolve();
      show();
      markHoldingBack();
      movesEndAt = Math.max(movesEndAt, performance.now() + playBeats(onBoard, oldPlaces) / speed);
    }

    if (before.length || isHoldingBack()) waiting.push(...before, { kind: "frame", draw });
    else attempt(draw);
    waiting.push(...after);
    if (urgent) dropReminders();
    markHoldingBack();
    if (waiting.length) running ??= playAll();
  });
}

function markHoldingBack() {
  document.querySelector('[data-pane="console"]')?.classList.toggle("outdated", isHoldingBack());
}

/** Draws every frame that is held back. Banners and lines still play. */
function skipScenes() {
  const frames = waiting.filter(({ kind }) => kind === "frame");
  waiting = waiting.filter(isMessage);
  if (current && !isMessage(current.act)) current.stop.abort();
  for (const { draw } of frames) attempt(draw);
}

/** On a phone they would cover the attack that is to be answered. */
function dropReminders() {
  waiting = waiting.filter((act) => !isReminder(act));
  if (current && isReminder(current.act)) current.stop.abort();
}

/** Drops the banners and lines too. */
export function clearQueue() {
  skipScenes();
  waiting = [];
  current?.stop.abort();
}

/** A fault in one act is reported, and must not keep later frames from being drawn. */
async function attempt(action) {
  try {
    await action();
  } catch (error) {
    reportError(error);
  }
}

async function playAll() {
  do {
    const moving = waiting[0].kind === "frame" ? 0 : movesEndAt - performance.now();
    await (moving > 0 && new Promise((resolve) => setTimeout(resolve, moving)));
    const act = waiting.shift();
    if (act && !isDropped(act)) await play(act);
  } while (waiting.length);
  running = null;
}

function isDropped(act) {
  if (isRound(act)) return sceneLength() === "off" || document.hidden || waiting.some(isRound);
  return (isScene(act) || act.kind === "slide") && waiting.filter(isScene).length > MOST_SCENES_WAITING;
}

async function play(act) {
  current = { act, stop: new AbortController() };
  const hurried = sceneLength() !== "full" || act.speed > 1 || waiting.some(isScene);
  const short = hurried && act.kind !== "line"; // A line is given its time to be read.
  await attempt(() => {
    act.beforeAct?.(act);
    return PLAYERS[act.kind](act, { signal: current.stop.signal, short });
  });
  current = null;
}

function slideBeforeScene(effect) {
  const move = slide(effect, { fill: "forwards" });
  if (!move) return;
  earlyMoves.push(move);
  movesEndAt = performance.now() + move.effect.getComputedTiming().endTime;
}

// Any tap skips. One on the board or the console does nothing else, since both are out of date.
document.addEventListener("click", (event) => {
  if (!isHoldingBack() || event.defaultPrevented || event.target.closest(".banner, .dialogue")) return;
  if (event.target.closest('.duel-overlay, .stage, [data-pane="console"]')) {
    event.preventDefault();
    event.stopPropagation();
  }
  skipScenes();
}, { capture: true });
document.addEventListener("keydown", ({ key }) => key === "Escape" && skipScenes());
document.addEventListener("visibilitychange", () => document.hidden && skipScenes());

// Plays the lines that a mission opens with, and its objective. They were said before any page was open.

import { enqueue, whenPlayed } from "../duel/queue.js";
import { readStored, writeStored } from "../storage.js";

const beats = JSON.parse(document.querySelector("[data-opening]").dataset.opening);

/** Resolves when it has played. */
export async function playOpening() {
  await enqueue(beats, () => {});
  await whenPlayed();
}

/** Plays it once in each browser. It waits until the tab is looked at, and counts as seen only at its end. */
async function playOpeningOnce() {
  const key = `opening ${location.pathname}`;
  if (!beats.length || readStored("localStorage", key)) return;
  if (document.hidden) return document.addEventListener("visibilitychange", playOpeningOnce, { once: true });
  await playOpening();
  writeStored("localStorage", key, "seen");
}

/**
 * Plays the opening and calls `connect`. The autopilot plays only while a page is connected, so for
 * someone who plays alone it waits until they have read the briefing and the opening.
 */
export function openBattle(connect) {
  const briefing = document.getElementById("solo-briefing");
  if (briefing) {
    briefing.addEventListener("close", () => playOpeningOnce().then(connect), { once: true });
    briefing.showModal();
  } else {
    playOpeningOnce();
    connect();
  }
}

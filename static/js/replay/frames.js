// Fetches and draws a stop. One request is out at a time, and only the newest wish is followed.

import { playBeats } from "../board/effects.js";
import { placeOf, placesNow } from "../board/tokens.js";
import { bringIntoView } from "../board/viewport.js";
import { phrases, tell } from "../notice.js";
import { showActingGroup } from "../order.js";
import { request } from "../requests.js";
import { swapIn } from "../socket.js";

const PATIENCE_MS = 15000;

const { frames } = document.getElementById("replay").dataset;
let wanted = null;
let fetching = null;
let ground;

/** Where the server says that the replay stands. */
export function standing() {
  const { position, last, roundBefore, roundAfter, says } = document.getElementById("marks").dataset;
  return { position: +position, last: +last, roundBefore: +roundBefore, roundAfter: +roundAfter, says };
}

export function heading() {
  return wanted ?? standing().position;
}

export function queryFor(position) {
  const query = new URLSearchParams(location.search);
  query.set("at", position);
  return `?${query}`;
}

/** Gives the effects of the stop that was reached, or null if it could not be fetched. */
export function show(position) {
  wanted = position;
  fetching ??= catchUp().finally(() => (fetching = wanted = null));
  return fetching;
}

async function catchUp() {
  for (;;) {
    const position = wanted;
    const frame = await fetched(position);
    if (!frame) return null;
    draw(frame);
    if (position === wanted) return frame.effects;
  }
}

async function fetched(position) {
  try {
    const answer = await request(frames + queryFor(position), PATIENCE_MS);
    if (answer.ok) return await answer.json();
    tell(answer.status < 500 ? await answer.text() : phrases.unsent);
  } catch {
    tell(phrases.unsent);
  }
  return null;
}

function draw(frame) {
  const [from, places] = [standing().position, placesNow()];
  // Drawing the ground again would make a backdrop flicker.
  swapIn(frame.ground === ground ? frame.html : frame.ground + frame.html);
  ground = frame.ground;
  document.getElementById("log").parentElement.scrollTop = 0;
  showActingGroup();
  if (standing().position !== from + 1) return;
  const actor = placeOf(frame.effects[0]?.[0].unit);
  if (actor) bringIntoView(actor);
  playBeats(frame.effects, places);
}

// Shows a line of the story in a box over the board, with its speaker's portrait.

import { element, showOverlay } from "./overlay.js";
import { drawPortrait } from "./portrait.js";
import { playSound } from "./sound.js";

const HAN = /\p{Script=Han}/gu;

/** Allows 15 letters or 5 Chinese characters a second, after a moment to notice the box. */
function readingSeconds(text) {
  const characters = text.match(HAN)?.length ?? 0;
  return 2 + characters / 5 + (text.length - characters) / 15;
}

/** A line without a name is narration. Resolves when it has gone. `short` halves its time. */
export function showLine({ name, text, portrait, livery = 0, mirrored = false }, { signal, short = false } = {}) {
  const box = element("button", `dialogue ${name ? `livery-${livery}` : "narration"}`);
  box.type = "button";
  box.classList.toggle("mirrored", mirrored);
  if (portrait) box.append(drawPortrait(portrait, { mirrored, mood: /[!！]\s*$/.test(text) ? "shout" : "calm" }));
  if (name) box.append(element("bdi", "dialogue-name", name));
  box.append(element("span", "dialogue-text", text));
  if (!signal?.aborted) playSound("line");
  return showOverlay(box, readingSeconds(text) / (short ? 2 : 1), signal);
}

// The band with a pilot's face that announces a super strike, a joint attack or a counter.

import { element } from "../battle/overlay.js";
import { drawPortrait } from "../battle/portrait.js";
import { SNAP } from "./timeline.js";

const DURATIONS = { super: 950, joint: 800, counter: 460 };
const LONG_TITLE = 5; // characters

/** Returns the time at which it has gone. */
export function playCutIn(root, timeline, { attacker, partners, leftwards, shout }, { kind, title }) {
  const duration = DURATIONS[kind];
  const direction = leftwards ? -1 : 1;
  const pilots = kind === "joint" ? [attacker, ...partners] : [attacker];
  const faces = element("div", "duel-team", ...pilots.map(({ portrait }) => drawPortrait(portrait, { mood: "shout", mirrored: leftwards })));
  const words = element("p", "", element("b", title.length > LONG_TITLE ? "long" : "", title));
  if (kind === "super") words.append(element("span", "", shout));
  const band = element("div", "duel-band", faces, words);
  const cutIn = root.appendChild(element("div", `duel-cut-in cut-in-${kind} livery-${attacker.livery}`, band));

  timeline.track(cutIn).fade(duration - 110, 110);
  timeline
    .track(band, { x: -520 * direction, rotate: -5 })
    .next(170, { x: 0 }, SNAP)
    .to(duration - 130, 130, { x: 520 * direction }, "ease-in");
  timeline.track(faces, { x: -40 * direction }).next(duration, { x: 6 * direction }, SNAP);
  timeline.track(words, { x: 90 * direction, opacity: 0 }).to(60, 240, { x: 0, opacity: 1 }, SNAP);
  if (kind !== "counter") timeline.sound(0, "super_strike");
  return duration;
}

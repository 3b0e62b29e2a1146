// Attacks at close quarters. Each takes the fight and its starting time, and returns the time of the impact.

import { SNAP } from "./timeline.js";

const REACH = 122; // between the machines, when the blow lands
const SHORT_BY = 52; // of a miss

/** Winds up, dashes in, and springs away after the blow. A `leap` comes down on the target from that height. */
function charge(fight, start, leap = 0) {
  const { stage, attacker, outcome } = fight;
  const [dash, impact] = [start + 240, start + 720];
  const targetX = stage.half + 60;
  const mark = fight.defend(impact, targetX, { leaveAt: dash, close: true });
  const x = targetX - REACH - (outcome === "miss" ? SHORT_BY : 0) - (fight.shielded ? 14 : 0);
  const { x: home, y } = attacker.track.now;

  attacker.track.to(start, 240, { x: home - 18, rotate: -4 });
  attacker.track.next(290, { x: home + (x - home) * 0.7, y: y - 12 - leap, rotate: 8 }, "ease-in");
  attacker.track.next(150, { x, y, rotate: 0 }, leap ? "ease-in" : "linear").next(400, { x: x + 8 }, SNAP);
  attacker.track.next(340, { x: x - stage.half - 90, y: y - 40, rotate: -16 }, "ease-in");
  attacker.pose(impact - 90, "slash");
  attacker.attach("jet", { x: -26, y: -104, rotate: -14, scaleX: 0.2 }).show(dash - 80).next(200, { scaleX: 1.3 }).fade(impact - 60, 160);
  if (attacker.grounded) stage.burst("dust", dash, { x: home - 20, y: 0, scale: 2 });
  stage.pan(dash, 420, targetX - 62);
  stage.timeline.sound(impact - 140, "slash");
  return { impact, x, mark };
}

/** The trail of a blade, which turns from one angle to another. */
function swing({ stage, power }, { impact, x }, from, to, shape) {
  stage
    .effect("slash", { x: x + 52, y: -92, rotate: from, scale: Math.sqrt(power), ...shape })
    .show(impact - 100)
    .next(170, { rotate: to }, SNAP)
    .fade(impact + 280, 220);
}

function cut({ stage, hits, shielded, power }, { impact, mark }, rotate) {
  if (!hits || shielded) return;
  stage.effect("cut", { ...mark, rotate, scale: 0.2 }).show(impact).next(110, { scale: power }, SNAP).fade(impact + 300, 200);
}

function slash(fight, start) {
  const blow = charge(fight, start);
  swing(fight, blow, -50, 20, { scaleX: 1.25, scaleY: 0.8 });
  cut(fight, blow, 95);
  return blow.impact;
}

function chop(fight, start) {
  const blow = charge(fight, start, 44);
  swing(fight, blow, -80, 4, { scaleY: 1.1 });
  cut(fight, blow, 32);
  if (fight.attacker.grounded) fight.stage.burst("dust", blow.impact, { x: blow.x + 90, y: 0, scale: 2.4, lasts: 600 });
  return blow.impact;
}

function thrust(fight, start) {
  const { stage, hits, shielded, power } = fight;
  const { impact, x, mark } = charge(fight, start);
  const tip = { x: x + (hits && !shielded ? 250 : 112), y: mark.y };
  stage.beam(impact - 80, { x: x + 50, y: mark.y }, tip, { width: 18 * power, grows: 100, until: impact + 280 });
  stage.burst("ring", impact, { x: x + 100, y: mark.y, scale: 0.7 * power, scaleX: 0.3, lasts: 560 });
  return impact;
}

function claw(fight, start) {
  const { stage, hits, power } = fight;
  const { impact, x, mark } = charge(fight, start);
  stage.burst("claws", impact - 60, { x: hits ? mark.x : x + 80, y: mark.y, scale: 1.05 * power, lasts: 640 });
  return impact;
}

function punch(fight, start) {
  const { stage, hits, power } = fight;
  const { impact, x, mark } = charge(fight, start);
  for (const wave of [0, 1]) {
    const place = { x: (hits ? mark.x : x + 70) + wave * 26, y: mark.y };
    stage.burst("ring", impact - 30 + wave * 60, { ...place, scale: (0.65 + wave * 0.35) * power, scaleX: 0.5, lasts: 560 });
  }
  return impact;
}

export const MELEE = { slash, chop, thrust, claw, punch };

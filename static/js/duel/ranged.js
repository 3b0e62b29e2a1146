// Attacks from afar. Each takes the fight and its starting time, and returns the time of the impact.

import { degrees } from "./stage.js";
import { SNAP } from "./timeline.js";

const AIM_MS = 260;
const FLIGHT_MS = 620;
const MISS_HEIGHT = -182;
const EVADED_HEIGHT = -58;
const OVERSHOOT = 1.75; // how much further a shot flies if nothing stops it

/** The attacker takes aim and the target drops out of the picture. The camera then follows the shot to it. */
function aim(fight, start, { sound, pose = "aim", recoil = 10 }) {
  const { stage, attacker, outcome, hits, targets } = fight;
  const [fire, impact] = [start + AIM_MS, start + AIM_MS + FLIGHT_MS];
  const targetX = stage.half + 240;
  const mark = fight.defend(impact, targetX, { leaveAt: start });
  const from = attacker.muzzle;
  attacker.pose(start, pose).track.to(fire, 90, { x: attacker.track.now.x - recoil }, SNAP);
  if (attacker.grounded && recoil) stage.burst("dust", fire, { x: attacker.track.now.x - 40, y: 0, scale: 1.6 });
  stage.pan(fire + 250, 320, targetX - (targets.length > 1 ? 0 : 56));
  stage.timeline.sound(fire, sound);
  if (hits) return { fire, impact, from, mark, to: mark, takes: FLIGHT_MS, targetX };
  const passing = outcome === "miss" ? MISS_HEIGHT : EVADED_HEIGHT;
  const to = { x: from.x + (mark.x - from.x) * OVERSHOOT, y: from.y + (passing - from.y) * OVERSHOOT };
  return { fire, impact, from, mark, to, takes: FLIGHT_MS * OVERSHOOT, targetX };
}

function muzzleFlash({ stage, power }, { fire, from }, scale, lasts = 420) {
  stage.burst("flash", fire, { ...from, scale: scale * power, lasts });
}

/** Light gathers at the muzzle before a beam. */
function gather({ stage, power }, { fire, from }) {
  stage.effect("ring", { ...from, scale: 0.6 * power }).to(fire - AIM_MS, AIM_MS, { scale: 0.04, opacity: 1 }, "ease-in").fade(fire);
}

function explode({ stage, hits, power }, time, { x, y }, scale) {
  if (hits) stage.burst("blast", time, { x, y, scale: scale * Math.sqrt(power), lasts: 560 });
}

function ray(fight, shot, width) {
  const { stage } = fight;
  const { fire, impact, from, to, takes } = shot;
  gather(fight, shot);
  stage.beam(fire, from, to, { width, grows: takes * 0.9, until: impact + 380 });
  stage.projectile("flash", fire, from, to, { takes: takes * 0.9, scale: width / 42 });
  for (const along of [1, 2, 3]) {
    const share = (along * 38) / (to.x - from.x);
    const place = { x: from.x + along * 38, y: from.y + (to.y - from.y) * share };
    stage.burst("ring", fire + along * 45, { ...place, scale: (width / 220) * (4.2 - along), scaleX: 0.25, lasts: 520 });
  }
  muzzleFlash(fight, shot, 1, 640);
}

function beam(fight, start) {
  const shot = aim(fight, start, { sound: "beam" });
  ray(fight, shot, 30 * fight.power ** 1.5);
  return shot.impact;
}

function shell(fight, start) {
  const { stage, power, hits, roll } = fight;
  const shot = aim(fight, start, { sound: "shell", recoil: 22 });
  const { fire, impact, from, to, takes } = shot;
  stage.burst("smoke", fire, { ...from, rotate: 60, scale: 1.2, lasts: 700 });
  roll.dice.forEach((_, index) =>
    stage.projectile("shell", fire + index * 90, from, { ...to, y: to.y + index * 16 }, { takes, arc: hits ? 14 : 0, scale: 1.15 * power }));
  muzzleFlash(fight, shot, 1.1);
  explode(fight, impact, to, 0.72);
  return impact;
}

function lob(fight, start) {
  const { stage, hits, power, attacker } = fight;
  const { fire, impact, mark } = aim(fight, start, { sound: "miss", pose: "raise", recoil: 0 });
  const to = hits ? mark : { x: mark.x - (fight.outcome === "miss" ? 130 : 10), y: -12 };
  attacker.pose(fire, "slash");
  stage.projectile("grenade", fire, attacker.point(60, -150), to, { takes: FLIGHT_MS, arc: 58, scale: 1.2 * power });
  stage.burst("blast", impact, { ...to, scale: hits ? 0.85 * Math.sqrt(power) : 0.55, lasts: 600 });
  return impact;
}

function missiles(fight, start) {
  const { stage, power, hits } = fight;
  const shot = aim(fight, start, { sound: "shell", recoil: 4 });
  const { fire, impact, from, to, takes } = shot;
  [52, -34, 22, -8].forEach((arc, index) => {
    const end = { x: to.x, y: to.y - arc * (hits ? 0.6 : 0.2) };
    stage.projectile("missile", fire + index * 45, from, end, { takes, arc: hits ? arc : arc / 2, scale: power });
    if (index < 3) explode(fight, impact + index * 45, end, 0.42);
  });
  muzzleFlash(fight, shot, 0.6);
  return impact;
}

function burst(fight, start) {
  const { stage, power, hits, attacker } = fight;
  const shot = aim(fight, start, { sound: "burst", recoil: 4 });
  const { fire, impact, from, to, takes } = shot;
  // One steady flame, since a flickering one would flash too often.
  muzzleFlash(fight, shot, 0.75, 760);
  attacker.track.shake(fire + 90, 2.5);
  [0, 14, -12, 6, -4].forEach((spread, index) => {
    const end = { x: to.x - 30, y: to.y + spread };
    stage.projectile("tracers", fire + index * 85, { ...from, x: from.x + 60 }, end, { takes, scale: power });
    if (hits && index % 2) stage.burst("flash", impact + index * 85, { x: to.x + spread, y: to.y + spread * 2.4, scale: 0.55 });
  });
  return impact;
}

/** An awakening weapon: the pilot's flash of insight, and remote guns that close in from every side. */
function bits(fight, start) {
  const { stage, attacker, power, outcome } = fight;
  const { fire, impact, mark, targetX } = aim(fight, start, { sound: "awakening", pose: "ready", recoil: 0 });
  const home = attacker.core;
  const focus = outcome === "miss" ? { x: targetX - 105, y: mark.y } : { x: targetX, y: mark.y };
  stage.burst("insight", start, { ...attacker.point(24, -160), scale: 1.1, lasts: 620 });
  stage.burst("ring", start, { ...home, scale: 1.5, lasts: 700 });
  [[-125, -62], [-135, 42], [-50, -84], [92, -70], [100, 52]].forEach(([across, down], index) => {
    const post = { x: focus.x + across, y: focus.y + down };
    stage
      .effect("bit", home)
      .show(start + 60)
      .next(260, { x: home.x + 120 + across * 0.5, y: home.y + down }, SNAP)
      .to(fire + 190 + index * 14, 300, { ...post, rotate: degrees(-across, -down) }, "ease-in-out")
      .fade(impact + 520, 160);
    stage.beam(impact - 70, post, focus, { width: 11 * power, grows: 70, until: impact + 340 });
  });
  return impact;
}

// Area weapons, by their shape.

function line(fight, start) {
  const shot = aim(fight, start, { sound: "area", recoil: 24 });
  ray(fight, { ...shot, to: { x: shot.targetX + 330, y: -70 }, takes: FLIGHT_MS * 1.3 }, 104);
  return shot.impact;
}

function blast(fight, start) {
  const { stage } = fight;
  const shot = aim(fight, start, { sound: "area" });
  const { fire, impact, from, targetX } = shot;
  muzzleFlash(fight, shot, 1.1);
  [-130, 60, -45, 135].forEach((across, index) => {
    const ground = { x: targetX + across, y: -24 };
    stage.projectile("missile", fire + index * 50, from, { x: from.x + 110 + index * 40, y: -260 }, { takes: 300 });
    stage.projectile("missile", impact - 260 + index * 50, { x: ground.x - 110, y: -250 }, ground, { takes: 240, scale: 1.2 });
    explode(fight, impact - 20 + index * 50, ground, 0.7);
  });
  return impact;
}

function ring(fight, start) {
  const { stage, attacker } = fight;
  const centre = attacker.core;
  const { fire, impact, targetX } = aim(fight, start, { sound: "area", pose: "guard", recoil: 0 });
  gather({ ...fight, power: 3 }, { fire, from: centre });
  for (const wave of [0, 1, 2]) {
    stage.burst("ring", fire + wave * 70, { ...centre, scale: 2.3 - wave * 0.55, lasts: 620 });
    stage
      .effect("ring", { x: targetX - 330, y: -80, scale: 1.7, scaleX: 0.4 })
      .show(impact - 250 + wave * 120)
      .next(720, { x: targetX + 330 }, "linear")
      .fade(0);
  }
  return impact;
}

export const RANGED = { beam, shell, lob, missiles, burst, bits, line, blast, ring };

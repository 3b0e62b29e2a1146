// What becomes of a target: it dodges, shields or is covered; it is hit; it falls.

import { SNAP } from "./timeline.js";

const CROWD_SPACING = 108;

/**
 * Takes the targets to `x`, from `leaveAt` on, and has them react to a blow that arrives at `impact`.
 * Returns the point that a hit strikes.
 */
export function defend(fight, impact, x, { leaveAt, close = false }) {
  const { targets, covered, shielded, outcome } = fight;
  const [target] = targets;
  if (!target) return { x, y: -90 };
  if (covered) stepIn(fight, impact, x, leaveAt);
  else targets.forEach(({ track }, index) =>
    track.to(leaveAt, 260, { x: x + (index - (targets.length - 1) / 2) * CROWD_SPACING }, "ease-in"));
  const mark = target.point(shielded ? 56 : 16, target.measure("core-y"));
  if (shielded) target.pose(impact - 280, "guard");
  if (outcome === "evade") dodge(target, impact, close);
  return mark;
}

function stepIn({ covered, targets: [coverer] }, impact, x, leaveAt) {
  covered.track.to(leaveAt, 200, { x }, "ease-in").to(impact - 220, 220, { x: x + 88, scale: 0.66 }, SNAP);
  coverer.track.set(leaveAt, { x: x + 330 }).to(impact - 260, 220, { x }, SNAP);
  coverer.attach("jet", { x: 26, y: -104, rotate: 190 }).show(impact - 260).fade(impact, 200);
}

function dodge(target, impact, close) {
  const { x, y } = target.track.now;
  const time = impact - 130;
  target.afterImage(time);
  target.pose(time, "dodge");
  target.track.to(time, 260, close ? { x: x + 74, y: y - 26, scale: 0.84 } : { x: x + 68, y: -84, scale: 0.66 }, SNAP);
  target.attach("jet", { x: -6, y: -30, rotate: -60 }).show(time).fade(impact + 500, 200);
}

export function suffer(fight, impact) {
  const { stage, captions, targets, hits, outcome, shielded, power } = fight;
  captions.result(impact, targets);
  if (!hits) return stage.timeline.sound(impact - 100, "miss");
  const heavy = outcome === "critical" || power > 1;
  stage.timeline.sound(impact, shielded ? "shield" : heavy ? "critical" : "hit");
  stage.camera.shake(impact, heavy ? 15 : shielded ? 4 : 8);
  if (heavy) {
    stage.backing("rays", { x: 50, y: -96, scale: 0.8 }).to(impact, 80, { opacity: 0.8 }).next(620, { scale: 1 }).next(200, { opacity: 0 });
  }
  for (const target of targets) (shielded ? block : reel)(stage, target, impact, heavy);
}

function block(stage, target, impact) {
  const point = target.point(58, target.measure("core-y"));
  stage.burst("barrier", impact - 60, { ...point, x: point.x + 6, lasts: 760 });
  stage.burst("sparks", impact, { ...point, scale: 1.25, lasts: 620 });
  stage.burst("flash", impact, { ...point, scale: 0.7 });
  target.track.to(impact, 240, { x: target.track.now.x + 10 }, SNAP);
}

function reel(stage, target, impact, heavy) {
  const { x, scale } = target.track.now;
  const point = target.point(14, target.measure("core-y"));
  const size = scale * (heavy ? 1.45 : 1);
  stage.burst("chips", impact, { ...point, scale: size, lasts: 700, classes: target.colours });
  stage.burst("sparks", impact, { ...point, scale: size * 1.15, lasts: 560 });
  stage.burst("flash", impact, { ...point, scale: size * 1.1 });
  target.pose(impact, "dodge");
  target.track.to(impact, 200, { x: x + 20 * size, rotate: 7 * size }, SNAP).to(impact + 340, 180, { rotate: 0 });
  if (!target.fighter.fate) target.pose(impact + 560, "ready");
}

export function fall(fight, target, time) {
  (target.fighter.fate.kind === "destroyed" ? blowUp : slump)(fight.stage, target, time);
  fight.captions.fate(time + 160, target);
}

function slump(stage, target, time) {
  const { x, y, scale } = target.track.now;
  target.pose(time, "slump");
  target.track.set(time, { y: y - 14 }).next(140, { y: 0 }, "ease-in");
  stage.effect("smoke", { x: x + 6, y: -90 * scale, scale: 0.4 }).show(time + 80).next(900, { y: -108 * scale, scale: 1.4 * scale });
  stage.effect("crackle", { x, y: -62 * scale, scale }).to(time + 80, 120, { opacity: 1 });
  if (target.grounded) stage.burst("dust", time + 120, { x, y: 0, scale: 3 * scale, lasts: 640 });
  stage.timeline.sound(time, "wreck");
}

function blowUp(stage, target, time) {
  const centre = target.core;
  const { scale } = target.track.now;
  stage.effect("crackle", { ...centre, scale }).show(time - 220).fade(time + 60);
  target.track.fade(time + 90);
  stage.effect("smoke", { x: centre.x - 14, y: -10, scale: 0.8 }).to(time + 380, 600, { opacity: 1, scale: 2 * scale });
  stage.burst("ring", time, { ...centre, scale: 2.4 * scale, scaleY: 0.35, rotate: -14, lasts: 800, classes: "fiery" });
  stage.burst("blast", time, { ...centre, scale: 1.3 * scale, lasts: 1000 });
  [[-118, -62], [-96, 58], [-24, -104], [84, -84], [116, 8], [70, 72]].forEach(([across, down], index) =>
    stage
      .effect("scrap", { ...centre, scale: scale * (1 + (index % 3) * 0.3) }, target.colours)
      .show(time + 40)
      .next(760, { x: centre.x + across * scale, y: centre.y + down * scale, rotate: across * 3 }, SNAP)
      .next(200, { opacity: 0 }));
  stage.camera.shake(time, 16);
  stage.timeline.sound(time, "explosion");
}

// One part of a scene: a machine attacks, and its targets are hit or dodge. Times are in milliseconds.

import { Captions } from "./captions.js";
import { playCutIn } from "./cut-ins.js";
import { MELEE } from "./melee.js";
import { defend, fall, suffer } from "./outcomes.js";
import { RANGED } from "./ranged.js";
import { Stage } from "./stage.js";
import { SNAP } from "./timeline.js";

const FACE_OFF_MS = { first: 520, later: 260, short: 140 };
const RESULT_MS = 1000;
const FALL_AFTER_MS = 520;
const FALL_MS = 1050;
const SHIP_SPAN = 4;

/** Fills `root`. Returns the timeline, when it ends, and the best moment to show as a still picture. */
export function writePart(root, part, scenery, { first, short }) {
  const { weapon, leftwards, openings } = part;
  const superStrike = openings.some(({ kind }) => kind === "super");
  root.classList.add(`paint-${part.attacker.paint}`, `motion-${weapon.motion}`, `outcome-${part.outcome}`);
  root.classList.toggle("leftwards", leftwards);
  root.classList.toggle("with-beam", weapon.beam);
  const stage = new Stage(root, scenery, leftwards ? -1 : 1);
  const captions = new Captions(root, stage, part);
  const fight = {
    ...part,
    ...placeMachines(stage, part),
    stage,
    captions,
    hits: part.outcome === "hit" || part.outcome === "critical",
    power: superStrike ? 1.9 : 1,
  };

  // A joint attack is announced once, and not for each of its blows.
  const announced = short ? undefined : openings.findLast(({ kind }) => first || kind !== "joint");
  const entry = announced ? playCutIn(root, stage.timeline, part, announced) : 0;
  const start = entry + FACE_OFF_MS[short ? "short" : first && !announced ? "first" : "later"];
  enter(fight, entry);
  stage.shade.to(start, 260, { opacity: short ? 0 : 1 });
  for (const partner of fight.partners) partner.pose(start, "aim");

  const motion = MELEE[weapon.motion] ?? RANGED[weapon.motion];
  const impact = motion({ ...fight, defend: (time, x, options) => defend(fight, time, x, options) }, start);
  stage.shade.fade(impact + 380, 400);
  captions.attack(start, impact);
  suffer(fight, impact);
  const falling = fight.targets.filter(({ fighter }) => fighter.fate);
  for (const machine of falling) fall(fight, machine, impact + FALL_AFTER_MS);
  const end = impact + (falling.length ? FALL_AFTER_MS + FALL_MS : RESULT_MS);
  return { timeline: stage.timeline, end, still: impact + (falling.length ? FALL_AFTER_MS + 420 : 260) };
}

/** Those further back come first, so that they are drawn behind. */
function placeMachines(stage, { attacker, partners, targets, covered, weapon }) {
  const home = ({ span }) => stage.half * 0.3 + (span === SHIP_SPAN ? 85 : 48);
  const behind = partners.map((partner, index) =>
    stage.machine(partner, { x: -home(attacker) + [78, -52, 124][index], y: -22, facing: 1, scale: 0.62 }));
  const crowded = targets.length > 1;
  const facingLeft = (fighter, shift = 0) =>
    stage.machine(fighter, { x: home(fighter) + shift, facing: -1, scale: crowded ? 0.68 : 1 });
  return {
    partners: behind,
    covered: covered && facingLeft(covered),
    targets: targets.map((target, index) => facingLeft(target, covered ? stage.half + 120 : crowded ? index * 45 - 35 : 0)),
    attacker: stage.machine(attacker, { x: -home(attacker), facing: 1, held: weapon.held }),
  };
}

function enter({ attacker, partners, targets, covered, weapon }, time) {
  for (const machine of [...partners, attacker, ...targets, covered].filter(Boolean)) {
    const { x } = machine.track.now;
    machine.pose(0, machine === attacker && weapon.motion in MELEE ? "raise" : "ready");
    machine.track.set(0, { x: x - machine.facing * 170 }).to(Math.max(0, time - 120), 240, { x }, SNAP);
  }
}

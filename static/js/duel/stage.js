// The place where one part of a scene is fought: the camera, the machines and the effects.
// x runs from the middle and y from the ground. The attacker is on the left, and CSS mirrors the world if need be.

import { element } from "../battle/overlay.js";
import { drawEffect, drawMachine } from "./art.js";
import { SNAP, Timeline, em } from "./timeline.js";

const MACHINE_SCALE = 0.86;
const FLYING_HEIGHT = 20;
const GROUNDLESS = ["sky", "space", "asteroids"];
const PARALLAX = { middle: 0.18, near: 0.8 };

class Machine {
  /** `facing` is 1 for right and -1 for left. */
  constructor(stage, fighter, { x, y = 0, facing, held, scale = 1 }) {
    const { silhouette, paint, livery, shield, flying, picture } = fighter;
    const shielded = shield === null ? "" : shield ? "with-shield" : "no-shield";
    const drawn = picture ? "drawn-picture" : `drawn-${silhouette}`;
    this.stage = stage;
    this.fighter = fighter;
    this.facing = facing;
    this.colours = `paint-${paint} livery-${livery}`;
    this.classes = `duel-machine ${drawn} ${this.colours} ${shielded} ${held ? `holds-${held}` : ""}`;
    this.grounded = !flying && !GROUNDLESS.includes(stage.scenery.name);
    this.element = stage.world.appendChild(element("div", this.classes));
    this.element.classList.toggle("faces-left", facing < 0);
    this.element.classList.toggle("grounded", this.grounded);
    this.track = stage.timeline.track(this.element, { x, y: flying ? y - FLYING_HEIGHT : y, scale });
    this.poses = new Map();
  }

  /** Each pose is drawn once, and then only shown and hidden. A wreck has just one. */
  pose(time, wanted) {
    const name = this.fighter.wreck ? "slump" : wanted;
    if (!this.poses.has(name)) {
      const drawing = this.element.appendChild(drawMachine(this.fighter, `pose-${name}`));
      this.poses.set(name, this.stage.timeline.track(drawing, { opacity: 0 }));
    }
    this.shown?.fade(time);
    this.shown = this.poses.get(name).show(time);
    return this;
  }

  /** A pale copy that stays where the machine was. */
  afterImage(time) {
    const copy = element("div", `${this.element.className} after-image`, drawMachine(this.fighter, "pose-ready"));
    const { x, y } = this.track.now;
    this.element.before(copy);
    this.stage.timeline.track(copy, { x, y, opacity: 0 }).set(time, { opacity: 0.6 }).to(time + 450, 500, { opacity: 0 });
  }

  /** An effect that moves with the machine. */
  attach(name, start) {
    const effect = drawEffect(name);
    this.element.prepend(effect);
    return this.stage.timeline.track(effect, { opacity: 0, ...start });
  }

  get muzzle() {
    return this.point(this.measure("muzzle-x"), this.measure("muzzle-y"));
  }

  get core() {
    return this.point(0, this.measure("core-y"));
  }

  measure(name) {
    return Number(getComputedStyle(this.element).getPropertyValue(`--${name}`));
  }

  /** Where a point of the drawing is after the machine's last movement. */
  point(across, down) {
    const { x, y, scale } = this.track.now;
    return { x: x + across * this.facing * scale * MACHINE_SCALE, y: y + down * scale * MACHINE_SCALE };
  }
}

export class Stage {
  timeline = new Timeline();

  /** `direction` is 1 if the attack goes to the right on the screen, and -1 if it goes to the left. */
  constructor(root, scenery, direction) {
    this.scenery = scenery;
    this.direction = direction;
    this.half = scenery.width / 2;
    this.shade = this.timeline.track(root.appendChild(element("div", "duel-shade")), { opacity: 0 });
    this.behind = root.appendChild(element("div", "duel-world"));
    this.world = element("div", "duel-camera");
    root.append(element("div", "duel-world", this.world));
    this.camera = this.timeline.track(this.world);
    this.layers = Object.entries(PARALLAX).map(([name, share]) => [this.timeline.track(scenery[name]), share]);
  }

  machine(fighter, options) {
    return new Machine(this, fighter, options);
  }

  /** Moves the camera until `x` is in the middle. */
  pan(time, duration, x) {
    this.camera.to(time, duration, { x: -x }, "ease-in-out");
    for (const [layer, share] of this.layers) layer.to(time, duration, { x: -x * share * this.direction }, "ease-in-out");
    this.backing("lines", { x: -60, y: -243, scaleX: 1.6 })
      .to(time, 60, { opacity: 0.45 })
      .next(duration, { x: -this.half - 260 }, "linear")
      .next(120, { opacity: 0, x: -this.half - 320 });
  }

  /** Where a point of the world is on the screen, after the camera's last movement. */
  onScreen(x) {
    return (x + this.camera.now.x) * this.direction;
  }

  /** An effect in front of the machines. It starts unseen. */
  effect(name, start, classes) {
    return this.timeline.track(this.world.appendChild(drawEffect(name, classes)), { opacity: 0, ...start });
  }

  /** An effect behind the machines, which the camera does not move. */
  backing(name, start) {
    return this.timeline.track(this.behind.appendChild(drawEffect(name, `duel-${name}`)), { opacity: 0, ...start });
  }

  /** An effect that swells from a point and fades. */
  burst(name, time, { scale = 1, lasts = 420, classes, ...place }) {
    return this.effect(name, { ...place, scale: scale * 0.25 }, classes)
      .show(time)
      .next(lasts * 0.6, { scale }, SNAP)
      .next(lasts * 0.4, { scale: scale * 1.12, opacity: 0 }, "linear");
  }

  /** A beam that grows from one point to another, and thins away at `until`. */
  beam(time, from, to, { width, grows, until }) {
    const [across, down] = [to.x - from.x, to.y - from.y];
    const beam = this.world.appendChild(element("div", "duel-beam"));
    Object.assign(beam.style, { width: em(Math.hypot(across, down)), height: em(width), top: em(-width / 2) });
    this.timeline
      .track(beam, { ...from, rotate: degrees(across, down), scaleX: 0, opacity: 0 })
      .show(time)
      .next(grows, { scaleX: 1 }, "linear")
      .to(until, 200, { scaleY: 0, opacity: 0 }, "ease-in");
  }

  /** Something that flies from one point to another, `arc` units above the straight line at its highest. */
  projectile(name, time, from, to, { takes, arc = 0, scale = 1 }) {
    const [across, down] = [to.x - from.x, to.y - from.y];
    const at = (share) => ({
      x: from.x + across * share,
      y: from.y + down * share - 4 * arc * share * (1 - share),
      rotate: degrees(across, down - 4 * arc * (1 - 2 * share)),
    });
    const track = this.effect(name, { ...at(0), scale }).show(time);
    const legs = arc ? 8 : 1;
    for (let leg = 1; leg <= legs; leg++) track.next(takes / legs, at(leg / legs), "linear");
    track.fade(0);
  }
}

export function degrees(across, down) {
  return (Math.atan2(down, across) * 180) / Math.PI;
}

// The words and figures over a part of a scene: name plates, pilots' lines, the roll, the damage.

import { element } from "../battle/overlay.js";
import { drawPortrait } from "../battle/portrait.js";
import { drawEffect } from "./art.js";
import { BOUNCE, SNAP } from "./timeline.js";

const LONG_LINE = 16; // characters
const figure = (value) => String(value).replace("-", "−");
const share = (value, full) => Math.max(0, Math.min(1, value / (full || 1)));

export class Captions {
  constructor(root, stage, part) {
    this.root = root;
    this.stage = stage;
    this.part = part;
    this.timeline = stage.timeline;
    [this.attackSide, this.defenceSide] = part.leftwards ? ["right", "left"] : ["left", "right"];
  }

  /** All that is shown before the impact. */
  attack(start, impact) {
    const { attacker, targets: [target], covered, weapon, shout, reply, roll, openings, outcome } = this.part;
    const reaction = impact - 260;
    this.plate(attacker, this.attackSide, start + 260);
    if (covered) this.plate(covered, this.defenceSide, impact).fade(reaction);
    if (target) this.plate(target, this.defenceSide, impact, { opacity: covered ? 0 : 1 }).show(reaction);
    this.tags([...openings.map(({ title }) => title), ...this.part.attack_tags], this.attackSide, 0);
    this.tags(this.part.defence_tags, this.defenceSide, reaction);
    const shouting = this.speech(attacker, this.attackSide, `${attacker.name} · ${weapon.name}`, shout, "shout").show(0);
    if (target) {
      const mood = outcome === "miss" || outcome === "evade" ? "calm" : covered && !target.fate ? "shout" : "hurt";
      this.speech(target, this.defenceSide, target.name, reply, mood).show(impact + 140);
      shouting.fade(impact + 140);
    }
    if (roll) this.roll(roll, start, impact - 320);
  }

  /** The damage, or the word for a miss. */
  result(impact, machines) {
    const { outcome, caption } = this.part;
    const crowded = machines.length > 1;
    for (const { fighter, track } of machines) {
      const lines = [caption && element("small", "", caption), outcome === "hit" || outcome === "critical" ? fighter.damage : ""];
      const place = crowded ? { x: this.stage.onScreen(track.now.x), y: 112, scale: 0.62 } : { x: -72 * this.stage.direction, y: 100 };
      this.slam(element("b", "duel-damage", ...lines), impact + 30, place);
    }
  }

  fate(time, { fighter: { fate }, track }) {
    const crowded = this.part.targets.length > 1;
    const x = crowded ? this.stage.onScreen(track.now.x) : -72 * this.stage.direction;
    this.slam(element("b", `duel-fate fate-${fate.kind}`, fate.title), time, { x, y: crowded ? 222 : 168, scale: crowded ? 0.66 : 1 });
  }

  add(made, start) {
    return this.timeline.track(this.root.appendChild(made), start);
  }

  slam(words, time, { scale = 1, ...place }) {
    this.add(element("div", "duel-word", words), { ...place, scale: scale * 1.7, rotate: -6, opacity: 0 })
      .to(time, 170, { scale, opacity: 1 }, BOUNCE);
  }

  /** Its bars drain at `time`. */
  plate({ name, machine, livery, portrait, hp, en }, side, time, start) {
    const names = element("span", "duel-names", element("b", "", name), element("small", "", name.startsWith(machine) ? "" : machine));
    const title = element("p", "", names, this.hitPoints(hp, time));
    const gauges = element("div", "", title, this.gauge("HP", hp, time), this.gauge("EN", en, time));
    const face = drawPortrait(portrait, { mirrored: side === "right" });
    return this.add(element("div", `duel-plate on-${side} livery-${livery}`, face, gauges), start);
  }

  hitPoints(hp, time) {
    if (!hp || hp.before === hp.after) return element("em", "", hp ? figure(hp.before) : "?");
    const [before, after] = [hp.before, hp.after].map((value) => element("span", "", figure(value)));
    this.timeline.track(before).fade(time + 60);
    this.timeline.track(after, { opacity: 0, scale: 1.5 }).show(time + 60).next(260, { scale: 1 });
    return element("em", "", before, after);
  }

  gauge(name, gauge, time) {
    const bar = element("span", gauge ? "duel-bar" : "duel-bar unknown");
    if (gauge) {
      const [before, after] = [gauge.before, gauge.after].map((value) => share(value, gauge.full));
      const fill = (className) => bar.appendChild(element("i", className));
      if (before === after) fill("").style.transform = `scaleX(${after})`;
      else {
        this.timeline.track(fill("lost"), { scaleX: before }).to(time + 380, 480, { scaleX: after }, "ease-in-out");
        this.timeline.track(fill(""), { scaleX: before }).to(time, 200, { scaleX: after });
      }
    }
    return element("p", `duel-gauge gauge-${name.toLowerCase()}`, element("small", "", name), bar);
  }

  tags(words, side, time) {
    if (!words.length) return;
    const x = side === "left" ? -60 : 60;
    this.add(element("p", `duel-tags on-${side}`, element("b", "", words.join(" · "))), { x, opacity: 0 }).to(time, 200, { x: 0, opacity: 1 }, SNAP);
  }

  speech({ portrait, livery }, side, speaker, line, mood) {
    const words = element("p", "", element("small", "", speaker), element("b", line.length > LONG_LINE ? "long" : "", line));
    const face = drawPortrait(portrait, { mood, mirrored: side === "right" });
    return this.add(element("div", `duel-speech on-${side} livery-${livery}`, face, words), { opacity: 0 });
  }

  /** The dice tumble in, and show their faces only as they land. */
  roll({ dice, sum, verdict }, start, lands) {
    const thrown = dice.map(({ face, verdict }, index) => {
      const number = element("b", "", face);
      const die = element("span", `duel-die die-${verdict}`, drawEffect("d20"), number);
      this.timeline
        .track(die, { x: -70 - index * 12, y: -70, rotate: -620, opacity: 0 })
        .show(start)
        .next((lands - start) * 0.5, { x: -26, y: 0, rotate: -260 }, "ease-in")
        .next((lands - start) * 0.25, { x: -12, y: -18, rotate: -110 })
        .next((lands - start) * 0.25, { x: 0, y: 0, rotate: -6 }, "ease-in")
        .set(0, { scale: 1.35 })
        .next(180, { scale: 1 });
      this.timeline.track(number, { opacity: 0 }).show(lands);
      return die;
    });
    const [working, stamp] = [element("b", "duel-sum", sum), element("b", "duel-verdict", verdict)];
    this.timeline.track(working, { opacity: 0, x: -14 }).to(lands, 120, { opacity: 1, x: 0 });
    this.timeline.track(stamp, { opacity: 0, scale: 1.6 }).to(lands + 150, 130, { opacity: 1, scale: 1 }, BOUNCE);
    this.root.append(element("div", dice.length > 1 ? "duel-roll several" : "duel-roll", ...thrown, working, stamp));
    this.timeline.sound(lands - 120, "die");
  }
}

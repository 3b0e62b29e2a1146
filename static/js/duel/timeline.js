// A scene's movements, written down first and then played by the Web Animations API.
// Each element gets one animation of transform and opacity, which the browser can play without repainting.

import { playSound } from "../battle/sound.js";

/** The stage is 300 units high, and its font size sets their scale. */
export const UNITS_PER_EM = 20;
export const em = (units) => `${units / UNITS_PER_EM}em`;

export const SNAP = "cubic-bezier(.1, .9, .2, 1)";
export const BOUNCE = "cubic-bezier(.2, 1.6, .4, 1)";

const STILL_MS = 1700;
const AT_REST = { x: 0, y: 0, rotate: 0, scale: 1, scaleX: 1, scaleY: 1, opacity: 1 };

function keyframe({ x, y, rotate, scale, scaleX, scaleY, opacity, easing = "linear" }, offset) {
  const transform = `translate(${em(x)}, ${em(y)}) rotate(${rotate}deg) scale(${scale * scaleX}, ${scale * scaleY})`;
  return { transform, opacity, easing, offset };
}

/** One element's movements. Add them in the order of their times, which are in milliseconds. */
class Track {
  constructor(element, start) {
    this.element = element;
    this.now = { ...AT_REST, ...start, time: 0 };
    this.states = [this.now];
  }

  to(time, duration, changes, easing = "ease-out") {
    const start = Math.max(time, this.now.time);
    this.states.push({ ...this.now, time: start, easing });
    this.now = { ...this.now, ...changes, time: start + duration };
    this.states.push(this.now);
    return this;
  }

  /** Follows on from the last movement. */
  next(duration, changes, easing) {
    return this.to(0, duration, changes, easing);
  }

  set(time, changes) {
    return this.to(time, 0, changes);
  }

  show(time) {
    return this.set(time, { opacity: 1 });
  }

  fade(time, duration = 0) {
    return this.to(time, duration, { opacity: 0 });
  }

  shake(time, strength) {
    const { x, y } = this.now;
    for (const share of [1, -0.8, 0.55, -0.3, 0]) this.to(time, 45, { x: x + strength * share, y: y - strength * share * 0.5 });
    return this;
  }

  /** Leaves out a property that never changes, since one that might makes a group costly to draw. */
  animate(timing) {
    const frames = [...this.states.map((state) => keyframe(state, state.time / timing.duration)), keyframe(this.now, 1)];
    for (const property of ["transform", "opacity"]) {
      if (frames.some((frame) => frame[property] !== frames[0][property])) continue;
      this.element.style[property] = frames[0][property];
      for (const frame of frames) delete frame[property];
    }
    return this.element.animate(frames, timing);
  }
}

export class Timeline {
  tracks = [];
  sounds = [];

  track(element, start = {}) {
    this.tracks.push(new Track(element, start));
    return this.tracks.at(-1);
  }

  sound(time, name) {
    this.sounds.push({ time, name });
  }

  /** Plays until `end`, or shows only the moment `still` if one is given. Resolves when it ends or is aborted. */
  play({ end, still, rate, signal }) {
    const duration = Math.max(end, ...this.tracks.map(({ now }) => now.time));
    const timing = { duration, endDelay: end - duration, fill: "both" };
    const animations = this.tracks.map((track) => track.animate(timing));
    const timers = [];
    return new Promise((resolve) => {
      function finish() {
        timers.forEach(clearTimeout);
        signal.removeEventListener("abort", finish);
        for (const animation of animations) animation.cancel();
        resolve();
      }

      signal.addEventListener("abort", finish);
      if (still) {
        for (const animation of animations) Object.assign(animation, { playbackRate: 0, currentTime: still });
        playSound(this.sounds.at(-1).name);
        timers.push(setTimeout(finish, STILL_MS / rate));
      } else {
        for (const animation of animations) animation.playbackRate = rate;
        timers.push(...this.sounds.map(({ time, name }) => setTimeout(playSound, time / rate, name)));
        animations[0].onfinish = finish;
      }
    });
  }
}

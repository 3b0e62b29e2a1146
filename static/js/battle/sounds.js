// Every sound, as voices that play together. A voice glides `from` one pitch `to` another, in Hz,
// starting `at` a time and fading over its `seconds`. "hiss" and "rumble" are filtered noise.

const voice = (wave, from, to, seconds, gain, more) => ({ wave, from, to, seconds, gain, ...more });
const later = (delay, voices) => voices.map((each) => ({ ...each, at: (each.at ?? 0) + delay }));
const repeated = (times, gap, voices) => Array.from({ length: times }, (_, index) => later(index * gap, voices)).flat();

/** Each note is its semitones above middle C, its start and its length. */
function tune(wave, gain, notes) {
  return notes.map(([semitones, at, seconds]) => ({ wave, from: 261.63 * 2 ** (semitones / 12), at, seconds, gain, rise: 0.015 }));
}

const chord = (semitones, at, seconds) => semitones.map((each) => [each, at, seconds]);

const impact = [voice("rumble", 3200, 300, 0.3, 0.8), voice("triangle", 220, 55, 0.25, 0.7), voice("square", 410, 260, 0.09, 0.12)];
const blast = [voice("rumble", 2400, 90, 1.3, 1), voice("triangle", 130, 30, 0.9, 0.8), voice("hiss", 3000, 700, 0.25, 0.5)];
const clang = [523, 1245, 1976, 2960].map((pitch, index) => voice("triangle", pitch, pitch * 0.98, 0.6 - index * 0.1, 0.25));

export const SOUNDS = {
  // Weapons
  beam: [voice("sawtooth", 2200, 180, 0.55, 0.25), voice("square", 1500, 120, 0.5, 0.12), voice("hiss", 6000, 1200, 0.5, 0.35)],
  shell: [voice("rumble", 1800, 120, 0.5, 1), voice("triangle", 170, 40, 0.35, 0.8), voice("sine", 1700, 800, 0.4, 0.07, { at: 0.12, rise: 0.1 })],
  burst: repeated(6, 0.075, [voice("hiss", 2200, 700, 0.07, 0.9), voice("square", 190, 80, 0.06, 0.2)]),
  slash: [voice("hiss", 500, 5500, 0.26, 0.9, { rise: 0.13 }), voice("sawtooth", 110, 240, 0.3, 0.18, { rise: 0.1 })],
  awakening: [...tune("sine", 0.2, [[24, 0, 0.5], [31, 0.06, 0.5], [35, 0.12, 0.5], [38, 0.18, 0.6]]), ...later(0.3, repeated(3, 0.1, [voice("sawtooth", 3000, 700, 0.14, 0.12)]))],
  area: [voice("sawtooth", 90, 900, 0.5, 0.2, { rise: 0.35 }), ...later(0.4, blast), voice("rumble", 1500, 100, 0.8, 0.7, { at: 0.65 })],
  super_strike: [voice("hiss", 300, 7000, 0.7, 0.6, { rise: 0.5 }), voice("sawtooth", 110, 880, 0.7, 0.2, { rise: 0.45 }), ...tune("square", 0.1, chord([12, 19, 24], 0.55, 0.6))],

  // Hits and misses
  die: [0, 0.07, 0.16, 0.28].map((at, bounce) => voice("triangle", 1500 - bounce * 170, 600, 0.04, 0.4, { at })),
  hit: impact,
  critical: [...impact, ...later(0.09, impact), voice("square", 1760, 1700, 0.45, 0.1), voice("hiss", 7000, 2500, 0.4, 0.4)],
  miss: [voice("hiss", 3800, 450, 0.32, 0.7, { rise: 0.08 })],
  shield: [...clang, voice("rumble", 1500, 300, 0.12, 0.6)],
  wreck: [voice("sawtooth", 420, 35, 0.9, 0.2), ...repeated(3, 0.17, [voice("hiss", 5000, 3000, 0.05, 0.4)]), voice("rumble", 700, 90, 0.4, 0.8, { at: 0.55 })],
  explosion: [...blast, voice("rumble", 1400, 80, 1, 0.8, { at: 0.18 })],

  // The table
  turn: tune("sine", 0.4, [[16, 0, 0.3], [21, 0.13, 0.4]]),
  line: tune("square", 0.05, [[26, 0, 0.06], [31, 0.07, 0.08]]),
  round: [voice("hiss", 700, 4000, 0.22, 0.3, { rise: 0.1 }), ...tune("triangle", 0.3, [[7, 0.1, 0.2], ...chord([14, 19], 0.22, 0.55)])],
  objective: tune("triangle", 0.35, [[12, 0, 0.2], [16, 0.09, 0.2], [19, 0.18, 0.2], [24, 0.27, 0.6]]),
  wave: tune("sawtooth", 0.12, [...chord([0, 7], 0, 0.2), ...chord([5, 12], 0.16, 0.2), ...chord([7, 14], 0.32, 0.7)]),
  warning: repeated(3, 0.45, [voice("sawtooth", 440, 660, 0.4, 0.18, { rise: 0.15 })]),
  victory: [
    ...tune("sawtooth", 0.14, [[7, 0, 0.2], [12, 0.15, 0.2], [14, 0.3, 0.2], [19, 0.45, 0.55], [17, 0.9, 0.2], [21, 1.05, 0.2], [23, 1.2, 0.2], [24, 1.35, 1.9]]),
    ...tune("triangle", 0.2, [...chord([-5, 2, 11], 0.45, 0.5), ...chord([-7, 5, 9], 0.9, 0.5), ...chord([-12, 4, 7, 16], 1.35, 2.1)]),
    voice("hiss", 8000, 5000, 1.4, 0.25, { at: 1.35 }),
  ],
  defeat: tune("triangle", 0.3, [[12, 0, 0.7], [8, 0.45, 0.7], [5, 0.9, 0.7], ...chord([-12, 0, 3], 1.4, 2)]),
  draw: tune("triangle", 0.28, [...chord([2, 9], 0, 0.7), ...chord([0, 7, 14], 0.55, 1.5)]),
};

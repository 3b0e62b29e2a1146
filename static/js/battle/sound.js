// Plays the sounds of sounds.js with Web Audio, while the page's one switch is on.

import { readStored, writeStored } from "../storage.js";
import { SOUNDS } from "./sounds.js";

const VOLUME = 0.5;
const SILENT = 0.001; // An exponential ramp cannot reach zero.

const soundSwitch = document.getElementById("sound");
let enabled = readStored("localStorage", "sound") === "true";
let audio;
let output;
let hiss;

function createAudio() {
  audio = new AudioContext();
  output = new DynamicsCompressorNode(audio); // Keeps sounds that overlap from clipping.
  output.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
  hiss = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
  hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1), 0);
}

/** Safari starts audio only inside a tap, and stops it again for a call or a locked screen. */
function unlock() {
  if (!enabled) return undefined;
  if (!audio) createAudio();
  return audio.resume();
}

function playVoice({ wave, from, to = from, at = 0, seconds, gain, rise = 0.005 }) {
  const start = audio.currentTime + at;
  const filter = { rumble: "lowpass", hiss: "bandpass" }[wave];
  const source = filter ? new AudioBufferSourceNode(audio, { buffer: hiss, loop: true }) : new OscillatorNode(audio, { type: wave });
  const pitched = filter ? source.connect(new BiquadFilterNode(audio, { type: filter })) : source;
  const volume = new GainNode(audio, { gain: 0 });
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + rise);
  volume.gain.exponentialRampToValueAtTime(gain / 4, start + (rise + seconds) / 2).exponentialRampToValueAtTime(SILENT, start + seconds);
  pitched.connect(volume).connect(output);
  source.start(start);
  source.stop(start + seconds);
}

/** Does nothing while audio is locked, or the sounds would all come at once with the first tap. */
export function playSound(name) {
  if (enabled && audio?.state === "running") SOUNDS[name].forEach(playVoice);
}

for (const gesture of ["touchend", "click", "keydown"]) document.addEventListener(gesture, unlock, { capture: true, passive: true });
unlock(); // Other browsers allow it at once on a site that has been used before.

if (soundSwitch) {
  soundSwitch.checked = enabled;
  soundSwitch.addEventListener("change", async () => {
    enabled = soundSwitch.checked;
    writeStored("localStorage", "sound", enabled);
    await unlock();
    playSound("turn");
  });
}

// Calls for a member when the table is waiting for them, and counts down their time.

import { recall, remember } from "./storage.js";

const title = document.title;
const sound = document.getElementById("sound");
let audio;
let lastCall = "";
let drawnAt = performance.now();

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  [660, 880].forEach((frequency, note) => {
    const start = audio.currentTime + note * 0.13;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

function countDown() {
  const clock = document.querySelector("[data-countdown]");
  const gone = (performance.now() - drawnAt) / 1000;
  if (clock) clock.textContent = Math.max(0, Math.ceil(clock.dataset.countdown - gone));
}

function onConsole() {
  const called = document.getElementById("console").dataset.called || document.querySelector("#calls [data-called]")?.dataset.called;
  document.title = called ? `● ${called} · ${title}` : title;
  if (called && called !== lastCall && sound.checked) chime();
  lastCall = called;
  drawnAt = performance.now();
  countDown();
}

onConsole();
document.addEventListener("console", onConsole);
setInterval(countDown, 250);

sound.checked = recall("localStorage", "sound") === "true";
sound.addEventListener("change", () => {
  remember("localStorage", "sound", sound.checked);
  if (sound.checked) chime();
});

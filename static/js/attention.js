// Calls for a member when the table is waiting for them, and counts down their time.

import { holdButtonsBack } from "./console.js";
import { recall, remember } from "./storage.js";
import { openTab } from "./tabs.js";

const title = document.title;
const sound = document.getElementById("sound");
let audio;
let lastCall = "";
let lastQuestion = "";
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

/** Not for the GM, who is asked all the time, nor for somebody in the middle of typing or choosing. */
function bringConsoleForward() {
  const behind = document.querySelector('.player [data-pane="console"]:not(.open)');
  if (!behind || document.activeElement.matches("input, select, textarea")) return;
  holdButtonsBack();
  openTab("console");
}

function onConsole() {
  const question = document.getElementById("console").dataset.called;
  if (question && question !== lastQuestion) bringConsoleForward();
  lastQuestion = question;
  const called = question || document.querySelector("#calls [data-called]")?.dataset.called;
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

// Alerts a member when the table is waiting for them, and counts down their time limit.

import { lockButtonsBriefly } from "./console.js";
import { playSound } from "./sound.js";
import { openTab } from "./tabs.js";

const title = document.title;
let lastAlert = "";
let lastQuestion = "";
let drawnAt = performance.now();

function countDown() {
  const clock = document.querySelector("[data-countdown]");
  const elapsed = (performance.now() - drawnAt) / 1000;
  if (clock) clock.textContent = Math.max(0, Math.ceil(clock.dataset.countdown - elapsed));
}

/** Does nothing for the GM, who is asked all the time, or for someone who is using a field. */
function bringConsoleForward() {
  const hiddenConsole = document.querySelector('.player [data-pane="console"]:not(.open)');
  if (!hiddenConsole || document.activeElement.matches("input, select, textarea")) return;
  lockButtonsBriefly();
  openTab("console");
}

function onConsoleDrawn() {
  const question = document.getElementById("console").dataset.called;
  if (question && question !== lastQuestion) bringConsoleForward();
  lastQuestion = question;
  const alertText = question || document.querySelector("#calls [data-called]")?.dataset.called;
  document.title = alertText ? `● ${alertText} · ${title}` : title;
  if (alertText && alertText !== lastAlert) playSound("turn");
  lastAlert = alertText;
  drawnAt = performance.now();
  countDown();
}

onConsoleDrawn();
document.addEventListener("console", onConsoleDrawn);
setInterval(countDown, 250);

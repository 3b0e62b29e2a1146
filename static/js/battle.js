// The battle page: joins the socket, the board and the console together.

import "./attention.js";
import { playBeats, showPing } from "./board/effects.js";
import "./board/finder.js";
import { listenForKeys } from "./board/keyboard.js";
import { noteArrivals } from "./board/newcomers.js";
import { listenForPointers } from "./board/pointer.js";
import { placesNow, placeOf } from "./board/tokens.js";
import { bringIntoView, frameTheAction, viewport } from "./board/viewport.js";
import "./chat/at-battle.js";
import { cursor, hearChat } from "./chat/messages.js";
import "./commands.js";
import { catchUp, pick } from "./console.js";
import "./keeping.js";
import { newestLine, showNewsSince } from "./log.js";
import { showActingGroup } from "./order.js";
import { previewed } from "./preview.js";
import { updateRoster } from "./roster.js";
import { follow, swapIn } from "./socket.js";
import { openTab, refreshShownPanes } from "./tabs.js";

const table = document.getElementById("table");
const pingButton = document.getElementById("ping");
let idleConsole = null; // The newest frame's, since frames can come faster than the page paints.

function armPing(armed) {
  pingButton.setAttribute("aria-pressed", armed);
  viewport.classList.toggle("pinging", armed);
}

function ping([x, y]) {
  armPing(false);
  htmx.ajax("POST", viewport.dataset.pings, { source: viewport, swap: "none", values: { x, y } });
}

function tap(cell) {
  if (viewport.classList.contains("pinging")) return ping(cell);
  // One of the GM's tools may take the tap for itself.
  if (!viewport.dispatchEvent(new CustomEvent("tap", { detail: cell, cancelable: true }))) return;
  openTab("console");
  pick({ tap: cell });
}

/** A hidden tab paints nothing, yet must still learn that it is being waited for. */
function afterPainting(work) {
  if (document.hidden) work();
  else requestAnimationFrame(() => setTimeout(work));
}

function onFrame(frame) {
  const [before, line, was] = [placesNow(), newestLine(), Number(table.dataset.step)];
  swapIn(frame.html);
  showNewsSince(line, was);
  playBeats(frame.effects, before);
  noteArrivals(frame.effects);
  frame.pings.forEach(showPing);
  table.dataset.step = frame.step;
  if (frame.changed) {
    idleConsole = frame.console;
    updateRoster(frame.rows, was);
  }
  afterPainting(() => {
    if (frame.step !== was) showActingGroup();
    if (!frame.changed) return;
    catchUp(idleConsole);
    refreshShownPanes();
  });
}

table.parentElement.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-pick]");
  if (!control) return;
  openTab("console");
  pick(JSON.parse(control.dataset.pick));
  const place = "show" in control.dataset && placeOf(control.dataset.show);
  if (place) bringIntoView(place);
});
table.addEventListener("change", ({ target }) => {
  if (target.matches("select[data-picks]")) pick(JSON.parse(target.value));
});
document.addEventListener("console", () => {
  const ending = document.querySelector("#console .ending") !== null;
  if (ending && table.querySelector('.open[data-pane="gm_table"]')) openTab("console");
});
pingButton.addEventListener("click", () => armPing(!viewport.classList.contains("pinging")));

armPing(false);
frameTheAction();
showActingGroup();
listenForPointers({ tap, ping });
listenForKeys({ tap, ping });
follow(() => previewed(`${table.dataset.socket}&after=${table.dataset.step}&chat=${cursor()}`), onFrame, hearChat);

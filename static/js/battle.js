// The battle page: connects the socket, the board and the console.

import "./battle/attention.js";
import "./battle/commands.js";
import { pick, updateConsole } from "./battle/console.js";
import { newestLine, showNewsSince } from "./battle/log.js";
import { openBattle } from "./battle/opening.js";
import { afterPainting } from "./battle/painting.js";
import "./battle/rule-links.js";
import { openTab, refreshShownPanes, updateRoster } from "./battle/tabs.js";
import { withPreviewMember } from "./battle/viewing-as.js";
import { followVisits } from "./battle/visits.js";
import { showPing } from "./board/effects.js";
import { followAct, followEffects } from "./board/following.js";
import { holdStill } from "./board/holding-still.js";
import { listenForKeys } from "./board/keyboard.js";
import { trackArrivals } from "./board/offscreen.js";
import { listenForPointers } from "./board/pointer.js";
import { describeCell } from "./board/terrain-note.js";
import { placeOf } from "./board/tokens.js";
import { bringIntoView, resetView, viewport } from "./board/viewport.js";
import "./chat/at-battle.js";
import { applyChat, chatCursor } from "./chat/messages.js";
import { enqueue, isHoldingBack } from "./duel/queue.js";
import { follow, swapIn } from "./socket.js";
import { showActingGroup } from "./turn-order.js";

const table = document.getElementById("table");
const pingButton = document.getElementById("ping");
let newestChange = null; // A frame is kept, since frames can arrive faster than the page paints.
let panesAreStale = false;
let receivedStep = table.dataset.step; // Ahead of the step on show while a battle scene plays.

// A pane that was asked for just before a battle scene began may already hold its result.
table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.verb === "get" && detail.target.matches(".pane") && isHoldingBack()) detail.shouldSwap = false;
});

// A redraw skips elements marked `data-keep`, such as a half-typed figure or an opened section.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, incoming) =>
  !(shown instanceof Element && "keep" in shown.dataset && shown.id === incoming.id);

function setPingMode(on) {
  pingButton.setAttribute("aria-pressed", on);
  viewport.classList.toggle("pinging", on);
}

function ping([x, y]) {
  setPingMode(false);
  htmx.ajax("POST", viewport.dataset.pings, { source: viewport, swap: "none", values: { x, y } });
}

function tap(cell) {
  holdStill();
  if (viewport.classList.contains("pinging")) return ping(cell);
  // A GM's tool can take the tap by cancelling this event.
  if (!viewport.dispatchEvent(new CustomEvent("tap", { detail: cell, cancelable: true }))) return;
  if (!table.querySelector(':scope > .open[data-pane="console"]')) openTab("console");
  pick({ tap: cell });
  afterPainting(() => describeCell(cell));
}

function onFrame(frame) {
  receivedStep = frame.step;
  frame.pings.forEach(showPing);
  enqueue(frame.effects, () => showFrame(frame), { urgent: frame.urgent, beforeAct: followAct });
}

function showFrame(frame) {
  const [lastLine, previousStep] = [newestLine(), Number(table.dataset.step)];
  swapIn(frame.html);
  showNewsSince(lastLine, previousStep);
  followEffects(frame.effects);
  trackArrivals(frame.effects);
  table.dataset.step = frame.step;
  if (frame.changed) {
    newestChange = frame;
    panesAreStale = true;
    updateRoster(frame.rows, previousStep);
  }
  afterPainting(() => {
    if (frame.step !== previousStep) showActingGroup();
    // A pane is fetched as it is now, which would give away the scenes that are still to play.
    if (!panesAreStale || isHoldingBack()) return;
    panesAreStale = false;
    updateConsole(newestChange);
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
document.addEventListener("console", () => {
  const ending = document.querySelector("#console .ending") !== null;
  if (ending && table.querySelector('.open[data-pane="gm_table"]')) openTab("console");
});
pingButton.addEventListener("click", () => setPingMode(!viewport.classList.contains("pinging")));

setPingMode(false);
resetView();
showActingGroup();
listenForPointers({ tap, ping });
listenForKeys({ tap, ping });
const socketAddress = () => withPreviewMember(`${table.dataset.socket}&after=${receivedStep}&chat=${chatCursor()}`);
openBattle(() => follow(socketAddress, onFrame, applyChat));
followVisits();

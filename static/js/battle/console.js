// The console, which the server renders. Picks are sent one at a time, each with the plan so far.

import { isHoldingBack } from "../duel/queue.js";
import { readStored, writeStored } from "../storage.js";
import { noticeTexts, showNotice } from "../ui.js";

const PUSH_EXPECTED_MS = 1000;
const BUTTON_LOCK_MS = 400;
const TIME_LEFT_MS = 60_000;

const pane = document.querySelector('[data-pane="console"]');
const planField = () => document.getElementById("plan");
const queue = [];
let busy = false;
let shown = shownState();

export function pick(change) {
  queue.push(change);
  if (Object.keys(change).length) pane.classList.add("picking");
  sendNext();
}

function refreshConsole() {
  // A queued request will return the current state anyway.
  if (!queue.length) pick({});
}

/**
 * Shows `idle`, the console that came with a frame. Fetches the console instead if there is none, a sheet is open,
 * a turn is being planned ahead or the GM is standing in for someone.
 */
export function updateConsole(idle) {
  const plan = JSON.parse(planField().value);
  if (!idle || busy || plan.look || plan.ahead || plan.standing_in || plan.shelved) return refreshConsole();
  const hadKeyboardFocus = pane.querySelector(":focus-visible");
  htmx.swap("#console", idle, { swapStyle: "morph" }, { contextElement: pane });
  afterRender(false, hadKeyboardFocus);
  pane.setAttribute("aria-busy", false);
}

async function sendNext() {
  if (busy || !queue.length) return;
  const change = queue.shift();
  const values = { plan: planField().value, pick: JSON.stringify(change) };
  const hadKeyboardFocus = pane.querySelector(":focus-visible");
  busy = true;
  pane.setAttribute("aria-busy", true);
  try {
    await htmx.ajax("GET", pane.dataset.source, { source: pane, target: "#console", swap: "morph", values });
    afterRender(Object.keys(change).length > 0, hadKeyboardFocus);
  } catch {
    queue.length = 0; // page.js shows the error, and the socket refreshes the console when it reconnects.
  }
  busy = false;
  if (queue.length) return sendNext();
  pane.classList.remove("picking");
  pane.setAttribute("aria-busy", false);
}

function shownState() {
  const plan = JSON.parse(planField().value);
  // A target that was out of reach gets its forecast only once a move is planned.
  const forecast = pane.querySelector(".outlook") !== null;
  const aim = String([plan.targets, plan.direction, plan.at, forecast]);
  return { prompt: plan.token, sheet: plan.look, drawer: plan.drawer, aim, commands: document.getElementById("confirm")?.value };
}

/** Call this when the buttons appear or change their meaning, since a finger may already be about to tap. */
export function lockButtonsBriefly() {
  pane.classList.add("changing");
  setTimeout(() => pane.classList.remove("changing"), BUTTON_LOCK_MS);
}

function afterRender(afterPick, hadKeyboardFocus) {
  const previous = shown;
  shown = shownState();
  writeStored("sessionStorage", location.pathname, planField().value);
  const newPrompt = previous.prompt && previous.prompt !== shown.prompt;
  // An ally who opens or calls off a joint attack changes the gold button, but not the prompt.
  const newCommands = previous.commands && previous.commands !== shown.commands;
  if (!afterPick && (newPrompt || newCommands)) lockButtonsBriefly();
  scrollToChange(previous);
  document.dispatchEvent(new Event("console"));
  if (hadKeyboardFocus && !pane.querySelector(":focus:enabled, a:focus")) document.getElementById("viewport").focus();
}

function scrollToChange(previous) {
  const body = document.getElementById("console-body");
  const otherContent = shown.sheet !== previous.sheet || shown.drawer !== previous.drawer;
  if (otherContent || (shown.prompt !== previous.prompt && !shown.sheet)) {
    body.scrollTop = 0;
  }
  if (shown.aim !== previous.aim && shown.prompt === previous.prompt && !shown.sheet) {
    const changed = body.querySelector(".outlook") ?? body.querySelector(".weapon-list");
    if (!changed?.offsetParent) return;
    const scrollToItsEnd = changed.offsetTop + changed.offsetHeight - body.clientHeight;
    body.scrollTop = Math.min(changed.offsetTop, Math.max(body.scrollTop, scrollToItsEnd));
  }
}

// While the buttons are locked, CSS passes a tap through to the form, and a key can still submit it.
function refuseIfLocked(event) {
  if (event.target.id !== "commit" || !pane.matches(".picking, .changing")) return;
  event.preventDefault();
  event.stopPropagation();
  if (pane.matches(".picking")) showNotice(noticeTexts.tooSoon, 3);
}
pane.addEventListener("submit", refuseIfLocked, { capture: true });
pane.addEventListener("click", refuseIfLocked);

// An accepted command comes back as a push. Fetch the console if it was refused, or if no push comes.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.requestConfig?.parameters.commands || !detail.xhr.status) return;
  const key = detail.requestConfig.parameters.key;
  const unchanged = () => key === pane.querySelector("[name=key]")?.value;
  if (detail.successful) setTimeout(() => unchanged() && !isHoldingBack() && refreshConsole(), PUSH_EXPECTED_MS);
  else refreshConsole();
});

// By post the console says how much time is left, which changes with no step.
function refreshTimeLeft() {
  if (!document.hidden && !isHoldingBack() && pane.querySelector("[data-by-post]")) refreshConsole();
}
setInterval(refreshTimeLeft, TIME_LEFT_MS);
document.addEventListener("visibilitychange", refreshTimeLeft);

// Restore the plan after a reload. The socket's first frame then redraws the console with it.
planField().value = readStored("sessionStorage", location.pathname) ?? planField().value;

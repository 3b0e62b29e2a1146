// The console, which the server renders. A pick is sent at once, with the plan on show and the picks made
// since, so no pick waits for the answer to another. Only the newest request's answer is drawn.

import { isHoldingBack } from "../duel/queue.js";
import { request } from "../requests.js";
import { readStored, writeStored } from "../storage.js";
import { noticeTexts, showNotice } from "../ui.js";
import { dropPreview, previewTaps } from "./tap-preview.js";
import { withPreviewMember } from "./viewing-as.js";

const MOST_PICKS = 4; // in one request, as in app/views/console/picks.py
const PUSH_EXPECTED_MS = 1000;
const BUTTON_LOCK_MS = 400;
const TIME_LEFT_MS = 60_000;

const pane = document.querySelector('[data-pane="console"]');
const planField = () => document.getElementById("plan");
const picks = []; // that the console does not show yet
let awaited = null; // the newest request, until it is answered
let outdated = false; // The battle has changed since that request was sent.
let hasPicked = false; // Without a pick, a plan is not worth keeping.
let shown = shownState();

export function pick(change) {
  picks.push(change);
  hasPicked = true;
  previewTaps(picks);
  if (!awaited || picks.length <= MOST_PICKS) send();
}

function refreshConsole() {
  if (awaited) outdated = true;
  else send();
}

/** Shows the console that came with a frame. That one has nothing chosen, so a plan that still matters is sent instead. */
export function updateConsole(frame) {
  const overtaken = frame.step < Number(document.getElementById("console").dataset.step);
  hasPicked &&= overtaken || picks.length > 0 || planOutlasts(frame);
  if (hasPicked || overtaken || !frame.console) return refreshConsole();
  awaited = null;
  draw(frame.console, false);
  showProgress();
}

function planOutlasts({ prompts }) {
  const plan = JSON.parse(planField().value);
  const stillAsked = [plan, plan.interrupted, ...(plan.answers ?? [])].some((each) => prompts.includes(each?.token));
  // A new decision closes a player's sheet, but not the GM's.
  const sheetStays = plan.look && (!prompts.length || pane.closest(".gm"));
  return stillAsked || sheetStays || plan.ahead || plan.standing_in;
}

async function send() {
  const sent = picks.slice(0, MOST_PICKS);
  const answer = (awaited = fetchConsole(sent));
  outdated = false;
  showProgress();
  const { html, failure } = await answer;
  if (answer !== awaited) return;
  awaited = null;
  // It could give a scene's result away. The picks are sent again when that frame is drawn.
  if (!failure && isHoldingBack()) return showProgress();
  if (failure) {
    picks.length = 0;
    dropPreview();
    showNotice(failure);
  } else {
    picks.splice(0, sent.length);
    draw(html, sent.length > 0);
    picks.forEach((_, index) => previewTaps(picks.slice(0, index + 1)));
  }
  if (picks.length || outdated) send();
  else showProgress();
}

/** Not through htmx, whose requests for one element can only wait for each other or be aborted. */
async function fetchConsole(sent) {
  const query = new URLSearchParams([["plan", planField().value], ...sent.map((each) => ["pick", JSON.stringify(each)])]);
  try {
    const response = await request(withPreviewMember(`${pane.dataset.source}?${query}`), htmx.config.timeout);
    const text = await response.text();
    if (response.ok) return { html: text };
    const isRefusal = response.headers.get("content-type")?.startsWith("text/plain") && response.status !== 500;
    return { failure: (isRefusal && text) || noticeTexts.unsent };
  } catch {
    return { failure: noticeTexts.unsent }; // The socket refreshes the console when it reconnects.
  }
}

/** Nothing can be confirmed while the pane is `picking`, since the buttons are those of an earlier plan. */
function showProgress() {
  pane.classList.toggle("picking", picks.length > 0);
  pane.setAttribute("aria-busy", awaited !== null);
}

function draw(html, afterPick) {
  const hadKeyboardFocus = pane.querySelector(":focus-visible");
  htmx.swap("#console", html, { swapStyle: "morph" }, { contextElement: pane });
  afterRender(afterPick, hadKeyboardFocus);
}

function shownState() {
  const plan = JSON.parse(planField().value);
  // A target that was out of reach gets its forecast only once a move is planned.
  const forecast = pane.querySelector(".forecast") !== null;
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
  document.dispatchEvent(new CustomEvent("console", { detail: { afterPick } }));
  if (hadKeyboardFocus && !pane.querySelector(":focus:enabled, a:focus")) document.getElementById("viewport").focus();
}

function scrollToChange(previous) {
  const body = document.getElementById("console-body");
  const otherContent = shown.sheet !== previous.sheet || shown.drawer !== previous.drawer;
  if (otherContent || (shown.prompt !== previous.prompt && !shown.sheet)) {
    body.scrollTop = 0;
  }
  if (shown.aim !== previous.aim && shown.prompt === previous.prompt && !shown.sheet) {
    const changed = body.querySelector(".forecast") ?? body.querySelector(".weapon-list");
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
const storedPlan = readStored("sessionStorage", location.pathname) ?? planField().value;
hasPicked = storedPlan !== planField().value;
planField().value = storedPlan;

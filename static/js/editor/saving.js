// Sends edits one at a time and in order, and keeps trying while the connection is down.

import { request, uniqueKey } from "../requests.js";
import { noticeTexts } from "../ui.js";

const TIMEOUT_MS = 15_000;
const UPLOAD_TIMEOUT_MS = 180_000;
const LONGEST_RETRY_MS = 3_000;

const editor = document.getElementById("editor");
const status = document.getElementById("saving");
const conflictNotice = document.getElementById("overtaken");

const queue = [];
const whenIdle = [];
let { revision, draft } = editor.dataset; // A battle's mission has a draft, which only this page holds.
let page; // { draw, refuse }, from setHandlers
let focus = { selected: [], opened: document.getElementById("opened").dataset.address };
let newest = null;
let refusal = null;
let held = false;

export function setHandlers(handlers) {
  page = handlers;
}

/** `fields` is an object whose values may be lists. */
export function edit(action, fields = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, do: action, request: uniqueKey() })) {
    for (const each of [value].flat()) body.append(name, each);
  }
  markUnsaved();
  enqueue({ body });
}

export function markUnsaved() {
  if (["saved", "refused"].includes(status.dataset.state)) showStatus("saving");
}

export function isDraftChanged() {
  return draft !== editor.dataset.draft;
}

/** Fetches the panels for a new selection, or for the part of the mission at the address `opened`. */
export function fetchPanels(selected, opened = "") {
  focus = { selected, opened };
  if (queue.length < 2 || queue.at(-1).body) enqueue({});
}

/** Holds back redraws while the user is painting or dragging. */
export function holdRedraws(holding) {
  held = holding;
  if (!queue.length) redrawIfIdle();
}

/** Resolves to whether every edit that was waiting has been accepted. */
export function whenSaved() {
  return queue.length ? new Promise((resolve) => whenIdle.push(resolve)) : Promise.resolve(true);
}

function showStatus(state) {
  status.dataset.state = state;
  status.textContent = status.dataset[state];
}

async function enqueue(job) {
  if (queue.push(job) > 1) return;
  editor.setAttribute("aria-busy", true);
  while (queue.length) {
    await deliver(queue[0]);
    queue.shift();
  }
  const accepted = !refusal;
  redrawIfIdle();
  for (const resolve of whenIdle.splice(0)) resolve(accepted);
}

function redrawIfIdle() {
  if (held || editor.getAttribute("aria-busy") !== "true") return;
  if (newest) page.draw({ ...newest, selected: focus.selected });
  if (refusal) page.refuse(refusal);
  showStatus(refusal ? "refused" : "saved");
  refusal = null;
  editor.setAttribute("aria-busy", false);
}

async function deliver({ body }) {
  const focusWhenSent = focus;
  const { code, answer } = await sendUntilAnswered(body);
  if (code === 409) {
    await confirmOverwrite();
    body.set("regardless", "on");
    return deliver({ body });
  }
  if (code !== 200) {
    refusal = { body, errors: answer.errors ?? { "": code === 500 ? noticeTexts.unsent : answer } };
    return;
  }
  if (!answer.html) return;
  // Only an edit advances the revision. If fetching the panels did, it would hide another tab's change.
  if (body) revision = answer.revision;
  if (focus === focusWhenSent) focus = { selected: answer.selected, opened: answer.opened };
  draft = answer.draft;
  newest = answer;
}

async function sendUntilAnswered(body) {
  for (let failures = 0; ; failures++) {
    const reply = await send(body).catch(() => null);
    if (reply && reply.code <= 500) return reply;
    showStatus("offline");
    await new Promise((resolve) => setTimeout(resolve, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures)));
  }
}

async function send(body) {
  const fields = body ?? new URLSearchParams();
  fields.delete("selected");
  for (const unit of focus.selected) fields.append("selected", unit);
  fields.set("opened", focus.opened);
  if (draft) fields.set("draft", draft);
  body?.set("revision", revision);
  const posting = body || draft;
  const address = posting ? editor.dataset.edits : `${editor.dataset.selection}?${fields}`;
  const timeout = body?.has("picture_file") ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS;
  const response = await request(address, timeout, posting ? { method: "POST", body: fields } : {});
  const isJson = response.headers.get("content-type")?.includes("json");
  return { code: response.status, answer: await (isJson || response.ok ? response.json() : response.text()) };
}

async function confirmOverwrite() {
  showStatus("overtaken");
  conflictNotice.hidden = false;
  conflictNotice.scrollIntoView({ block: "nearest" });
  await new Promise((resolve) => document.getElementById("insist").addEventListener("click", resolve, { once: true }));
  conflictNotice.hidden = true;
  showStatus("saving");
}

function warnIfUnsaved(event) {
  if (queue.some((job) => job.body)) event.preventDefault();
}

document.getElementById("give-way").addEventListener("click", () => {
  removeEventListener("beforeunload", warnIfUnsaved);
  location.reload();
});
addEventListener("beforeunload", warnIfUnsaved);

// Sends edits one at a time and in order, and keeps trying while the connection is down.

import { phrases } from "../notice.js";
import { request, uniqueKey } from "../requests.js";

const PATIENCE_MS = 15_000;
const PATIENCE_WITH_A_FILE_MS = 180_000;
const LONGEST_RETRY_MS = 3_000;

const editor = document.getElementById("editor");
const status = document.getElementById("saving");
const overtaken = document.getElementById("overtaken");

const queue = [];
const whenIdle = [];
let { revision } = editor.dataset;
let page; // how to draw an answer, and how to show a refusal
let selected = [];
let newest = null;
let refusal = null;
let held = false;

export function whenAnswered(handlers) {
  page = handlers;
}

/** `fields` is an object whose values may be lists. */
export function edit(action, fields = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, do: action, request: uniqueKey() })) {
    for (const each of [value].flat()) body.append(name, each);
  }
  unsaved();
  enqueue({ body });
}

export function unsaved() {
  if (["saved", "refused"].includes(status.dataset.state)) show("saving");
}

/** Asks for the panels as they are with these units selected. */
export function look(units) {
  selected = units;
  if (queue.length < 2 || queue.at(-1).body) enqueue({});
}

/** Nothing is redrawn under a finger that is still painting or dragging. */
export function hold(holding) {
  held = holding;
  if (!queue.length) settle();
}

export function saved() {
  return queue.length ? new Promise((resolve) => whenIdle.push(resolve)) : Promise.resolve();
}

function show(state) {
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
  settle();
  for (const resolve of whenIdle.splice(0)) resolve();
}

function settle() {
  if (held || editor.getAttribute("aria-busy") !== "true") return;
  if (newest) page.draw({ ...newest, selected });
  if (refusal) page.refuse(refusal);
  show(refusal ? "refused" : "saved");
  refusal = null;
  editor.setAttribute("aria-busy", false);
}

async function deliver({ body }) {
  const asked = selected;
  const { code, answer } = await untilAnswered(body);
  if (code === 409) {
    await askWhoseChangeStands();
    body.set("regardless", "on");
    return deliver({ body });
  }
  if (code !== 200) {
    refusal = { body, errors: answer.errors ?? { "": code === 500 ? phrases.unsent : answer } };
    return;
  }
  // Looking must not move the revision on, or it would hide another tab's change.
  if (body) revision = answer.revision;
  if (selected === asked) selected = answer.selected;
  newest = answer;
}

async function untilAnswered(body) {
  for (let failures = 0; ; failures++) {
    const reply = await send(body).catch(() => null);
    if (reply && reply.code <= 500) return reply;
    show("offline");
    await new Promise((resolve) => setTimeout(resolve, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures)));
  }
}

async function send(body) {
  const fields = body ?? new URLSearchParams();
  fields.delete("selected");
  for (const unit of selected) fields.append("selected", unit);
  body?.set("revision", revision);
  const address = body ? editor.dataset.edits : `${editor.dataset.selection}?${fields}`;
  const patience = body?.has("picture_file") ? PATIENCE_WITH_A_FILE_MS : PATIENCE_MS;
  const response = await request(address, patience, { method: body ? "POST" : "GET", body });
  const isJson = response.headers.get("content-type")?.includes("json");
  return { code: response.status, answer: await (isJson || response.ok ? response.json() : response.text()) };
}

async function askWhoseChangeStands() {
  show("overtaken");
  overtaken.hidden = false;
  overtaken.scrollIntoView({ block: "nearest" });
  await new Promise((resolve) => document.getElementById("insist").addEventListener("click", resolve, { once: true }));
  overtaken.hidden = true;
  show("saving");
}

function warnIfUnsaved(event) {
  if (queue.some((job) => job.body)) event.preventDefault();
}

document.getElementById("give-way").addEventListener("click", () => {
  removeEventListener("beforeunload", warnIfUnsaved);
  location.reload();
});
addEventListener("beforeunload", warnIfUnsaved);

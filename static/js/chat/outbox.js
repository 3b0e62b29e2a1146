// Messages on their way. Each has a key, so however often it is sent it is said once.

import { request, uniqueKey } from "../requests.js";
import { recall, remember } from "../storage.js";

const PATIENCE_MS = 10_000;

const form = document.getElementById("chat-form");
const list = document.getElementById("outbox");
const shelf = `outbox ${document.getElementById("chat").dataset.member}`;
const entries = new Map(); // by key: a draft, its line, and "sending", "sent", "unsent" or "held"
let queue = Promise.resolve();

function keep() {
  const open = [...entries.values()].filter((entry) => entry.state !== "sent");
  remember("sessionStorage", shelf, JSON.stringify(open.map((entry) => entry.draft)));
}

function add(draft) {
  const line = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
  const entry = { draft, line };
  line.querySelector(".said").textContent = draft.text;
  line.querySelector('[data-do="retry"]').onclick = () => enqueue(entry);
  line.querySelector('[data-do="discard"]').onclick = () => drop(entry);
  entries.set(draft.id, entry);
  list.append(line);
  return entry;
}

function drop(entry) {
  entry.line.remove();
  entries.delete(entry.draft.id);
  keep();
}

function mark(entry, state) {
  entry.state = entry.line.dataset.state = state;
  keep();
}

/** One at a time, so that they are said in the order typed. */
function enqueue(entry) {
  mark(entry, "sending");
  queue = queue.then(() => deliver(entry)).catch(() => mark(entry, "unsent"));
}

async function deliver(entry) {
  if (!entries.has(entry.draft.id)) return;
  const answer = await request(form.action, PATIENCE_MS, { method: "POST", body: JSON.stringify(entry.draft) });
  if (answer.status === 201) return mark(entry, "sent");
  if (answer.ok) return drop(entry);
  const ours = answer.status < 500 && answer.headers.get("content-type")?.startsWith("text/plain");
  if (!ours) return mark(entry, "unsent");
  const detail = { draft: entry.draft, why: await answer.text() };
  const takenBack = !form.dispatchEvent(new CustomEvent("refused", { detail, cancelable: true }));
  if (takenBack) drop(entry);
  else mark(entry, "held");
}

export function send(draft) {
  enqueue(add({ ...draft, id: uniqueKey() }));
}

export function sendAgain() {
  for (const entry of entries.values()) if (entry.state === "unsent") enqueue(entry);
}

export function arrived(keys) {
  for (const key of keys) if (entries.has(key)) drop(entries.get(key));
}

// What an earlier visit left may be stale by now, so it waits for a tap.
if (form) for (const draft of JSON.parse(recall("sessionStorage", shelf) ?? "[]")) mark(add(draft), "held");

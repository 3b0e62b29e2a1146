// The box that a message is typed in, and whom it is from and for.

import { phrases } from "../notice.js";
import { recall, remember } from "../storage.js";
import { send } from "./outbox.js";

const COMPOSING = 229; // Safari ends the composition before it reports the Enter that ended it.

const byId = (id) => document.getElementById(`chat-${id}`);
const [form, box, voice, options, choices, refusal] = ["form", "text", "voice", "options", "choices", "refusal"].map(byId);
const shelf = `draft ${document.getElementById("chat").dataset.member}`;
// `captions` has what each choice was called, by its value.
const draft = { text: "", as: "", to: "", captions: {}, ...JSON.parse(recall("sessionStorage", shelf)) };

function change(changes) {
  Object.assign(draft, changes);
  remember("sessionStorage", shelf, JSON.stringify(draft));
  if (box.value !== draft.text) box.value = draft.text;
  box.rows = Math.min(4, draft.text.split("\n").length);
  voice.firstElementChild.textContent = draft.captions[draft.as] ?? (draft.as || voice.dataset.self);
  form.classList.toggle("whispering", draft.to !== "");
}

function refuse(why) {
  refusal.textContent = why;
  refusal.hidden = !why;
}

async function showOptions(shown) {
  options.hidden = !shown;
  voice.setAttribute("aria-expanded", shown);
  if (!shown) return;
  const answer = await fetch(choices.dataset.source).catch(() => null);
  if (!answer?.ok) return refuse(phrases.unsent);
  choices.innerHTML = await answer.text();
  for (const field of choices.querySelectorAll("[name]")) {
    const value = draft[field.name];
    field.value = value;
    // A whisper to somebody who has left must be refused, and not be said aloud.
    if (field.value !== value) field.add(new Option(draft.captions[value], value, true, true));
  }
}

function submit(event) {
  event.preventDefault();
  if (!draft.text.trim()) return;
  send({ text: draft.text, as: draft.as || null, to: draft.to || null, battle: form.dataset.battle || null });
  change({ text: "" });
  refuse("");
  if (!draft.to) showOptions(false);
}

/** Unless something new has been typed meanwhile: then the outbox holds on to it. */
function takeBack(event) {
  const { draft: refused, why } = event.detail;
  refuse(why);
  if (draft.text) return;
  event.preventDefault();
  change({ text: refused.text, as: refused.as ?? "", to: refused.to ?? "" });
  if (draft.to || !options.hidden) showOptions(true);
}

function choose({ target: field }) {
  const caption = field.value && field.selectedOptions?.[0].text;
  if (caption) draft.captions[field.value] = caption;
  change({ [field.name]: field.options ? field.value : field.value.trim() });
}

function whisperBack({ target }) {
  const { replyTo, caption } = target.dataset;
  if (!replyTo) return;
  draft.captions[replyTo] = caption;
  change({ to: replyTo });
  showOptions(true);
  box.focus();
}

function onKey(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === COMPOSING) return;
  if (!event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (event.target === box) byId("send").click();
  else box.focus();
}

if (form) {
  form.addEventListener("submit", submit);
  form.addEventListener("refused", takeBack);
  form.addEventListener("keydown", onKey);
  box.addEventListener("input", () => change({ text: box.value }));
  choices.addEventListener("input", choose);
  document.getElementById("messages").addEventListener("click", whisperBack);
  voice.addEventListener("click", () => showOptions(options.hidden));
  // The box keeps the focus, so a phone's keyboard stays up.
  byId("send").addEventListener("mousedown", (event) => event.preventDefault());
  change({ text: box.value || draft.text });
  if (draft.to) showOptions(true);
}

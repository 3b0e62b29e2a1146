// Reloading a page by itself, and giving back what was being typed in it.

import { unfoldAround } from "./folds.js";
import { recall, remember } from "./storage.js";

const KEY = `typed ${location.pathname}`;
const FIELDS = "textarea, select:not([data-sends], [data-menu]), input:not([type=hidden], [type=file])";
// A fresh page would have no place for these.
const UNFINISHED = [
  "dialog[open], [data-figure][data-keep], .htmx-request",
  "[data-touched]", // an editor's form, which may have gained rows
  "[data-posted]", // the answer to a form, which a reload would send again
  '#saving:not([data-state="saved"]), #inspector input.field:focus',
].join();

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);

function drawnValueOf(field) {
  if (isTicked(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

/** Each field, by a name that it will still have when others have come or gone around it. */
function namedFields() {
  const fields = new Map();
  for (const field of document.querySelectorAll(FIELDS)) {
    const form = field.form?.getAttribute("action") ?? field.form?.getAttribute("hx-post");
    let name = [form, field.name || field.id, isTicked(field) && field.value].join(" ");
    while (fields.has(name)) name += "+";
    if (field.name || field.id) fields.set(name, field);
  }
  return fields;
}

/** False if that would lose something just now. */
export function reloadKeepingTyped() {
  const hasFile = [...document.querySelectorAll("[type=file]")].some(({ files }) => files.length);
  if (hasFile || document.querySelector(UNFINISHED)) return false;
  const typed = [...namedFields()]
    .filter(([, field]) => field.form && valueOf(field) !== drawnValueOf(field))
    .map(([name, field]) => ({ name, value: valueOf(field), focused: field === document.activeElement }));
  const kept = JSON.stringify(typed);
  remember("sessionStorage", KEY, kept);
  const writing = typed.some(({ value }) => typeof value === "string");
  if (writing && recall("sessionStorage", KEY) !== kept) return false;
  location.reload();
  return true;
}

const waiting = JSON.parse(recall("sessionStorage", KEY) ?? "[]");
remember("sessionStorage", KEY, "[]");

/** After the first frame, which would draw over it. */
export function retype() {
  if (!waiting.length) return;
  const fields = namedFields();
  for (const { name, value, focused } of waiting.splice(0)) {
    const field = fields.get(name);
    if (!field || valueOf(field) !== drawnValueOf(field)) continue;
    field[isTicked(field) ? "checked" : "value"] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    unfoldAround(field);
    if (focused) field.focus();
  }
}

// Typing over a unit's HP, EN or MP.

import { send } from "./sending.js";

const pane = document.querySelector('[data-pane="roster"]');

function giveUp(field) {
  delete field.dataset.keep;
  field.value = field.defaultValue;
}

function commit(field) {
  if (!("keep" in field.dataset)) return;
  const typed = field.value.trim();
  giveUp(field);
  // A wreck's "-30", left as it was, is not a change of −30.
  if (!typed || typed === field.defaultValue) return;
  send(field, { do: "set", units: [field.closest("tr").dataset.unit], [field.dataset.figure]: typed });
}

function listen(type, handle) {
  pane.addEventListener(type, (event) => event.target.matches("[data-figure]") && handle(event.target, event));
}

listen("focusin", (field) => field.select());
listen("input", (field) => (field.dataset.keep = ""));
listen("focusout", commit);
listen("keydown", (field, { key, isComposing }) => {
  if (key === "Escape") giveUp(field);
  if (key === "Escape" || (key === "Enter" && !isComposing)) field.blur();
});

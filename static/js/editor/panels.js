// The forms around the board. Each names its edit, and is sent when submitted, changed or typed in.

import { columns, onBoard, rows, viewport } from "../board/viewport.js";
import { tell } from "../notice.js";
import { edit, saved, uniqueKey, unsaved } from "./saving.js";
import { bringSelectionIntoView, select, selection, toggle } from "./selection.js";
import { takeUp } from "./tools.js";

const PAUSE_IN_TYPING_MS = 500;

const editor = document.getElementById("editor");
let typing = null; // what has been typed and not yet sent
let gesture = uniqueKey();

export function typingIn(element) {
  return element.matches("textarea, input.field");
}

function unitsOf(form) {
  return form ? new FormData(form).getAll("unit") : [];
}

function sendField(field) {
  const value = { checkbox: field.checked ? "on" : "", file: field.files?.[0] }[field.type] ?? field.value;
  const typed = "asTyped" in field.form.dataset;
  edit(field.form.dataset.edit, { [field.name]: value, unit: unitsOf(field.form), gesture: typed ? gesture : "" });
  if (field.type === "file") field.value = "";
}

function sendTyping() {
  if (!typing) return;
  clearTimeout(typing.timer);
  sendField(typing.field);
  typing = null;
}

/** The part of the map that is in view, where new units should appear. */
function view() {
  const box = viewport.getBoundingClientRect();
  const within = (point) => point.map((at, axis) => Math.round(Math.max(0, Math.min(at, [columns, rows][axis]))));
  const [[left, top], [right, bottom]] = [onBoard(box.left, box.top), onBoard(box.right, box.bottom)].map(within);
  return { view_left: left, view_top: top, view_right: right, view_bottom: bottom };
}

function unmark(form) {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function captionOf(name) {
  const caption = editor.querySelector(`label[for="${name}"]`)?.textContent;
  return caption ? `${caption}: ` : "";
}

/** Puts back what was typed, with its fault beside it. */
export function showRefusal({ body, errors }) {
  const form = editor.querySelector(`[data-edit="${body?.get("do")}"]`);
  if (form) unmark(form);
  const movedOn = form && String(unitsOf(form)) !== String(body.getAll("unit"));
  if (movedOn) return tell(Object.entries(errors).map(([name, cause]) => `${captionOf(name)}${cause}`).join(" "));
  for (const [name, cause] of Object.entries(errors)) {
    const field = editor.querySelector(`.field[name="${name}"], [name="${name}_file"]`);
    const entry = field?.closest(".entry");
    field?.setAttribute("aria-invalid", true);
    if (field && typingIn(field) && field !== document.activeElement) field.value = body.get(name) ?? "";
    entry?.append(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: cause }));
    if (!entry?.offsetParent) tell(cause);
  }
}

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.matches("[data-as-typed], [data-as-changed]")) return;
  unmark(form);
  if (form.id === "adding") takeUp("select");
  edit(form.dataset.edit, { ...Object.fromEntries(new FormData(form)), ...view() });
});

editor.addEventListener("change", ({ target }) => {
  if (target.dataset.toggle) return toggle(target.dataset.toggle);
  const { asks, side } = target.selectedOptions?.[0]?.dataset ?? {};
  if (side && target.form.new_side.value === "red") target.form.new_side.value = side;
  if (target.matches(".siding select")) target.closest(".siding").lastElementChild.hidden = !asks;
  if (asks) document.getElementById(asks).focus();
  else if (target.matches("[data-as-changed] *")) sendField(target);
});

editor.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-as-typed] *")) return;
  clearTimeout(typing?.timer);
  typing = { field: target, timer: setTimeout(sendTyping, PAUSE_IN_TYPING_MS) };
  unsaved();
});
editor.addEventListener("focusout", () => {
  sendTyping();
  gesture = uniqueKey();
});
addEventListener("beforeunload", sendTyping, { capture: true });

editor.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-do], [data-select], [data-open], [data-when-saved]");
  const { do: action, select: units, open } = control?.dataset ?? {};
  if (action) {
    edit(action, { unit: unitsOf(control.form) });
  } else if (units) {
    takeUp("select");
    select([...(event.shiftKey || event.ctrlKey || event.metaKey ? selection : []), ...JSON.parse(units)]);
    bringSelectionIntoView();
    viewport.focus({ preventScroll: true });
  } else if (open) {
    for (const tab of editor.querySelectorAll("[data-open]")) tab.setAttribute("aria-pressed", tab === control);
    for (const pane of editor.querySelectorAll("[data-pane]")) pane.hidden = pane.dataset.pane !== open;
  } else if (control) {
    event.preventDefault();
    sendTyping();
    await saved();
    location.assign(control.href);
  }
});

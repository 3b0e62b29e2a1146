// The forms around the editor's board.

import { columns, rows, toBoardPoint, viewport } from "../board/viewport.js";
import { uniqueKey } from "../requests.js";
import { showNotice } from "../ui.js";
import { edit, markUnsaved, whenSaved } from "./saving.js";
import { bringSelectionIntoView, select, selection, toggleSelected } from "./selection.js";
import { setTool } from "./tools.js";

/** The part of the map that is in view, where new units should appear. */
function visibleArea() {
  const box = viewport.getBoundingClientRect();
  const within = (point) => point.map((at, axis) => Math.round(Math.max(0, Math.min(at, [columns, rows][axis]))));
  const [[left, top], [right, bottom]] = [toBoardPoint(box.left, box.top), toBoardPoint(box.right, box.bottom)].map(within);
  return { view_left: left, view_top: top, view_right: right, view_bottom: bottom };
}

// Ignores the second click of a double click on a button that adds something, or moves what is under it.

const DOUBLE_CLICK_MS = 500;
const SAME_SPOT_PX = 24;

const editor = document.getElementById("editor");
let firstClick = null;

// Compares time and position, because iOS does not count taps in `detail`, and the first click may have put another
// control under the second.
function isSecondClick({ timeStamp, clientX, clientY }) {
  if (!firstClick || timeStamp - firstClick.timeStamp >= DOUBLE_CLICK_MS) return false;
  return Math.hypot(clientX - firstClick.clientX, clientY - firstClick.clientY) <= SAME_SPOT_PX;
}

editor.addEventListener("click", (event) => {
  if (isSecondClick(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    firstClick = event.target.closest("[data-adds]") ? event : null;
  }
}, { capture: true });
editor.addEventListener("input", () => (firstClick = null));

// Showing the errors of a refused edit.

export function isTextField(element) {
  return element.matches("textarea, input.field");
}

function unitsOf(form) {
  return form ? new FormData(form).getAll("unit") : [];
}

function clearErrors(form) {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function captionOf(name) {
  const caption = editor.querySelector(`label[for="${name}"]`)?.textContent;
  return caption ? `${caption}: ` : "";
}

/** Restores what was typed, and shows each error beside its field. */
export function showRefusal({ body, errors }) {
  const form = editor.querySelector(`[data-edit="${body?.get("do")}"]`);
  if (form) clearErrors(form);
  const selectionChanged = form && String(unitsOf(form)) !== String(body.getAll("unit"));
  if (selectionChanged) return showNotice(Object.entries(errors).map(([name, cause]) => `${captionOf(name)}${cause}`).join(" "));
  for (const [name, cause] of Object.entries(errors)) {
    const field = editor.querySelector(`.field[name="${name}"], [name="${name}_file"]`);
    const entry = field?.closest(".entry");
    field?.setAttribute("aria-invalid", true);
    if (field && isTextField(field) && field !== document.activeElement) field.value = body.get(name) ?? "";
    entry?.append(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: cause }));
    if (!entry?.offsetParent) showNotice(cause);
  }
}

// Sending edits. Each form names its edit, and is sent when it is submitted, changed or typed in.

const TYPING_PAUSE_MS = 500;

let typing = null; // what has been typed and not yet sent
let gesture = uniqueKey();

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

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.matches("[data-as-typed], [data-as-changed]")) return;
  clearErrors(form);
  if (form.querySelector("[data-adds]")) setTool("select");
  edit(form.dataset.edit, { ...Object.fromEntries(new FormData(form)), ...visibleArea() });
});

editor.addEventListener("change", ({ target }) => {
  if (target.dataset.toggle) return toggleSelected(target.dataset.toggle);
  const asks = target.selectedOptions?.[0]?.dataset.asks;
  if (target.matches(".siding select")) target.closest(".siding").lastElementChild.hidden = !asks;
  if (asks) document.getElementById(asks).focus();
  else if (target.matches("[data-as-changed] *")) sendField(target);
});

editor.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-as-typed] *")) return;
  clearTimeout(typing?.timer);
  typing = { field: target, timer: setTimeout(sendTyping, TYPING_PAUSE_MS) };
  markUnsaved();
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
    setTool("select");
    select([...(event.shiftKey || event.ctrlKey || event.metaKey ? selection : []), ...JSON.parse(units)]);
    bringSelectionIntoView();
    viewport.focus({ preventScroll: true });
  } else if (open) {
    for (const tab of editor.querySelectorAll("[data-open]")) tab.setAttribute("aria-pressed", tab === control);
    for (const pane of editor.querySelectorAll("[data-pane]")) pane.hidden = pane.dataset.pane !== open;
  } else if (control) {
    event.preventDefault();
    sendTyping();
    await whenSaved();
    location.assign(control.href);
  }
});

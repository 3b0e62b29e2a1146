// Marking the fields of an edit that was refused.

import { tell } from "../notice.js";

const editor = document.getElementById("editor");

export function typingIn(element) {
  return element.matches("textarea, input.field");
}

export function unitsOf(form) {
  return form ? new FormData(form).getAll("unit") : [];
}

export function unmark(form) {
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

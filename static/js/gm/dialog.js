// The dialog shows whichever form the server gives it, until that form is taken.

import { selectedUnits } from "./selection.js";

const dialog = document.getElementById("dialog");

export function openDialog(address, values) {
  htmx.ajax("GET", address, { source: dialog, target: dialog, values });
}

dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isForm = detail.xhr.getResponseHeader("content-type")?.startsWith("text/html");
  if (detail.xhr.status === 204) dialog.close();
  if (detail.xhr.status === 422 && isForm) Object.assign(detail, { shouldSwap: true, isError: false });
});
dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && dialog.close());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-dialog]");
  if (button) openDialog(button.dataset.dialog, { units: selectedUnits() });
});

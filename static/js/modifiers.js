// A row of modifiers is removed by making it blank.

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-clears-row]")?.closest("fieldset");
  if (!row) return;
  for (const control of row.querySelectorAll("input, select")) {
    if (control.type === "checkbox") control.checked = false;
    else control.value = "";
    control.removeAttribute("aria-invalid");
  }
  for (const fault of row.querySelectorAll(".error")) fault.remove();
  const selects = [...row.parentElement.querySelectorAll(".what select")];
  const blank = selects.find((select) => !select.value);
  blank.focus();
  blank.dispatchEvent(new Event("input", { bubbles: true }));
});

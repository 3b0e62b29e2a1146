// The report page: keeps the chosen options in the address, so that they survive a reload.

const form = document.getElementById("report-options");

form.elements.zone.value = -new Date().getTimezoneOffset();
form.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`));

// A report can be megabytes long, so the copy button gets its text only when it is clicked.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("#copy");
  if (button) button.dataset.copy = document.getElementById("source").value;
}, { capture: true });

// The report page: a change of wishes fetches the report again, and a reload keeps them.

const wishes = document.getElementById("wishes");

wishes.elements.zone.value = -new Date().getTimezoneOffset();
wishes.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(wishes))}`));

// A report can be megabytes long, so it is not written into the page a second time.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("#copy");
  if (button) button.dataset.copy = document.getElementById("source").value;
}, { capture: true });

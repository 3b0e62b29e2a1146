// The GM's list is long, so once it has been fetched a frame's rows keep it current.

const table = document.getElementById("table");
const pane = table.querySelector('[data-pane="roster"]');
let step = null; // that the list shows
let outrun = false; // A frame has come since it was asked for.

function shows(now) {
  // A redraw passes over a figure that is being typed.
  step = pane.querySelector("[data-figure][data-keep]") ? null : now;
  pane.toggleAttribute("data-current", step === Number(table.dataset.step));
}

/** `rows` are all that has changed in it since step `was`, or null if more has. */
export function updateRoster(rows, was) {
  const usable = rows !== null && step === was && !pane.matches(".htmx-request");
  if (usable) htmx.swap(pane, rows, { swapStyle: "none" });
  outrun = true;
  shows(usable ? Number(table.dataset.step) : null);
}

pane.addEventListener("htmx:beforeRequest", ({ target }) => target === pane && (outrun = false));
pane.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === pane) shows(outrun ? null : Number(pane.querySelector(".dashboard")?.dataset.step));
});

// Which pane is showing. One that the server draws on request is fetched only while it is.

const table = document.getElementById("table");
const tabs = table.querySelectorAll("[data-open]");
const taller = document.getElementById("taller");

export function openTab(name) {
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.open === name);
  for (const pane of table.querySelectorAll("[data-pane]")) pane.classList.toggle("open", pane.dataset.pane === name);
  refreshShownPanes();
}

const fetched = [...table.querySelectorAll(".pane[hx-get]")];
let shown = [];
// The first frame can come before htmx has started, while a later script is still on its way.
for (const pane of fetched) htmx.process(pane);

export function refreshShownPanes(apartFrom = []) {
  shown = fetched.filter((pane) => pane.offsetParent);
  for (const pane of shown) if (!apartFrom.includes(pane) && !("current" in pane.dataset)) htmx.trigger(pane, "refresh");
}

// On a wide screen the GM's units come and go with what the console holds.
document.addEventListener("console", () => refreshShownPanes(shown));
addEventListener("resize", () => refreshShownPanes(shown));

for (const tab of tabs) tab.addEventListener("click", () => openTab(tab.dataset.open));
taller.addEventListener("click", () => taller.setAttribute("aria-expanded", table.classList.toggle("tall")));

// A pane that a phone shows in a tab has a place of its own on a wide screen.
matchMedia("(min-width: 900px)").addEventListener("change", () => openTab("console"));

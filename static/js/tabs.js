// Which pane is showing. One that the server draws on request is fetched only while it is.

const table = document.getElementById("table");
const tabs = table.querySelectorAll("[data-open]");
const taller = document.getElementById("taller");

export function openTab(name) {
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.open === name);
  for (const pane of table.querySelectorAll("[data-pane]")) pane.classList.toggle("open", pane.dataset.pane === name);
  refreshOpenPane();
}

export function refreshOpenPane() {
  const pane = table.querySelector(".pane.open[hx-get]");
  if (pane) htmx.trigger(pane, "refresh");
}

for (const tab of tabs) tab.addEventListener("click", () => openTab(tab.dataset.open));
taller.addEventListener("click", () => taller.setAttribute("aria-expanded", table.classList.toggle("tall")));

// A pane that a phone shows in a tab has a place of its own on a wide screen.
matchMedia("(min-width: 900px)").addEventListener("change", () => openTab("console"));

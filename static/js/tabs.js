// Which pane is showing. The roster is fetched only while it is.

const table = document.getElementById("table");
const tabs = table.querySelectorAll("[data-open]");

export function openTab(name) {
  table.dataset.tab = name;
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.open === name);
  refreshRoster();
}

export function refreshRoster() {
  if (table.dataset.tab === "roster") htmx.trigger('[data-pane="roster"]', "refresh");
}

for (const tab of tabs) tab.addEventListener("click", () => openTab(tab.dataset.open));

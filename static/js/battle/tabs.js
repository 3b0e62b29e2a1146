// Switches between the battle page's panes, and keeps the visible ones up to date.

const table = document.getElementById("table");
const tabs = table.querySelectorAll("[data-open]");
const tallerButton = document.getElementById("taller");

export function openTab(name) {
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.open === name);
  for (const pane of table.querySelectorAll("[data-pane]")) pane.classList.toggle("open", pane.dataset.pane === name);
  refreshShownPanes();
}

const fetchedPanes = [...table.querySelectorAll(".pane[hx-get]")];
let shownPanes = [];
// The first frame can arrive before htmx has started, while a later script is still loading.
for (const pane of fetchedPanes) htmx.process(pane);

export function refreshShownPanes(except = []) {
  shownPanes = fetchedPanes.filter((pane) => pane.offsetParent);
  for (const pane of shownPanes) if (!except.includes(pane) && !("current" in pane.dataset)) htmx.trigger(pane, "refresh");
}

// On a wide screen, the console's content decides whether the GM's list of units is visible.
document.addEventListener("console", () => refreshShownPanes(shownPanes));
addEventListener("resize", () => refreshShownPanes(shownPanes));

for (const tab of tabs) tab.addEventListener("click", () => openTab(tab.dataset.open));
// A phone has no room for the tabs during a decision, so the header and the news also lead to the panes.
for (const shortcut of document.querySelectorAll("[data-shortcut]")) {
  shortcut.addEventListener("click", () => {
    const back = shortcut.id === "to-chat" && table.querySelector('.open[data-pane="chat"]');
    openTab(back ? "console" : shortcut.dataset.shortcut);
    shortcut.closest(".menu")?.removeAttribute("open");
  });
}
tallerButton.addEventListener("click", () => tallerButton.setAttribute("aria-expanded", table.classList.toggle("tall")));

// A pane that is a tab on a phone has its own place on a wide screen.
matchMedia("(min-width: 900px)").addEventListener("change", () => openTab("console"));

// The GM's list of units is long, so it is fetched once and then updated with the rows in each frame.

const roster = table.querySelector('[data-pane="roster"]');
let rosterStep = null; // the step that the list shows
let rosterPage = 1;
let frameSinceRequest = false; // whether a frame has arrived since the list was requested

function setRosterStep(step) {
  // A redraw skips a figure that is being typed, which leaves the list out of date.
  rosterStep = roster.querySelector("[data-figure][data-keep]") ? null : step;
  roster.toggleAttribute("data-current", rosterStep === Number(table.dataset.step));
}

function onThisPage(rows) {
  if (!roster.querySelector("[data-units-page]")) return rows;
  const parsed = Object.assign(document.createElement("template"), { innerHTML: rows });
  for (const row of parsed.content.querySelectorAll("tr")) if (!document.getElementById(row.id)) row.remove();
  return parsed.innerHTML;
}

/** `rows` is the HTML of the rows changed since `previousStep`, or null if more than rows has changed. */
export function updateRoster(rows, previousStep) {
  const usable = rows !== null && rosterStep === previousStep && !roster.matches(".htmx-request");
  if (usable) htmx.swap(roster, onThisPage(rows), { swapStyle: "none" });
  frameSinceRequest = true;
  setRosterStep(usable ? Number(table.dataset.step) : null);
}

roster.addEventListener("click", ({ target }) => {
  if (!target.dataset.unitsPage) return;
  rosterPage = Number(target.dataset.unitsPage);
  htmx.trigger(roster, "refresh");
});
roster.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target === roster && rosterPage > 1) detail.parameters.number = rosterPage;
});
roster.addEventListener("htmx:beforeRequest", ({ target }) => target === roster && (frameSinceRequest = false));
roster.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === roster) setRosterStep(frameSinceRequest ? null : Number(roster.querySelector(".dashboard")?.dataset.step));
});

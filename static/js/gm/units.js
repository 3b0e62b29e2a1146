// The GM's list of units: selecting them, acting on the selection, and editing their figures.

import { post, sendOverride } from "../battle/commands.js";

const pane = document.querySelector('[data-pane="roster"]');
const selected = new Set();
const rows = () => [...pane.querySelectorAll("tr[data-unit]")];
// From the whole list, since the rows are only those of one page.
const listed = (which) => JSON.parse(pane.querySelector(".dashboard")?.dataset[which] ?? "[]");

export function selectedUnits() {
  return listed("units").filter((unit) => selected.has(unit));
}

function showSelection() {
  for (const row of rows()) row.querySelector("[data-select]").checked = selected.has(row.dataset.unit);
  const { length } = selectedUnits();
  const [all, count] = ["select-all", "selected-count"].map((id) => document.getElementById(id));
  if (all) all.checked = length === listed("units").length;
  if (count) count.textContent = length;
}

export function selectOnly(units) {
  selected.clear();
  for (const unit of units) selected.add(unit);
  showSelection();
}

/** Leaving gives a wreck 1 HP, so wrecks leave only if nothing else is selected and the GM confirms it. */
function unitsToLeave() {
  const units = selectedUnits();
  const shotDown = listed("shotDown");
  const standing = units.filter((unit) => !shotDown.includes(unit));
  return standing.length || !confirm(document.getElementById("selection").dataset.revives) ? standing : units;
}

function runMenuChoice(menu) {
  const [option] = menu.selectedOptions;
  const { asks, question, posts } = option.dataset;
  menu.selectedIndex = 0;
  if (posts) return post(posts, { units: selectedUnits() });
  const answer = asks && prompt(question)?.trim();
  if (asks && !answer) return;
  const command = JSON.parse(option.value);
  const units = command.do === "leave" ? unitsToLeave() : selectedUnits();
  if (!units.length) return;
  sendOverride(menu, { ...command, units, ...(asks && { [asks]: answer }) });
  // Otherwise units that have left would be included in the next action on the selection.
  if (command.do === "leave") selectOnly([]);
}

pane.addEventListener("change", ({ target }) => {
  if (target.matches("[data-menu]")) return runMenuChoice(target);
  if (target.id === "select-all") return selectOnly(target.checked ? listed("units") : []);
  if (!target.matches("[data-select]")) return;
  selected[target.checked ? "add" : "delete"](target.closest("tr").dataset.unit);
  showSelection();
});

pane.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-selects]");
  if (button) selectOnly(JSON.parse(button.dataset.selects));
});

pane.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const figures = Object.fromEntries([...new FormData(form)].filter(([, typed]) => typed.trim()));
  if (!Object.keys(figures).length) return;
  sendOverride(form, { do: "set", units: selectedUnits(), ...figures });
  // Otherwise a second press would apply the same change again.
  for (const field of form.querySelectorAll("input")) field.value = "";
});

pane.addEventListener("reset", () => selectOnly([]));
pane.addEventListener("htmx:afterSwap", showSelection);

// Editing a unit's HP, EN or MP in place.

function cancelEdit(field) {
  delete field.dataset.keep;
  field.value = field.defaultValue;
}

function commitEdit(field) {
  if (!("keep" in field.dataset)) return;
  const typed = field.value.trim();
  cancelEdit(field);
  // A wreck's unchanged "-30" must not be sent as a change of −30.
  if (!typed || typed === field.defaultValue) return;
  sendOverride(field, { do: "set", units: [field.closest("tr").dataset.unit], [field.dataset.figure]: typed });
}

function onFigure(type, handle) {
  pane.addEventListener(type, (event) => event.target.matches("[data-figure]") && handle(event.target, event));
}

onFigure("focusin", (field) => field.select());
onFigure("input", (field) => (field.dataset.keep = ""));
onFigure("focusout", commitEdit);
onFigure("keydown", (field, { key, isComposing }) => {
  if (key === "Escape") cancelEdit(field);
  if (key === "Escape" || (key === "Enter" && !isComposing)) field.blur();
});

// Which units are ticked in the GM's list, and what is done to them.

import { post } from "../posting.js";
import { send } from "./sending.js";

const pane = document.querySelector('[data-pane="roster"]');
const selected = new Set();
const rows = () => [...pane.querySelectorAll("tr[data-unit]")];

export function selectedUnits() {
  return rows().map((row) => row.dataset.unit).filter((unit) => selected.has(unit));
}

function show() {
  for (const row of rows()) row.querySelector("[data-select]").checked = selected.has(row.dataset.unit);
  const { length } = selectedUnits();
  const [all, count] = ["select-all", "selected-count"].map((id) => document.getElementById(id));
  if (all) all.checked = length === rows().length;
  if (count) count.textContent = length;
}

export function selectOnly(units) {
  selected.clear();
  for (const unit of units) selected.add(unit);
  show();
}

function chooseFrom(menu) {
  const [option] = menu.selectedOptions;
  const { asks, question, posts } = option.dataset;
  menu.selectedIndex = 0;
  if (posts) return post(posts, { units: selectedUnits() });
  const answer = asks && prompt(question)?.trim();
  if (asks && !answer) return;
  const command = JSON.parse(option.value);
  send(menu, { ...command, units: selectedUnits(), ...(asks && { [asks]: answer }) });
  // Or those who have left would share in whatever is next done to a ticked unit.
  if (command.do === "leave") selectOnly([]);
}

pane.addEventListener("change", ({ target }) => {
  if (target.matches("[data-menu]")) return chooseFrom(target);
  if (target.id === "select-all") return selectOnly(target.checked ? rows().map((row) => row.dataset.unit) : []);
  if (!target.matches("[data-select]")) return;
  selected[target.checked ? "add" : "delete"](target.closest("tr").dataset.unit);
  show();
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
  send(form, { do: "set", units: selectedUnits(), ...figures });
  // Or a second press would add the same change again.
  for (const field of form.querySelectorAll("input")) field.value = "";
});

pane.addEventListener("reset", () => selectOnly([]));
pane.addEventListener("htmx:afterSwap", show);

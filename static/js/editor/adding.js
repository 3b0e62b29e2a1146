// The form that adds units. It is never redrawn, so that it keeps its choices for the next lot.

import { columns, onBoard, rows, viewport } from "../board/viewport.js";

const form = document.getElementById("adding");
const { count, new_machine: machine, new_pilot: pilot, new_side: side } = form.elements;

/** The part of the map that is in view, where new units should appear. */
export function partInView() {
  const box = viewport.getBoundingClientRect();
  const within = (point) => point.map((at, axis) => Math.round(Math.max(0, Math.min(at, [columns, rows][axis]))));
  const [[left, top], [right, bottom]] = [onBoard(box.left, box.top), onBoard(box.right, box.bottom)].map(within);
  return { view_left: left, view_top: top, view_right: right, view_bottom: bottom };
}

/** Offers any side that has been named since the page was opened. */
export function learnSides() {
  const known = [...side.options].map((option) => option.value);
  for (const { value, text } of document.querySelectorAll("#side option:enabled")) {
    if (!known.includes(value)) side.add(new Option(text, value), side.length - 1);
  }
}

// A seat is usually blue and a grunt red, and there is only one of anybody with a name.
pilot.addEventListener("change", () => {
  const usualSide = pilot.selectedOptions[0].dataset.side;
  if (!usualSide) count.value = 1;
  else if (["blue", "red"].includes(side.value)) side.value = usualSide;
});

// Seats and grunts each keep their own machine, so that the players do not get the last enemy's.
// One that was picked for this very lot stays.
let picked = false;
machine.addEventListener("change", () => (picked = true));
pilot.addEventListener("change", () => {
  const usualMachine = pilot.selectedOptions[0].dataset.machine;
  if (usualMachine && !picked) machine.value = usualMachine;
});
form.addEventListener("submit", () => {
  pilot.selectedOptions[0].dataset.machine = machine.value;
  picked = false;
});

// The form that adds units. It is never redrawn, so it keeps its choices for the next batch.

const addForm = document.getElementById("adding");
const { count, new_machine: machine, new_pilot: pilot, new_side: side } = addForm.elements;

/** Adds an option for each side that has been named since the page was opened. */
function addNewSides() {
  const known = [...side.options].map((option) => option.value);
  for (const { value, text } of document.querySelectorAll("#side option:enabled")) {
    if (!known.includes(value)) side.add(new Option(text, value), side.length - 1);
  }
}

// A seat defaults to blue and a grunt to red. A named pilot is added only once.
pilot.addEventListener("change", () => {
  const usualSide = pilot.selectedOptions[0].dataset.side;
  if (!usualSide) count.value = 1;
  else if (["blue", "red"].includes(side.value)) side.value = usualSide;
});

// Seats and grunts each remember their own machine, so that the players do not get the last enemy's. A machine that
// was picked for this batch stays.
let machinePicked = false;
machine.addEventListener("change", () => (machinePicked = true));
pilot.addEventListener("change", () => {
  const usualMachine = pilot.selectedOptions[0].dataset.machine;
  if (usualMachine && !machinePicked) machine.value = usualMachine;
});
addForm.addEventListener("submit", () => {
  pilot.selectedOptions[0].dataset.machine = machine.value;
  machinePicked = false;
});

document.addEventListener("drawn", addNewSides);

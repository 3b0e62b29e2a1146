// The editor of a battle's mission, whose draft reaches the battle only when it is applied.

import "./editor/drawing.js";
import { edit, isDraftChanged, whenSaved } from "./editor/saving.js";

const apply = document.getElementById("apply");

function warnIfNotApplied(event) {
  if (isDraftChanged()) event.preventDefault();
}

const stopWarning = () => removeEventListener("beforeunload", warnIfNotApplied);

apply.addEventListener("click", async () => {
  apply.disabled = true;
  edit("apply");
  const saved = await whenSaved();
  apply.disabled = false;
  if (!saved) return;
  stopWarning();
  location.assign(apply.dataset.then);
});
for (const id of ["cancel", "give-way"]) document.getElementById(id).addEventListener("click", stopWarning, { capture: true });
addEventListener("beforeunload", warnIfNotApplied);

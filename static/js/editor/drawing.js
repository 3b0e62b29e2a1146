// Draws what the server answers, and connects saving, the panels and the board. Others listen for "drawn".

import { columns, resize, rows, viewport } from "../board/viewport.js";
import "./keyboard.js";
import "./mission.js";
import { isTextField, showRefusal } from "./panels.js";
import "./pointer.js";
import { setHandlers } from "./saving.js";
import { showSelection } from "./selection.js";
import { showTool } from "./tools.js";

function fitStage(newColumns, newRows) {
  viewport.parentElement.style.setProperty("--shape", newRows / newColumns);
  resize(newColumns, newRows);
}

const beforeAttributeUpdated = (name, element) => !(name === "open" && "staysOpen" in element.dataset);

function draw({ html, size, selected }) {
  const regions = document.createElement("template");
  regions.innerHTML = html;
  const cursor = document.getElementById("cursor").getAttribute("transform") ?? "";
  for (const region of [...regions.content.children]) {
    const options = { ignoreActiveValue: isTextField(document.activeElement), callbacks: { beforeAttributeUpdated } };
    Idiomorph.morph(document.getElementById(region.id), region, options);
  }
  if (cursor) document.getElementById("cursor").setAttribute("transform", cursor);
  for (const box of document.querySelectorAll("#inspector [type=checkbox]")) box.indeterminate = "mixed" in box.dataset;
  if (size[0] !== columns || size[1] !== rows) fitStage(...size);
  showSelection(selected);
  showTool();
  document.dispatchEvent(new Event("drawn"));
}

setHandlers({ draw, refuse: showRefusal });
fitStage(columns, rows);
showTool();

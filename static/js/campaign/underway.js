// Gives a page with no socket of its own one that announces a new battle or an upgrade.

import { follow } from "../socket.js";

const { underway } = document.querySelector("[data-underway]").dataset;

/** Does not use htmx, which most of these pages do not load. */
export function showUnderway({ html }) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const id of ["underway", "new-battle"]) {
    const region = content.getElementById(id);
    if (region) document.getElementById(id)?.replaceChildren(...region.childNodes);
  }
}

if (!document.querySelector("[data-socket]")) follow(() => underway, showUnderway);

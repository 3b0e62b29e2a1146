// A page with no socket of its own still hears of a new battle, and of an upgrade.

import { follow } from "../socket.js";

const { underway } = document.querySelector("[data-underway]").dataset;

/** Without htmx, which most of these pages do not load. */
export function showUnderway({ html }) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const id of ["underway", "sequel"]) {
    const region = content.getElementById(id);
    if (region) document.getElementById(id)?.replaceChildren(...region.childNodes);
  }
}

if (!document.querySelector("[data-socket]")) follow(() => underway, showUnderway);

// "Since your last visit", by post. A step counts as seen once it has been on show in a tab that is looked at.

import { whenPlayed } from "../duel/queue.js";

const holder = document.getElementById("absence"); // A GM's preview has none.
let recorded = null;
let returning = false; // Until the server has said what was missed, no step counts as seen.

const byPost = () => document.querySelector("#console[data-by-post]") !== null;

function recordVisit() {
  const { step } = document.getElementById("table").dataset;
  if (returning || document.hidden || step === recorded || !byPost() || holder.querySelector("dialog")) return;
  recorded = step;
  const body = new URLSearchParams({ step });
  fetch(holder.dataset.address, { method: "POST", body, keepalive: true }).catch(() => (recorded = null));
}

async function showAbsence() {
  await whenPlayed(); // A mission's opening comes first.
  const dialog = holder.querySelector("dialog");
  if (!dialog) return recordVisit();
  dialog.addEventListener("close", () => {
    dialog.remove();
    recordVisit();
  });
  if (!dialog.open) dialog.showModal();
}

async function onReturn() {
  if (document.hidden || !(byPost() || returning)) return;
  returning = true;
  try {
    await htmx.ajax("GET", holder.dataset.address, { source: holder, target: holder, swap: "innerHTML" });
  } catch {
    // A phone may wake before its network does. The console is drawn again once the socket is back.
    return document.addEventListener("console", onReturn, { once: true });
  }
  returning = false;
  showAbsence();
}

export function followVisits() {
  if (!holder) return;
  document.addEventListener("console", recordVisit);
  document.addEventListener("visibilitychange", onReturn);
  addEventListener("online", onReturn);
  showAbsence();
}

// Keeps an opened line in sight, and repeats the newest result where a phone can see it.

const SHOWN_MS = 6000;

const log = document.getElementById("log");
const ticker = document.getElementById("ticker");
let hiding;

export function newestLine() {
  return log.lastElementChild;
}

/** Shows the rolls that have been added after `line`. */
export function tickSince(line) {
  const lines = [...log.children];
  const rolls = lines.slice(lines.indexOf(line) + 1).flatMap((each) => [...each.querySelectorAll("summary > span")]);
  if (!rolls.length) return;
  ticker.replaceChildren(...rolls.slice(-2).map((roll) => roll.cloneNode(true)));
  ticker.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (ticker.hidden = true), SHOWN_MS);
}

ticker.parentElement.addEventListener("pointerdown", () => (ticker.hidden = true));
log.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "start" }), { capture: true });

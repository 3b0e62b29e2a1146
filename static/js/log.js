// Follows the newest line unless it is being read, and repeats the newest result where a phone can see it.

const SHOWN_MS = 6000;

const log = document.getElementById("log");
const ticker = document.getElementById("ticker");
const canHover = matchMedia("(hover: hover)");
let hiding;
let scrolledBack = false;

export function newestLine() {
  return log.lastElementChild;
}

function isBeingRead() {
  const pane = log.closest(".pane");
  return pane.matches(".open, :has(:focus-visible)") || (canHover.matches && pane.matches(":hover"));
}

/** Shows what has been added after `line`. */
export function showNewsSince(line) {
  if (line === newestLine()) return;
  if (scrolledBack && !isBeingRead()) log.parentElement.scrollTop = 0;
  const lines = [...log.children];
  if (line && !lines.includes(line)) return void (ticker.hidden = true); // An undo has redrawn it all.
  const rolls = lines.slice(lines.indexOf(line) + 1).flatMap((each) => [...each.querySelectorAll("summary > span")]);
  if (!rolls.length) return;
  ticker.replaceChildren(...rolls.slice(-2).map((roll) => roll.cloneNode(true)));
  ticker.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (ticker.hidden = true), SHOWN_MS);
}

log.parentElement.addEventListener("scroll", ({ target }) => (scrolledBack = target.scrollTop < 0));
ticker.parentElement.addEventListener("pointerdown", () => (ticker.hidden = true));
log.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "start" }), { capture: true });

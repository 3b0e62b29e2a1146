// Keeps the log at its newest line unless it is being read, and repeats new lines in the ticker for phones.

const log = document.getElementById("log");
const ticker = document.getElementById("ticker");
const canHover = matchMedia("(hover: hover)");
let scrolledBack = false;

export function newestLine() {
  return log.lastElementChild;
}

function isBeingRead() {
  const pane = log.closest(".pane");
  return pane.matches(".open, :has(:focus-visible)") || (canHover.matches && pane.matches(":hover"));
}

/** Shows what has been added after `line`, which was the newest at `step`. */
export function showNewsSince(line, step) {
  if (line === newestLine()) return;
  if (scrolledBack && !isBeingRead()) log.parentElement.scrollTop = 0;
  // Compare steps, not elements, since an undo or an arrival redraws the whole log.
  const news = [...log.querySelectorAll("[data-news]")].filter((each) => Number(each.dataset.news) > step);
  if (!news.length) return;
  ticker.replaceChildren(...news.slice(-2).map((each) => each.querySelector("span").cloneNode(true)));
  ticker.hidden = false;
}

log.parentElement.addEventListener("scroll", ({ target }) => (scrolledBack = target.scrollTop < 0));
// The news stays until the next tap. On a timer, the board would change its size under a finger.
// Hiding it lays the whole page out again, so after a tap on the board it goes with the console's answer.
ticker.parentElement.addEventListener("click", () => {
  const read = ticker.lastElementChild;
  const hide = () => ticker.lastElementChild === read && ticker.toggleAttribute("hidden", true);
  if (document.querySelector(".pane.picking")) document.addEventListener("console", hide, { once: true });
  else hide();
});
log.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "start" }), { capture: true });

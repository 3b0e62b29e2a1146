// The console is drawn by the server. Each pick goes up with the plan so far, one at a time.

const PUSH_EXPECTED_MS = 1000;

const pane = document.querySelector('[data-pane="console"]');
const queue = [];
let busy = false;
let shown = whatIsShown();

export function pick(change) {
  queue.push(change);
  if (Object.keys(change).length) pane.classList.add("picking");
  sendNext();
}

export function refreshConsole() {
  // A request that has yet to leave will bring the news anyway.
  if (!queue.length) pick({});
}

async function sendNext() {
  if (busy || !queue.length) return;
  const change = queue.shift();
  const values = { plan: document.getElementById("plan").value, pick: JSON.stringify(change) };
  busy = true;
  pane.ariaBusy = "true";
  try {
    await htmx.ajax("GET", pane.dataset.source, { source: pane, target: "#console", swap: "morph", values });
    scrollToWhatIsNew();
    document.dispatchEvent(new Event("console"));
  } catch {
    queue.length = 0; // page.js has said why, and the socket refreshes us when it is back.
  }
  busy = false;
  if (queue.length) return sendNext();
  pane.classList.remove("picking");
  pane.ariaBusy = "false";
}

function whatIsShown() {
  const plan = JSON.parse(document.getElementById("plan").value);
  return { prompt: plan.token, sheet: plan.look, aim: String([plan.targets, plan.direction, plan.at]) };
}

function scrollToWhatIsNew() {
  const [was, now] = [shown, (shown = whatIsShown())];
  const body = document.getElementById("console-body");
  if (now.sheet !== was.sheet || (now.prompt !== was.prompt && !now.sheet)) {
    body.scrollTop = 0;
  } else if (now.aim !== was.aim) {
    const news = body.querySelector(".outlook") ?? body.querySelector(".arms");
    if (!news) return;
    const itsEnd = news.offsetTop + news.offsetHeight - body.clientHeight;
    body.scrollTop = Math.min(news.offsetTop, Math.max(body.scrollTop, itsEnd));
  }
}

pane.addEventListener("submit", (event) => {
  if (!pane.classList.contains("picking")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// A command that was taken comes back as a push. If it was refused, or none comes, ask.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.requestConfig?.parameters.commands || !detail.xhr.status) return;
  const key = detail.requestConfig.parameters.key;
  const unchanged = () => key === pane.querySelector("[name=key]")?.value;
  if (detail.successful) setTimeout(() => unchanged() && refreshConsole(), PUSH_EXPECTED_MS);
  else refreshConsole();
});

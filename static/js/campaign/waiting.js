// A visitor has no socket, so this page asks whether the GM has answered.

const PAUSE_MS = 1_000;

const { state } = document.querySelector("[data-state]").dataset;

async function ask() {
  const answer = await fetch(state).then((response) => response.json()).catch(() => ({}));
  if (answer.waiting === false) location.reload();
  else setTimeout(ask, PAUSE_MS);
}

ask();

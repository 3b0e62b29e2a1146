// Whether this browser plays battle scenes in full, short or not at all, and the loading of what plays them.

import { readStored, writeStored } from "../storage.js";

const choice = document.getElementById("scenes");
const phone = matchMedia("(max-width: 899px)");
let loading;
let player = null;

/** "full", "short" or "off". */
export function sceneLength() {
  return choice.value;
}

/** The function that plays a scene. Null until its art has come, so that a slow network holds nothing back. */
export function scenePlayer() {
  return sceneLength() === "off" || document.hidden || isTypingOnPhone() ? null : player;
}

/** A phone's scene would cover what is being written. */
function isTypingOnPhone() {
  const field = document.activeElement;
  return phone.matches && field.matches('textarea, input:is([type="text"], :not([type]))') && field.value !== "";
}

function load() {
  if (sceneLength() === "off") return;
  loading ??= import("./player.js")
    .then(async ({ loadArt, playDuel }) => {
      await loadArt();
      player = playDuel;
      choice.dataset.loaded = "";
    })
    .catch(() => (loading = null));
}

choice.value = readStored("localStorage", "scenes") ?? "full";
choice.addEventListener("change", () => {
  writeStored("localStorage", "scenes", choice.value);
  load();
});
addEventListener("load", load);
addEventListener("online", load);

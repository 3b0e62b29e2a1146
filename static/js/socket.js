// A page's one WebSocket. It detects a dead connection by the missing heartbeat, and always reconnects.

import { showClaims } from "./claims.js";
import { reloadKeepingInput, restoreInput } from "./reloading.js";

const SILENCE_MS = 25_000; // The server sends something every 10 seconds.
const LONGEST_RETRY_MS = 3_000;
const NEW_ROLE = 4001;
const SEAT_LOST = 4002;
const UPGRADED = 4003;
const VERSION = import.meta.url.split("/").at(-3); // static/VERSION/js/socket.js

const offline = document.getElementById("offline");
const upgraded = document.getElementById("upgraded");
// A live page reloads when the member's seat changes. Any other may hold unsaved work, or be making that change.
const live = document.querySelector("[data-socket]") !== null;

// The battle not to announce: it was under way when the page was rendered, or its announcement was closed.
let { known = "" } = document.body.dataset;
document.addEventListener("change", ({ target }) => {
  if (target.closest("#new-battle")) known = target.value;
});

function showBanner(banner) {
  for (const each of [offline, upgraded]) each.hidden = each !== banner;
}

/** Opens the socket. `address` is called for each attempt, so that it can include the cursor to catch up from. */
export function follow(address, onFrame, onChat) {
  let socket, timer;
  let failures = 0;
  let lastMessageAt = Date.now();

  function connect() {
    disconnect();
    const url = new URL(address(), location.href);
    url.protocol = location.protocol.replace("http", "ws");
    url.searchParams.set("version", VERSION);
    url.searchParams.set("known", known);
    socket = new WebSocket(url);
    socket.onmessage = ({ data }) => onMessage(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (live && [NEW_ROLE, SEAT_LOST].includes(code)) reload();
      else if (code === SEAT_LOST || (code === UPGRADED && reloadKeepingInput())) disconnect();
      else retry(code === UPGRADED ? upgraded : offline);
    };
    timer = setTimeout(retry, SILENCE_MS);
  }

  function disconnect() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function onMessage(frame) {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    failures = 0;
    lastMessageAt = Date.now();
    showBanner(null);
    if ("claims" in frame) showClaims(frame.claims);
    if ("chat" in frame) onChat(frame.chat);
    if ("html" in frame) onFrame(frame);
    restoreInput();
  }

  function reload() {
    disconnect();
    location.reload();
  }

  function retry(banner = offline) {
    disconnect();
    showBanner(banner);
    timer = setTimeout(connect, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
  }

  // A sleeping phone also stops its timers, so check the connection as soon as it wakes.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - lastMessageAt > SILENCE_MS / 2) connect();
  });
  addEventListener("online", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}

/** Each region in the HTML replaces the one that has its id. */
export function swapIn(html) {
  htmx.swap(document.body, html, { swapStyle: "none" });
  document.dispatchEvent(new Event("pushed"));
}

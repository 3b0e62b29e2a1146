// A page's one socket. It notices a silent death by the missing heartbeat, and never gives up.

import { reloadKeepingTyped, retype } from "./reloading.js";

const SILENCE_MS = 25_000; // The server speaks every 10 seconds.
const LONGEST_RETRY_MS = 3_000;
const DISMISSED = [4001, 4002]; // A new role, or a seat lost: the page must be drawn anew.
const UPGRADED = 4003;
const VERSION = import.meta.url.split("/").at(-3); // static/VERSION/js/socket.js

const banner = document.getElementById("offline");

/** `address` is asked for at each attempt, so that it can carry the cursor to catch up from. */
export function follow(address, onFrame, onChat) {
  let socket, timer;
  let failures = 0;
  let lastHeard = Date.now();

  function connect() {
    hangUp();
    const url = new URL(address(), location.href);
    url.protocol = location.protocol.replace("http", "ws");
    url.searchParams.set("version", VERSION);
    socket = new WebSocket(url);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (DISMISSED.includes(code)) redraw();
      else if (code !== UPGRADED || !reloadKeepingTyped()) retry();
      else hangUp();
    };
    timer = setTimeout(retry, SILENCE_MS);
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function hear(frame) {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    failures = 0;
    lastHeard = Date.now();
    banner.hidden = true;
    if ("claims" in frame) swapIn(frame.claims);
    if ("chat" in frame) onChat(frame.chat);
    if ("html" in frame) onFrame(frame);
    retype();
  }

  function redraw() {
    hangUp();
    location.reload();
  }

  function retry() {
    hangUp();
    banner.hidden = false;
    timer = setTimeout(connect, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
  }

  // A sleeping phone stops its timers too, so look again as soon as it wakes.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - lastHeard > SILENCE_MS / 2) connect();
  });
  addEventListener("online", connect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}

/** Each region in the HTML replaces the one that has its id. */
export function swapIn(html) {
  htmx.swap(document.body, html, { swapStyle: "none" });
  document.dispatchEvent(new Event("pushed"));
}

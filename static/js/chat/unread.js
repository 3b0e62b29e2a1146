// How many of the others' messages have come since the chat was last in sight, on any page.

import { recall, remember } from "../storage.js";
import { chat, cursor, messages } from "./messages.js";

const shelf = `read ${chat.dataset.member}`;
let lastRead = recall("localStorage", shelf) ?? cursor();
let inSight = false;

function recount() {
  if (inSight && !document.hidden) lastRead = cursor();
  remember("localStorage", shelf, lastRead);
  const all = messages();
  const since = all.slice(all.findIndex((message) => message.dataset.id === lastRead) + 1);
  const count = since.filter((message) => !message.matches(".mine")).length;
  for (const badge of document.querySelectorAll(".unread")) Object.assign(badge, { textContent: count, hidden: !count });
}

export function countUnread() {
  new IntersectionObserver((changes) => {
    inSight = changes.pop().isIntersecting;
    recount();
  }).observe(chat);
  chat.addEventListener("heard", recount);
  document.addEventListener("visibilitychange", recount);
}

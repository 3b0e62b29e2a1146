// A campaign's home.

import { cursor, hearChat } from "../chat/messages.js";
import { countUnread } from "../chat/unread.js";
import { follow, swapIn } from "../socket.js";

const { socket } = document.querySelector("[data-socket]").dataset;

countUnread();
follow(() => `${socket}?chat=${cursor()}`, (frame) => swapIn(frame.html), hearChat);

// A result that is still awaited is fetched again whenever the campaign has news.

import { follow } from "../socket.js";

const { socket } = document.querySelector("[data-socket]").dataset;

follow(() => socket, () => htmx.trigger("main", "news"));

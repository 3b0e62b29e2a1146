// A result that is still awaited is fetched again whenever the campaign has news.

import { follow } from "../socket.js";
import { showUnderway } from "./underway.js";

const { socket } = document.querySelector("[data-socket]").dataset;

follow(() => socket, (frame) => {
  showUnderway(frame);
  htmx.trigger("main", "news");
});

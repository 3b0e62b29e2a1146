// A page that is only read is fetched again whenever the campaign has news.

import { follow } from "../socket.js";
import { showUnderway } from "./underway.js";

const { socket } = document.querySelector("[data-socket]").dataset;

follow(() => socket, (frame) => {
  showUnderway(frame);
  // What came last may have been a form, which is left alone.
  const main = document.querySelector("main[data-socket]");
  if (main && frame.news) htmx.trigger(main, "news");
});

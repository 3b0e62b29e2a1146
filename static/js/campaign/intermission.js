// The intermission's pages, which follow the campaign's changes and buy with one tap.

import "./refetching.js";

const DOUBLE_TAP_MS = 500;
let lastTap = -Infinity;

// A quick server puts the next step under the finger before the second tap of a double tap lands.
document.addEventListener("submit", (event) => {
  if (event.timeStamp - lastTap < DOUBLE_TAP_MS) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event.timeStamp;
  }
}, { capture: true });

// What banners and dialogue share: an element that lies over the board for a while.

/** Strings among the children become text. */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Resolves when the overlay has gone: after its time, at a tap on it or Escape, or once `signal` aborts. */
export function showOverlay(overlay, seconds, signal) {
  if (signal?.aborted) return Promise.resolve();
  overlay.style.setProperty("--stay", `${seconds}s`);
  document.querySelector(".stage").append(overlay);
  return new Promise((resolve) => {
    const timer = setTimeout(close, seconds * 1000);
    const closeOnEscape = ({ key }) => key === "Escape" && close();

    function close() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", close);
      document.removeEventListener("keydown", closeOnEscape);
      overlay.remove();
      resolve();
    }

    overlay.addEventListener("click", close);
    signal?.addEventListener("abort", close);
    document.addEventListener("keydown", closeOnEscape);
  });
}

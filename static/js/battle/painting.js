// Puts work off until what has just been drawn is on the screen.

/** A hidden tab never paints, but must still learn that the table is waiting for it. */
export function afterPainting(callback) {
  if (document.hidden) callback();
  else requestAnimationFrame(() => setTimeout(callback));
}

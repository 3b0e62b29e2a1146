// A redraw leaves alone whatever is marked as the reader's own: a figure half typed, a fold opened.

Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, fresh) =>
  !(shown instanceof Element && "keep" in shown.dataset && shown.id === fresh.id);

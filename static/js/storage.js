// Some in-app browsers refuse storage altogether. What is kept here is only ever a convenience.

export function recall(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, value);
  } catch {
    // It then lasts for this visit.
  }
}

// Takes away what Chromium 107 or iOS 15.4 lacks, as phones' in-app browsers may.
for (const [owner, ...names] of [
  [AbortSignal, "any", "timeout"],
  [Array, "fromAsync"],
  [Array.prototype, "toReversed", "toSorted", "toSpliced", "with"],
  [Document.prototype, "startViewTransition"],
  [HTMLElement.prototype, "hidePopover", "showPopover", "togglePopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [HTMLInputElement.prototype, "showPicker"],
  [HTMLSelectElement.prototype, "showPicker"],
  [Iterator.prototype, "filter", "find", "forEach", "map", "some", "toArray"],
  [Map, "groupBy"],
  [Object, "groupBy"],
  [Promise, "try", "withResolvers"],
  [Set.prototype, "difference", "intersection", "isSubsetOf", "union"],
  [URL, "canParse", "parse"],
  [window, "requestIdleCallback"],
]) {
  for (const name of names) delete owner[name];
}

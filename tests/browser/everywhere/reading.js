// Reads the page as it is, with every fold opened for the while.
async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const folds = all("details:not([open], .menu)");
  for (const fold of folds) fold.open = true;
  await Promise.allSettled(document.getAnimations().filter(isBrief).map((each) => each.finished));

  if (!window.axe) loadAxe();
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const faults = violations.map(({ id, impact, nodes }) => `${impact} ${id} at ${nodes[0].target} (${nodes.length}): ${nodes[0].failureSummary}`);
  if (isSecureContext) faults.push("is a secure context");
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("scrolls sideways");
  const downloads = all("a[download]").length;
  if (downloads && !all("textarea[readonly], pre").length) faults.push("offers a download, and no text to copy");
  for (const fold of folds) fold.open = false;
  return { faults, addresses: addresses(), texts: texts() };

  function isBrief(animation) {
    return animation.effect.getComputedTiming().endTime < 1000;
  }

  function addresses() {
    const named = ["href", "src", "action", "formaction", "hx-get", "hx-post"];
    const isAddress = ({ name, value }) => named.includes(name) || (name.startsWith("data-") && /^(\/\w+\/|http)/.test(value));
    const values = all("*").flatMap((each) => [...each.attributes].filter(isAddress).map(({ value }) => value));
    return [...new Set(values.map((value) => new URL(value, location.href).href))];
  }

  function texts() {
    const worded = all("*").filter((each) => !each.closest("[lang=en], code, kbd, pre, textarea, noscript"));
    const own = (each) => [...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data.trim());
    const labels = (each) => ["aria-label", "title", "placeholder", "alt", "label"].map((name) => each.getAttribute(name));
    const typed = all("input:not([lang=en])").filter(({ type }) => type === "text").map(({ value }) => value);
    return [...new Set([...worded.flatMap(own), ...worded.flatMap(labels), ...typed].filter(Boolean))];
  }
}

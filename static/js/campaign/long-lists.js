// A <select> with `data-choices` may come with only its chosen option. It gets the rest when it is used.

function fill({ target }) {
  const choices = target.matches?.("select[data-choices]") && document.getElementById(target.dataset.choices);
  if (!choices) return;
  const present = new Set([...target.options].map((option) => option.value));
  const missing = [...choices.options].filter((option) => !present.has(option.value));
  target.append(...missing.map((option) => option.cloneNode(true)));
}

for (const type of ["pointerdown", "focusin", "keydown"]) document.addEventListener(type, fill);

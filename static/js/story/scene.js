// Plays an episode's scenes a line at a time. A tap on the scene, or on Next, goes on.

function play(scene) {
  const lines = [...scene.querySelectorAll(".dialogue")];
  const controls = scene.querySelector("[data-controls]");
  let shown = 0;

  function show(index) {
    shown = index;
    const finished = index >= lines.length;
    lines.forEach((line, each) => line.classList.toggle("spoken", each === index));
    scene.classList.toggle("playing", !finished);
    controls.hidden = finished;
    controls.querySelector("[data-count]").textContent = `${index + 1} / ${lines.length}`;
  }

  scene.addEventListener("click", ({ target }) => {
    if (shown >= lines.length) return;
    const skipping = target.closest("[data-all]");
    show(skipping ? lines.length : shown + 1);
    if (shown < lines.length) return;
    // The scene unfolds, and its buttons go. Keep the reader at the line that they were reading.
    scene.tabIndex = -1;
    scene.focus({ preventScroll: true });
    if (!skipping) lines.at(-1).scrollIntoView({ block: "start" });
  });
  if (lines.length > 1) show(0);
}

document.querySelectorAll("[data-scene]").forEach(play);

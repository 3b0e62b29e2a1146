// Plays an episode's scenes a line at a time. A tap on the scene, or on Next, goes on.

const reached = new WeakMap(); // each scene's line; past the last, the whole scene is shown

function draw(scene) {
  const lines = scene.querySelectorAll(".dialogue");
  const index = reached.get(scene) ?? 0;
  const playing = lines.length > 1 && index < lines.length;
  lines.forEach((line, each) => line.classList.toggle("spoken", each === index));
  scene.classList.toggle("playing", playing);
  scene.querySelector("[data-controls]").hidden = !playing;
  scene.querySelector("[data-count]").textContent = `${index + 1} / ${lines.length}`;
}

function drawAll() {
  document.querySelectorAll("[data-scene]").forEach(draw);
}

document.addEventListener("click", ({ target }) => {
  const scene = target.closest("[data-scene].playing");
  if (!scene) return;
  const skipping = target.closest("[data-all]");
  reached.set(scene, skipping ? Infinity : (reached.get(scene) ?? 0) + 1);
  draw(scene);
  if (scene.matches(".playing")) return;
  // The scene has unfolded, and its buttons have gone. Keep the reader where they were.
  scene.focus({ preventScroll: true });
  if (!skipping) scene.querySelector(".dialogue:last-child").scrollIntoView({ block: "start" });
});

// A result's page is fetched again when the campaign changes.
document.addEventListener("htmx:afterSwap", drawAll);
drawAll();

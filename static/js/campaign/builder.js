// The steppers move at once, within the limits that the server last gave. It works out the rest.

const form = document.getElementById("builder");

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const score = document.getElementById(button.getAttribute("aria-controls"));
  if (button.dataset.step === "up") score.stepUp();
  else score.stepDown();
  score.dispatchEvent(new Event("input", { bubbles: true }));
});

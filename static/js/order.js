// The turn order scrolls sideways, and keeps the acting group in sight.

const order = () => document.querySelector("#order ol");

export function showActingGroup() {
  const [strip, acting] = [order(), order().querySelector(".acting")];
  if (acting && !strip.matches(":focus-within")) strip.scrollLeft = acting.offsetLeft - 40;
}

document.querySelector("header").addEventListener("wheel", (event) => {
  if (order().contains(event.target)) order().scrollLeft += event.deltaY;
}, { passive: true });

// Draws a pilot's portrait: the same element as `face` in templates/parts/faces.html.

const FACES = new URL("../../art/faces.svg", import.meta.url);
// A share link has its own address for uploads. A member's is beside static/VERSION.
export const PICTURES = document.querySelector("[data-pictures]")?.dataset.pictures ?? new URL("../../../../pictures/", import.meta.url);

export function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** `mood` is calm, shout or hurt. A drawn face looks right unless it is mirrored; an upload is shown as it is. */
export function drawPortrait({ face, picture }, { mood = "calm", mirrored = false } = {}) {
  const portrait = svgElement("svg", { class: "face", viewBox: "4 2 96 96", "aria-hidden": true });
  portrait.classList.toggle("mirrored", mirrored);
  portrait.classList.toggle("uploaded", Boolean(picture));
  portrait.append(
    picture
      ? svgElement("image", { href: PICTURES + picture, x: 4, y: 2, width: 96, height: 96, preserveAspectRatio: "xMidYMin slice" })
      : svgElement("use", { href: `${FACES}#${face}-${mood}` }),
  );
  return portrait;
}

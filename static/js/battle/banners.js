// Shows a banner for a round, a wave, an objective or an ending. app/views/banners.py makes its data.

import { element, showOverlay } from "./overlay.js";
import { drawPortrait } from "./portrait.js";
import { playSound } from "./sound.js";

const SECONDS = { round: 1.3, objective: 1.8, wave: 1.8, warning: 2, victory: 5, defeat: 4, draw: 3.5 };
const ENDINGS = ["victory", "defeat", "draw"];
const FLECKS = 28;

export const isEnding = ({ banner }) => ENDINGS.includes(banner);

/** The title, with a round's number set apart. */
function heading(banner, title) {
  const parts = banner === "round" ? title.split(/(\d+)/) : [title];
  const made = element("b", "banner-title", ...parts.map((part, index) => (index % 2 ? element("em", "", part) : part)));
  made.classList.toggle("long", title.length > 12);
  return made;
}

/** Confetti for a victory, and ash for a defeat. */
function flecks() {
  const pieces = Array.from({ length: FLECKS }, () => {
    const piece = element("i", "");
    for (const name of ["--across", "--lag", "--drift"]) piece.style.setProperty(name, Math.random());
    return piece;
  });
  return element("div", "banner-flecks", ...pieces);
}

function team(banner, portraits) {
  const mood = banner === "defeat" ? "hurt" : "calm";
  return element("div", "banner-team", ...portraits.map((portrait) => drawPortrait(portrait, { mood })));
}

/** Plays the banner's sound too. Resolves when it has gone. `short` halves the time of any but an ending. */
export function showBanner({ banner, title, subtitle, livery = 0, portraits = [] }, { signal, short = false } = {}) {
  const ending = isEnding({ banner });
  const band = element("div", "banner-band", heading(banner, title));
  if (subtitle) band.append(element("p", "", subtitle));
  const overlay = element("div", `banner banner-${banner} livery-${livery}`, band);
  if (ending) overlay.classList.add("banner-ending");
  if (portraits.length) overlay.prepend(flecks(), team(banner, portraits));
  overlay.setAttribute("aria-hidden", true); // The log reads the same news aloud.
  if (!signal?.aborted) playSound(banner);
  return showOverlay(overlay, SECONDS[banner] / (short && !ending ? 2 : 1), signal);
}

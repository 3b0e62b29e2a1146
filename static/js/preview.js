// A GM who views the battle as a player asks for every part of it as that player.

const member = document.getElementById("previewing")?.dataset.member;

export function previewed(address) {
  return member ? `${address}${address.includes("?") ? "&" : "?"}as=${member}` : address;
}

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = previewed(detail.path)));

// While a GM views the battle as a player, every request names that player.

const previewMember = document.getElementById("previewing")?.dataset.member;

export function withPreviewMember(address) {
  return previewMember ? `${address}${address.includes("?") ? "&" : "?"}as=${previewMember}` : address;
}

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = withPreviewMember(detail.path)));

// One line at the top of the page, for a refusal or a confirmation.

const notice = document.getElementById("notice");
let hiding;

export const phrases = notice.dataset;

export function tell(text, seconds = 5) {
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (notice.hidden = true), seconds * 1000);
}

// Sending one of the GM's overrides.
import { post } from "../posting.js";

/** `control` sits inside whatever names the address. */
export function send(control, command) {
  post(control.closest("[data-sends]").dataset.sends, { commands: JSON.stringify({ commands: [command] }) });
}

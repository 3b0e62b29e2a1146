// The GM's overrides go up one at a time, in the order that they were made.

let sending = Promise.resolve();

export function post(address, values) {
  sending = sending.then(() => htmx.ajax("POST", address, { swap: "none", values })).catch(() => {});
  return sending;
}

/** `control` sits inside whatever names the address. */
export function send(control, command) {
  return post(control.closest("[data-sends]").dataset.sends, { commands: JSON.stringify({ commands: [command] }) });
}

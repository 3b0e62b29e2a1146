// Choices and overrides go up one at a time, in the order that they were made.
let sending = Promise.resolve();

export function post(address, values) {
  sending = sending.then(() => htmx.ajax("POST", address, { swap: "none", values })).catch(() => {});
}

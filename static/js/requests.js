// Requests that a script makes for itself, without htmx.

/** Gives up after `patienceMs`. With htmx's header, a refusal comes as one sentence rather than as a page. */
export function request(address, patienceMs, options = {}) {
  const giveUp = new AbortController(); // iOS 15 has no AbortSignal.timeout.
  setTimeout(() => giveUp.abort(), patienceMs);
  return fetch(address, { ...options, headers: { "HX-Request": "true" }, signal: giveUp.signal });
}

/** By which the server knows a request that it has already had. `randomUUID` does not exist on plain HTTP. */
export function uniqueKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

// Calls the API, as the person signed in to the pages or with a token.

const PATIENCE_MS = 10_000;

/** The server answered with a problem document. Any other error means that it may not have heard. */
export class Problem extends Error {
  constructor(document) {
    super(document.detail);
    Object.assign(this, document);
  }
}

/** Over plain HTTP a browser has no `crypto.randomUUID`. */
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function get(path, { token } = {}) {
  return call(path, { headers: credentials(token) });
}

/** Keep the key and send it again to retry: the act is then done once. */
export function post(path, body = {}, { token, key = newKey() } = {}) {
  const headers = { ...credentials(token), "Content-Type": "application/json", "Idempotency-Key": key };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) });
}

async function call(path, options) {
  const response = await fetch(`/api/v1/${path}`, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.ok) return response.json();
  if (response.status < 500 && response.headers.get("Content-Type") === "application/problem+json") {
    throw new Problem(await response.json());
  }
  throw new Error(`The server answered ${response.status}.`);
}

function credentials(token) {
  if (token) return { Authorization: `Bearer ${token}` };
  return { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
}

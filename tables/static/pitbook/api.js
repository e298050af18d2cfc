// Calls the API, as the person signed in to the pages or with a token.

import { prose } from "./wording.js";

const PATIENCE_MS = 10_000;
const OUT_OF_REACH = "The server cannot be reached. Check the connection, and try again.";
const TOO_SLOW = "The server took too long to answer. Try again in a moment.";
const UNREADABLE = "The server's answer did not arrive whole. Check the connection, and try again.";

/**
 * The server answered with a problem document. Any other error means that it may not have heard.
 * Its `message` is for people, and its `detail` is as the server wrote it.
 */
export class Problem extends Error {
  constructor(document) {
    const [first] = document.errors ?? [];
    super(prose(first ? `${first.label}: ${first.detail}` : document.detail));
    Object.assign(this, document);
  }
}

/** Over plain HTTP a browser has no `crypto.randomUUID`. */
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function get(path, { token } = {}) {
  return (await call(path, { headers: credentials(token) })).answer;
}

/** The answer with its ETag, or null if `tag` still holds. */
export async function getIfChanged(path, { token, tag }) {
  const headers = { ...credentials(token), ...(tag && { "If-None-Match": tag }) };
  const { answer, response } = await call(path, { headers });
  return response.status === 304 ? null : { answer, tag: response.headers.get("ETag") };
}

/** Keep the key and send it again to retry: the act is then done once. */
export async function post(path, body, options) {
  return (await postWhole(path, body, options)).answer;
}

/** As `post`, but it gives the `response` beside the `answer`. */
export function postWhole(path, body = {}, { token, key = newKey() } = {}) {
  const headers = { ...credentials(token), "Content-Type": "application/json", "Idempotency-Key": key };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** A browser's own words for a failure ("Failed to fetch") tell no one what to do, so they stay in the `cause`. */
async function call(path, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const failing = (words) => (cause) => {
    throw new Error(signal.aborted ? TOO_SLOW : words, { cause });
  };
  const response = await fetch(`/api/v1/${path}`, { ...options, signal }).catch(failing(OUT_OF_REACH));
  if (response.status === 304) return { response };
  const isProblem = response.status < 500 && response.headers.get("Content-Type") === "application/problem+json";
  if (!response.ok && !isProblem) {
    throw new Error(`The server could not answer (error ${response.status}). Try again in a moment.`);
  }
  const answer = await response.json().catch(failing(UNREADABLE));
  if (isProblem) throw new Problem(answer);
  return { answer, response };
}

function credentials(token) {
  if (token) return { Authorization: `Bearer ${token}` };
  return { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
}

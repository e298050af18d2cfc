// Keeps a page up to date by fetching it again. A page that is not `live` refreshes only its bar,
// and any one part that names a `data-source`, until a request that this person made is answered.
// One that names its `data-changes` is sent only the parts that differ from those that it has.

import { morph } from "./morph.js";

const PAUSE_MS = 900;
const BUSY_PAUSE_MS = 200;
const PATIENCE_MS = 8000;
const MOST_DIGESTS = 900; // that a header has room for
const BUSY = "Pitbook-Busy";

const bar = document.getElementById("bar");
const main = document.getElementById("main");
const title = document.title;
let asked = 0;
let shown = 0;
let isBehindAnAnswer = false;
let barDigest = "--------";
let formSentAt = -Infinity;

const isLive = () => main.classList.contains("live");
/** A form that leaves the page may renew the session. A poll with the old one would seem to be signed out. */
const isLeaving = () => performance.now() - formSentAt < PATIENCE_MS;

export function keepLive() {
  setTimeout(poll, PAUSE_MS);
  document.addEventListener("visibilitychange", () => document.hidden || !isLive() || refresh());
  addEventListener("submit", ({ target, defaultPrevented, timeStamp }) => {
    if (!defaultPrevented && target.getAttribute("method") === "post") formSentAt = timeStamp;
  });
}

async function poll() {
  const part = main.querySelector("[data-source]");
  const changes = main.querySelector("[data-changes]");
  let isPutOff = false;
  if (changes && !document.hidden) isPutOff = (await loadChanges(changes.dataset)) === BUSY;
  else if (isLive() ? !document.hidden : isBehindAnAnswer) await refresh();
  else if (part) await load(part.dataset.source, part.id);
  else if (bar.dataset.source) await load(bar.dataset.source);
  if (isPutOff) setTimeout(poll, BUSY_PAUSE_MS);
  else setTimeout(poll, isLive() || part ? PAUSE_MS : 2 * PAUSE_MS);
}

export function refresh() {
  return load(location.href, main.id);
}

/** Takes the bar from a page, and the element with this id, unless a later answer came first. True if it did. */
async function load(source, id) {
  if (isLeaving()) return;
  const turn = ++asked;
  const offline = document.getElementById("offline");
  try {
    const response = await fetch(source, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (isLeaving()) return;
    if (fresh.getElementById("bar")?.dataset.user !== bar.dataset.user) return loadAfresh();
    if (turn < shown) return;
    if (id) shown = turn;
    isBehindAnAnswer = id !== main.id && (isBehindAnAnswer || hasNewAnswer(fresh));
    show(fresh, ["clock", "waiting", "answers", id]);
    offline.hidden = true;
    return true;
  } catch {
    offline.hidden = false;
  }
}

/** Gives `BUSY` if the server was drawing for another page, and so could not say what has changed. */
async function loadChanges({ changes, layout }) {
  if (isLeaving()) return;
  const turn = ++asked;
  const offline = document.getElementById("offline");
  const parts = Array.from(main.querySelectorAll("[data-drawn]"), ({ dataset }) => dataset.drawn);
  const headers = { "Pitbook-Drawn": [layout, barDigest, ...parts].slice(0, MOST_DIGESTS).join("") };
  try {
    const response = await fetch(changes + location.search, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.redirected || !response.ok) return refresh(); // signed out, or in as someone else
    offline.hidden = true;
    if (response.headers.has(BUSY)) return BUSY;
    if (response.status === 204) return;
    const fresh = await response.json();
    if (fresh.layout !== layout) return refresh();
    if (turn > shown) fresh.parts.forEach(showPart);
    if (fresh.bar !== barDigest && (await load(bar.dataset.source))) barDigest = fresh.bar;
  } catch {
    offline.hidden = false;
  }
}

function showPart(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  morph(document.getElementById(fresh.id), fresh);
}

/** Not a reload, which would post again the form that this page answered. */
function loadAfresh() {
  location.replace(location.pathname + location.search);
}

function hasNewAnswer(fresh) {
  return Array.from(fresh.querySelectorAll("#answers > p")).some(({ id }) => !document.getElementById(id));
}

function show(fresh, ids) {
  for (const id of ids) {
    if (document.getElementById(id)) morph(document.getElementById(id), fresh.getElementById(id));
  }
  const token = "meta[name=csrf-token]";
  document.querySelector(token).content = fresh.querySelector(token).content;
  const waiting = document.getElementById("waiting")?.textContent;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

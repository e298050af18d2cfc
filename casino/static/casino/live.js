// Keeps a page up to date by fetching it again. A page that is not `live` refreshes only its bar,
// and any one part that names a `data-source`, until a request that this person made is answered.

import { morph } from "./morph.js";

const PAUSE_MS = 900;
const PATIENCE_MS = 8000;

const bar = document.getElementById("bar");
const main = document.getElementById("main");
const title = document.title;
let asked = 0;
let shown = 0;
let isBehindAnAnswer = false;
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
  if (isLive() ? !document.hidden : isBehindAnAnswer) await refresh();
  else if (part) await load(part.dataset.source, part.id);
  else if (bar.dataset.source) await load(bar.dataset.source);
  setTimeout(poll, isLive() || part ? PAUSE_MS : 2 * PAUSE_MS);
}

export function refresh() {
  return load(location.href, main.id);
}

/** Takes the bar from a page, and the element with this id, unless a later answer came first. */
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
  } catch {
    offline.hidden = false;
  }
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

// Keeps a page up to date by fetching it again. A page that is not `live` refreshes only its bar.

import { morph } from "./morph.js";

const PAUSE_MS = 900;
const PATIENCE_MS = 8000;

const bar = document.getElementById("bar");
const main = document.getElementById("main");
const title = document.title;
let asked = 0;
let shown = 0;

const isLive = () => main.classList.contains("live");

export function keepLive() {
  if (isLive() || bar.dataset.source) setTimeout(poll, PAUSE_MS);
  document.addEventListener("visibilitychange", () => document.hidden || !isLive() || refresh());
}

async function poll() {
  await refresh(isLive() && !document.hidden);
  setTimeout(poll, isLive() ? PAUSE_MS : 2 * PAUSE_MS);
}

/** Fetches the whole page, or only the bar, and shows it unless a later answer came first. */
export async function refresh(whole = true) {
  const source = whole ? location.href : bar.dataset.source;
  if (!source) return;
  const turn = ++asked;
  const offline = document.getElementById("offline");
  try {
    const response = await fetch(source, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (fresh.getElementById("bar")?.dataset.user !== bar.dataset.user) return location.reload();
    if (turn < shown) return;
    if (whole) shown = turn;
    show(fresh, whole ? ["clock", "waiting", "main"] : ["clock", "waiting"]);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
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

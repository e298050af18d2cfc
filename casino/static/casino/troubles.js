// Keeps the banner of troubles up to date, on the dashboard and in Set-up.

import { morph } from "./morph.js";

const PAUSE_MS = 5000;
const PATIENCE_MS = 8000;

const banner = document.getElementById("troubles");

async function poll() {
  if (!document.hidden) await load().catch(() => {}); // the banner stays as it was
  setTimeout(poll, PAUSE_MS);
}

async function load() {
  const response = await fetch(banner.dataset.banner, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(banner.id);
  if (fresh) morph(banner, fresh);
}

setTimeout(poll, PAUSE_MS);

// Serves the page and its files from the device when the server is out of reach. It never touches the API.

const PATIENCE_MS = 4000;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname === "/tablet" || pathname.startsWith("/static/")) event.respondWith(freshOrKept(event.request));
});

async function freshOrKept(request) {
  const kept = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetch(request);
  // Once the page itself has come from the device, its files do too, without a wait for each.
  if (request.mode !== "navigate" && self.cutOff) return kept;
  const fresh = await fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  self.cutOff = !fresh || fresh.status >= 500;
  return self.cutOff ? kept : fresh;
}

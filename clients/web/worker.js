// The service worker. It answers from the copy that features/seats/offline.later.js keeps of the page, and never writes to it.
import "./features/sending/push-worker.js";

// How long the server has to send the HTML before the copy opens. A reload waits longer, since it may be for an upgrade.
const PATIENCE_MS = 400;
const RELOAD_PATIENCE_MS = 4_000;

const { registration, clients, skipWaiting } = /** @type {any} */ (self);

/** @param {Request} request */
async function html(request) {
  const fresh = fetch(request);
  const copy = await caches.match(registration.scope).catch(() => undefined);
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, request.cache === "default" ? PATIENCE_MS : RELOAD_PATIENCE_MS, copy));
  // A proxy or a tunnel answers 5xx for a server that is down.
  return Promise.race([late, fresh.then((response) => (response.status >= 500 ? copy : response), () => copy)]);
}

/** @param {Request} request */
const hashedFile = async (request) => (await caches.match(request).catch(() => undefined)) ?? fetch(request);

addEventListener("install", () => skipWaiting.call(self));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const path = request.url.slice(registration.scope.length);
  if (request.mode === "navigate" && /^(index\.html)?([?#]|$)/.test(path)) event.respondWith(html(request));
  else if (/^assets\/|^api\/(texts|games)\?/.test(path)) event.respondWith(hashedFile(request));
});

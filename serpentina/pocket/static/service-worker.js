// Serves the current release from the cache that `releases.js` fills. The cache entry `kept/current`
// lists that release's files, so an update replaces this entry and needs no new service worker.

const worker = /** @type {any} */ (self);
const { scope } = worker.registration;

/** @param {Request} request */
async function answer(request) {
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length) || "index.html";
  const cache = await caches.open(scope);
  const release = await (await cache.match(`${scope}kept/current`))?.json();
  const file = release?.files[path];
  return (file && (await cache.match(`${scope}kept/${file.hash}`))) || fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const isDownload = request.cache === "no-store" && request.mode !== "navigate";
  if (request.url.startsWith(scope) && !isDownload) event.respondWith(answer(request));
});

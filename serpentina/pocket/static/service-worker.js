// Serves the current release from what `releases.js` has kept. It knows of no release itself, so a
// new one is a change of one entry, and an old worker serves it as well.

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

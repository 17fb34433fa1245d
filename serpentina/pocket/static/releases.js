// Caches whole releases for the service worker. Files are kept under their hashes, so an interrupted
// download goes on where it stopped, and a new release brings only what has changed.

import { pause } from "../../screens/static/scripts/host.js";
import { free, inSite } from "./calls.js";

/** @typedef {{ id: string, files: Record<string, { hash: string, bytes: number }> }} Release */

const RETRY_MS = 2000;
const STALLED_MS = 20000;
const AT_ONCE = 4;
/** Some web servers send the wrong media type for these. @type {Record<string, string>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };

/** @param {string} name */
const keyOf = (name) => inSite(`kept/${name}`);

export class Releases {
  /** Rejects where the browser has no service workers or cache, as on plain HTTP. */
  static async open() {
    const { serviceWorker } = navigator;
    const registered = serviceWorker.register(inSite("service-worker.js"));
    if (serviceWorker.controller) registered.catch(() => {});
    else {
      await registered;
      const controlled = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
      (await serviceWorker.ready).active?.postMessage("claim");
      if (!serviceWorker.controller) await controlled;
    }
    return new Releases(await caches.open(inSite("")));
  }

  /** @param {Cache} cache */
  constructor(cache) {
    this.cache = cache;
  }

  /** Nothing, if a file is missing. @param {"current" | "next"} name @returns {Promise<Release | undefined>} */
  async cached(name) {
    const release = await (await this.cache.match(keyOf(name)))?.json();
    return release && !(await this.#missing(release)).length ? release : undefined;
  }

  /** Saving as current deletes all other files. @param {"current" | "next"} name @param {Release} release */
  async saveAs(name, release) {
    await this.cache.put(keyOf(name), new Response(JSON.stringify(release)));
    if (name === "next") return;
    const needed = new Set(["current", ...Object.values(release.files).map(({ hash }) => hash)].map(keyOf));
    for (const { url } of await this.cache.keys()) if (!needed.has(url)) await this.cache.delete(url);
  }

  /**
   * Tries until it has the site's release. Rejects only if that cannot be stored.
   * @param {(share: number | null) => void} show
   */
  async downloadWithRetries(show) {
    for (;;) {
      try {
        return await this.download(show);
      } catch (error) {
        if (!(error instanceof Interruption)) throw error;
        show(null);
        await pause(RETRY_MS);
      }
    }
  }

  /** @param {(share: number) => void} show @returns {Promise<Release>} */
  async download(show = () => {}) {
    /** @type {Release} */
    const release = await fetched("release.json", () => {})
      .then(async ({ content }) => JSON.parse(await content.text()))
      .catch(interrupted);
    const missing = await this.#missing(release);
    const total = Object.values(release.files).reduce((sum, { bytes }) => sum + bytes, 0);
    let left = missing.reduce((sum, path) => sum + release.files[path].bytes, 0);
    const fetchSome = async () => {
      for (let path = missing.pop(); path; path = missing.pop()) {
        await this.#cacheFile(path, release.files[path].hash, (bytes) => {
          left -= bytes;
          show(1 - left / total);
        });
      }
    };
    const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchSome));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    return release;
  }

  /** @param {Release} release */
  async #missing({ files }) {
    const here = new Set((await this.cache.keys()).map(({ url }) => url));
    return Object.keys(files).filter((path) => !here.has(keyOf(files[path].hash)));
  }

  /** @param {string} path @param {string} hash @param {(bytes: number) => void} onBytes */
  async #cacheFile(path, hash, onBytes) {
    const { content, type } = await fetched(path, onBytes).catch(interrupted);
    const bytes = new Uint8Array(await content.arrayBuffer());
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    free(bytes);
    // The site may be changing to another release, or a captive portal may have answered.
    if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) interrupted();
    const headers = { "Content-Type": TYPES[String(path.split(".").pop())] ?? type };
    await this.cache.put(keyOf(hash), new Response(content, { headers }));
  }
}

class Interruption extends Error {}

/** @returns {never} */
function interrupted() {
  throw new Interruption();
}

/**
 * From the network, bypassing the service worker and the HTTP cache.
 * @param {string} path @param {(bytes: number) => void} onBytes
 */
async function fetched(path, onBytes) {
  const request = new AbortController();
  let watch = setTimeout(() => request.abort(), STALLED_MS);
  try {
    const response = await fetch(inSite(path), { cache: "no-store", signal: request.signal });
    if (!response.ok || !response.body) interrupted();
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      onBytes(piece.value.length);
      clearTimeout(watch);
      watch = setTimeout(() => request.abort(), STALLED_MS);
    }
    const content = new Blob(pieces);
    pieces.forEach(free);
    return { content, type: response.headers.get("Content-Type") ?? "" };
  } finally {
    clearTimeout(watch);
  }
}

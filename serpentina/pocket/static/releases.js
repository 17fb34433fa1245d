// Caches whole releases for the service worker. Files are kept under their hashes, so an interrupted
// download goes on where it stopped, and a new release brings only what has changed.

import { pause } from "../../screens/static/scripts/host.js";
import { free } from "../../screens/static/scripts/memory.js";
import { inSite } from "./calls.js";

/** @typedef {{ id: string, files: Record<string, { hash: string, bytes: number }> }} Release */

const LIST = "release.json";
const TRIES = 3;
const RETRY_MS = 2000;
const STALLED_MS = 20000;
const AT_ONCE = 4;
/** Some web servers send the wrong media type for these. @type {Record<string, string>} */
const TYPES = { html: "text/html", js: "text/javascript", wasm: "application/wasm" };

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
   * Fetches the site's release. A file that the site refuses or has changed is given up after a few tries,
   * and named as `broken`. Rejects if the files cannot be stored, or with no connection unless `onOffline` is given.
   * @param {(share: number) => void} [onProgress] @param {() => void} [onOffline]
   * @returns {Promise<{ release?: Release, broken: string[] }>}
   */
  async download(onProgress = () => {}, onOffline = undefined) {
    for (let tries = 1; ; await pause(RETRY_MS)) {
      // The list is read anew each time, since the site may be changing to another release.
      const { release, failures } = await this.#attempt(onProgress);
      if (!failures.length) return { release, broken: [] };
      const other = failures.find((error) => !(error instanceof BadFile));
      if (other && !(other instanceof Interruption && onOffline)) throw other;
      if (other) onOffline?.();
      else if (tries++ === TRIES) return { release, broken: failures.map(({ message }) => message) };
    }
  }

  /** @param {(share: number) => void} onProgress @returns {Promise<{ release?: Release, failures: any[] }>} */
  async #attempt(onProgress) {
    /** @type {Release} */
    let release;
    try {
      release = JSON.parse(await (await fetched(LIST, () => {})).content.text());
    } catch (error) {
      return { failures: [error instanceof SyntaxError ? new BadFile(LIST) : error] };
    }
    const missing = await this.#missing(release);
    const total = Object.values(release.files).reduce((sum, { bytes }) => sum + bytes, 0);
    let left = missing.reduce((sum, path) => sum + release.files[path].bytes, 0);
    /** @type {unknown[]} */
    const failures = [];
    const onBytes = (/** @type {number} */ bytes) => {
      left -= bytes;
      onProgress(1 - left / total);
    };
    const fetchSome = async () => {
      for (let path = missing.pop(); path && failures.every((one) => one instanceof BadFile); path = missing.pop()) {
        await this.#cacheFile(path, release.files[path].hash, onBytes).catch((error) => failures.push(error));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
    return { release, failures };
  }

  /** @param {Release} release */
  async #missing({ files }) {
    const here = new Set((await this.cache.keys()).map(({ url }) => url));
    return Object.keys(files).filter((path) => !here.has(keyOf(files[path].hash)));
  }

  /** @param {string} path @param {string} hash @param {(bytes: number) => void} onBytes */
  async #cacheFile(path, hash, onBytes) {
    const source = path.endsWith(".html") ? `${path}.bin` : path; // A copy that no host takes for a page.
    const { content, type } = await fetched(source, onBytes);
    const bytes = new Uint8Array(await content.arrayBuffer());
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    free(bytes);
    if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) throw new BadFile(source);
    const headers = { "Content-Type": TYPES[String(path.split(".").pop())] ?? type };
    await this.cache.put(keyOf(hash), new Response(content, { headers }));
  }
}

class Interruption extends Error {}

/** Its message is the file's path. */
class BadFile extends Error {}

/**
 * From the network, bypassing the service worker and the HTTP cache.
 * @param {string} path @param {(bytes: number) => void} onBytes
 */
async function fetched(path, onBytes) {
  const request = new AbortController();
  let watch = setTimeout(() => request.abort(), STALLED_MS);
  try {
    const response = await fetch(inSite(path), { cache: "no-store", signal: request.signal }).catch(async (error) => {
      // To a page, a file that an ad blocker holds back looks like a lost connection.
      if (path === LIST || request.signal.aborted) throw error;
      await fetched(LIST, () => {});
    });
    if (!response?.ok || !response.body) throw new BadFile(path);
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
  } catch (error) {
    throw error instanceof BadFile ? error : new Interruption();
  } finally {
    clearTimeout(watch);
  }
}

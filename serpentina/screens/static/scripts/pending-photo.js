// The photos that have not yet arrived, kept in the browser so that they survive their tab.

import { OWN_NAME } from "./local-storage.js";

/**
 * As bytes, since a private window in WebKit stores no Blob. The first release kept only `file`.
 * @typedef {{ message?: import("./host.js").Message, bytes: ArrayBuffer, file?: Blob }} PendingPhoto
 */

const STORE = "photos";

/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * Requests run in the order in which they are made. Without storage they resolve to nothing.
 * @param {(store: IDBObjectStore, input: any) => IDBRequest} ask @param {Promise<unknown>} [input]
 */
function request(ask, input) {
  const run = (/** @type {unknown} */ given) =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open(OWN_NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      opening.onerror = reject;
      opening.onsuccess = () => resolve(opening.result);
    }).then(
      (database) =>
        new Promise((resolve, reject) => {
          const work = database.transaction(STORE, "readwrite");
          const asked = ask(work.objectStore(STORE), given);
          work.oncomplete = () => resolve(asked.result);
          work.onabort = reject;
          database.close();
        }),
    );
  lastRequest = lastRequest
    .then(() => input)
    .then(run)
    .catch(() => undefined);
  return lastRequest;
}

export const pendingPhotos = {
  keys: async () => /** @type {string[]} */ ((await request((store) => store.getAllKeys())) ?? []),
  /** @param {string} key */
  get: (key) => /** @type {Promise<PendingPhoto | undefined>} */ (request((store) => store.get(key))),
  /** @param {string} key @param {Promise<PendingPhoto>} photo */
  put: (key, photo) => request((store, read) => store.put(read, key), photo),
  /** Resolves when every request so far has ended. */
  settled: () => lastRequest,
  /** @param {string} key */
  drop: (key) => request((store) => store.delete(key)),
};

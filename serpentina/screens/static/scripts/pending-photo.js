// The photo that has not yet arrived, kept in the browser so that it survives a reload.

import { OWN_NAME } from "./local-storage.js";

/**
 * As bytes, since a private window in WebKit stores no Blob. The first release kept `file` instead.
 * @typedef {{ message: import("./host.js").Message, bytes: ArrayBuffer, file?: Blob }} PendingPhoto
 */

const STORE = "photos";
const KEY = "latest";

/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * Requests run in the order in which they are made. Without storage they resolve to nothing.
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
function request(ask) {
  const run = () =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open(OWN_NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      opening.onerror = reject;
      opening.onsuccess = () => resolve(opening.result);
    }).then(
      (database) =>
        new Promise((resolve, reject) => {
          const work = database.transaction(STORE, "readwrite");
          const asked = ask(work.objectStore(STORE));
          work.oncomplete = () => resolve(asked.result);
          work.onabort = reject;
          database.close();
        }),
    );
  lastRequest = lastRequest.then(run).catch(() => undefined);
  return lastRequest;
}

export const pendingPhoto = {
  get: () => /** @type {Promise<PendingPhoto | undefined>} */ (request((store) => store.get(KEY))),
  /** @param {PendingPhoto} photo */
  put: (photo) => request((store) => store.put(photo, KEY)),
  /** Resolves when every request so far has ended. */
  settled: () => lastRequest,
  drop: () => request((store) => store.delete(KEY)),
};

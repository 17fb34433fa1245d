// The browser's storage. One origin may hold several copies of the app, each under its own path.

const folder = new URL(".", location.href).pathname;
export const OWN_NAME = folder === "/" ? "serpentina" : `serpentina${folder}`;

/**
 * A browser may refuse its storage, or have it full.
 * @template Result @param {(storage: Storage) => Result} use
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

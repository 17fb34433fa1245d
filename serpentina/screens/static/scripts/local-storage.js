// The browser's storage. One origin may hold several copies of the app, each under its own path.

const folder = new URL(".", location.href).pathname;
export const OWN_NAME = folder === "/" ? "serpentina" : `serpentina${folder}`;

/**
 * A browser may refuse its storage, or have it full.
 * @template Result @param {(storage: Storage) => Result} use
 * @param {"localStorage" | "sessionStorage"} kind
 */
export function withStorage(use, kind = "localStorage") {
  try {
    return use(globalThis[kind]);
  } catch {
    return undefined;
  }
}

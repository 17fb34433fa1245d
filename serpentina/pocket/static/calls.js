// Remote procedure calls over postMessage, and helpers that the page and its workers share.

/** @typedef {{ postMessage(data: unknown, transfer?: any): void, onmessage: any }} Port */

/** @param {Port} port @param {Record<string, (...given: any[]) => unknown>} functions */
export function answerCalls(port, functions) {
  port.onmessage = async (/** @type {MessageEvent} */ { data: { id, name, given } }) => {
    try {
      port.postMessage({ id, result: await functions[name](...given) });
    } catch (error) {
      port.postMessage({ id, error: String(error) });
    }
  };
}

/** @param {Port} port @returns {(name: string, given?: unknown[], transfer?: Transferable[]) => Promise<any>} */
export function callsTo(port) {
  /** @type {Map<number, { resolve: (result: unknown) => void, reject: (error: Error) => void }>} */
  const waiting = new Map();
  let lastId = 0;
  port.onmessage = (/** @type {MessageEvent} */ { data: { id, result, error } }) => {
    if (error) waiting.get(id)?.reject(new Error(error));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  return (name, given = [], transfer = []) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      port.postMessage({ id: lastId, name, given }, transfer);
    });
}

/** @param {string} path From the top of the site. */
export const inSite = (path) => new URL(`../../${path}`, import.meta.url).href;

/** @param {string} path */
export async function responseOf(path, method = "GET") {
  const response = await fetch(inSite(path), { method });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response;
}

/** @param {string} path */
export const bytesOf = async (path) => (await responseOf(path)).arrayBuffer();

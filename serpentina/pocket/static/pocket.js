// The `Host` that sends the screens' taps and uploads to the Python worker instead of a server.

import { pause } from "../../screens/static/scripts/host.js";
import { HAS_FRAMES } from "../../screens/static/scripts/pictures.js";

/** @import { Exchange, Frame, Host, Message, Screen } from "../../screens/static/scripts/host.js" */

const WAIT_MS = 250;
const HEADER_BYTES = 128_000;
const PHOTO_LINK = /href="api\/(photos\/\w+\.jpg)"/g;

/** @param {string} html */
export const withoutPhotos = (html) => html.replace(PHOTO_LINK, "");

/** @implements {Host} */
export class Pocket {
  pollMs = 15000; // Rarely: other tabs announce their changes, so only the clock needs polling.
  keepAfterMs = 0; // It is read in this tab, which may close.
  /** The object URL of each photo on screen, by its path. @type {Map<string, string>} */
  #photos = new Map();
  #found = 0;

  /**
   * @param {import("./engine.js").Engine} engine @param {import("./installing.js").Installation} installation
   * @param {(screen: Screen) => void} onScreen @param {() => void} onChange
   */
  constructor(engine, installation, onScreen, onChange) {
    this.engine = engine;
    this.ready = engine.ready;
    this.installation = installation;
    this.onScreen = onScreen;
    this.onChange = onChange;
  }

  /** @param {string} path @returns {Promise<File>} */
  download(path) {
    return this.engine.call("download", [path]);
  }

  /** @param {Exchange} request @param {AbortSignal} signal */
  async exchange(request, signal) {
    const screen = await this.engine.call("exchange", [request], signal);
    if (request.taps.length) this.onChange();
    return this.#forPage(screen);
  }

  /** @param {AbortSignal} signal @param {(step: string, share: number) => Promise<void>} onWait */
  async prepare(signal, onWait) {
    const started = this.engine.startNetworks().then(() => true);
    while (!signal.aborted && !(await Promise.race([started, pause(WAIT_MS)]))) {
      const { share } = this.installation;
      await onWait(share === undefined ? "waiting" : "downloading", share ?? 0);
    }
  }

  /**
   * @param {"photo" | "backup"} kind @param {Message} message @param {Blob} file
   * @param {AbortSignal} signal @param {(bytes: number) => void} onProgress
   */
  async upload(kind, message, file, signal, onProgress) {
    onProgress(file.size);
    const screen = await this.engine.call(kind, [message, file, kind === "photo" && (await sizeOf(file))], signal);
    this.onChange();
    return kind === "photo" ? this.#forPage(screen) : undefined;
  }

  /** @param {Frame} frame @param {HTMLVideoElement} video @param {AbortSignal} signal */
  async see(frame, video, signal) {
    const picture = HAS_FRAMES ? new VideoFrame(video) : await createImageBitmap(video);
    const sight = await this.engine.call("frame", [frame, picture], signal).finally(() => picture.close());
    if (sight.found !== this.#found) this.onChange();
    this.#found = sight.found;
    return sight;
  }

  /** @param {Screen} screen */
  async #forPage(screen) {
    this.onScreen(screen);
    return { ...screen, html: screen.html && (await this.#withPhotos(screen.html)) };
  }

  /** @param {string} html */
  async #withPhotos(html) {
    const wanted = new Set([...html.matchAll(PHOTO_LINK)].map(([, path]) => path));
    for (const [path, url] of this.#photos) {
      if (wanted.delete(path)) continue;
      URL.revokeObjectURL(url);
      this.#photos.delete(path);
    }
    for (const path of wanted) {
      const file = await this.download(path);
      if (file) this.#photos.set(path, URL.createObjectURL(file));
    }
    return html.replace(PHOTO_LINK, (_, path) => (this.#photos.has(path) ? `href="${this.#photos.get(path)}"` : ""));
  }
}

/** An image that is not shown is not decoded, so this is safe for any size. @param {Blob} file */
async function sizeOf(file) {
  // The browser's cache keeps what an image has loaded, so the first bytes are tried first.
  const size = await sizeInHeader(file.slice(0, HEADER_BYTES, file.type));
  return size.width ? size : sizeInHeader(file);
}

/** @param {Blob} file */
async function sizeInHeader(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  const size = { width: image.naturalWidth, height: image.naturalHeight };
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  return size;
}

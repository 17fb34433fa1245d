// Gives the camera's frames to the host, and draws what it sees. Only one frame is ever on its way,
// so on a slow link frames are dropped and never queued.

import { Camera, cameraAccess } from "./camera.js";
import { HostError, newMessage, pause } from "./host.js";
import { OWN_NAME, withStorage } from "./local-storage.js";
import { morphChildren } from "./morph.js";
import { encoded } from "./pictures.js";

/** @import { Host, Sight } from "./host.js" */
/** @typedef {"held" | "propped"} Mode */

const RETRY_MS = 1000;
const NO_PICTURE_MS = 50;
const TIMEOUT_MS = 8000;
const MARGIN_MS = 5; // So that a timer that fires early does not make the host skip the frame.
const BUZZ_MS = 60;
const PROPPED_KEY = `${OWN_NAME}.propped`;

export class Live {
  /** @type {Mode | undefined} */
  mode;
  #camera = new Camera();
  #closed = new AbortController();
  #html = "";
  /** Ends a rest between frames, so that the board follows a tap at once. */
  wake = () => {};

  /**
   * @param {HTMLElement} root @param {Host} host
   * @param {{ version: () => object, onFound: () => Promise<void>, onChange: () => void,
   *   onFailure: () => void }} page
   */
  constructor(root, host, page) {
    this.root = root;
    this.host = host;
    this.page = page;
  }

  get isReady() {
    return this.root.dataset.access === "ready";
  }

  get #video() {
    return /** @type {HTMLVideoElement | null} */ (this.root.querySelector(".camera video"));
  }

  /** A phone may reload a page that it has had to put aside, as for a call. It then watches on. */
  async start() {
    this.root.dataset.access = await cameraAccess();
    if (this.isReady && withStorage((storage) => storage[PROPPED_KEY], "sessionStorage")) this.open("propped");
  }

  /** @param {Mode} mode */
  async open(mode) {
    this.#closed.abort();
    this.#closed = new AbortController();
    const { signal } = this.#closed;
    this.#setMode(mode);
    try {
      await this.#run(mode, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.close();
      if (/** @type {Error} */ (error).name === "NotAllowedError") this.root.dataset.access = "denied";
      this.page.onFailure();
    }
  }

  close() {
    this.#closed.abort();
    this.#camera.close();
    if (this.#video) this.#video.srcObject = null;
    this.#setMode(undefined);
  }

  flip() {
    this.#camera.flip();
    this.open("propped");
  }

  toggleTorch() {
    this.#camera.light(this.root.toggleAttribute("data-torch-on")).catch(() => {});
  }

  /** Nothing, until the first frame has come. */
  async photo() {
    const video = this.#video;
    return video?.videoWidth ? encoded(video, video.videoWidth, video.videoHeight) : null;
  }

  /** @param {Mode | undefined} mode */
  #setMode(mode) {
    this.mode = mode;
    this.root.dataset.camera = mode ?? "";
    this.root.dataset.cameraTrouble = "starting";
    for (const name of ["data-torch", "data-torch-on", "data-picture"]) this.root.removeAttribute(name);
    withStorage((storage) => storage.setItem(PROPPED_KEY, mode === "propped" ? "yes" : ""), "sessionStorage");
    this.#draw("");
    this.page.onChange();
  }

  /** @param {Mode} mode @param {AbortSignal} closed */
  async #run(mode, closed) {
    const isPropped = mode === "propped";
    const facing = isPropped ? this.#camera.proppedFacing : "environment";
    // A table in the viewfinder belongs to the deal of the moment when that was opened.
    const opened = newMessage(this.page.version());
    let stream = await this.#camera.open(facing);
    for (let found = 0; stream && !closed.aborted; ) {
      if (this.#camera.hasEnded && !document.hidden) stream = await this.#camera.open(facing).catch(() => stream);
      const video = this.#playing(stream);
      if (!video) {
        await pause(this.#camera.isRunning && !document.hidden ? NO_PICTURE_MS : RETRY_MS);
        continue;
      }
      const woken = new Promise((resolve) => {
        this.wake = () => resolve(null);
      });
      const began = performance.now();
      const version = isPropped ? this.page.version() : opened.version;
      const sight = await this.#send({ camera: opened.id, time: began / 1000, is_propped: isPropped, version }, video);
      if (closed.aborted) return;
      if (sight) this.#draw(sight.html);
      if (sight?.found && !isPropped) return this.#freeze(video, closed);
      if (sight && sight.found !== found) this.page.onFound();
      found = sight?.found ?? found;
      await Promise.race([woken, pause(sight ? began + 1000 * sight.gap + MARGIN_MS - performance.now() : RETRY_MS)]);
    }
  }

  /** The video, if it has a current frame. A call or a locked screen stops it. @param {MediaStream} [stream] */
  #playing(stream) {
    const video = this.#video;
    if (!this.#camera.isRunning) this.root.dataset.cameraTrouble = "interrupted";
    if (!video || !stream || !this.#camera.isRunning || document.hidden) return null;
    if (video.srcObject !== stream) video.srcObject = stream;
    if (video.paused) video.play().catch(() => {});
    this.root.toggleAttribute("data-torch", this.#camera.hasTorch);
    return video.readyState >= video.HAVE_CURRENT_DATA ? video : null;
  }

  /** @param {import("./host.js").Frame} frame @param {HTMLVideoElement} video @returns {Promise<Sight | undefined>} */
  async #send(frame, video) {
    try {
      const sight = await this.host.see(frame, video, AbortSignal.timeout(TIMEOUT_MS));
      this.root.dataset.cameraTrouble = "";
      return sight;
    } catch (error) {
      this.root.dataset.cameraTrouble = HostError.of(error).kind === "unstored" ? "unstored" : "offline";
      return undefined;
    }
  }

  /** @param {HTMLVideoElement} video @param {AbortSignal} closed */
  async #freeze(video, closed) {
    video.pause();
    navigator.vibrate?.(BUZZ_MS);
    await this.page.onFound();
    if (!closed.aborted) this.close();
  }

  /** @param {string} html */
  #draw(html) {
    const layer = this.root.querySelector(".camera .live");
    if (!layer || (html === this.#html && layer.hasChildNodes())) return;
    this.#html = html;
    morphChildren(layer, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    this.page.onChange();
  }
}

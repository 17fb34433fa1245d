// Caches this page's release for offline use, and later downloads updates.

import { showNote, showProgress } from "./notes.js";
import { Releases } from "./releases.js";

const NEEDED_BY_PYTHON = /^(python\/|runtime\/pyodide|release)|static\/.*\.js$/;
const BETWEEN_CHECKS_MS = 3_600_000;

export class Installation {
  /** @type {Releases | undefined} */
  #releases;
  /** @type {import("./releases.js").Release | undefined} */
  next;
  #lastCheck = 0;
  /** How much has come, while the first download runs. @type {number | undefined} */
  share;
  /** Whether this visit has brought the app for use without a network. */
  isNew = false;

  /**
   * @param {string} id This page's release.
   * @param {{ onDownload: () => void, onReplaced: () => void, onNext: () => void }} listener
   */
  constructor(id, listener) {
    this.id = id;
    this.listener = listener;
  }

  /** Resolves when Python may start. @param {boolean} mayUpdate */
  async complete(mayUpdate) {
    let mayStart = true;
    try {
      const releases = await Releases.open();
      this.#releases = releases;
      const [current, next] = await Promise.all([releases.cached("current"), releases.cached("next")]);
      this.next = next;
      if (current?.id !== this.id) mayStart = await this.#download(releases);
      else if (mayUpdate) await this.update();
    } catch (error) {
      this.#releases = undefined;
      showNote("needs_network", true, navigator.serviceWorker ? /** @type {Error} */ (error).message : "");
    }
    this.share = undefined;
    for (const name of ["downloading", "interrupted"]) showNote(name, false);
    if (!mayStart) await new Promise(() => {}); // Changed code must not touch the matches.
  }

  /** Downloads a newer release if there is one. With no connection it does nothing. */
  async lookForNext() {
    if (!this.#releases || Date.now() - this.#lastCheck < BETWEEN_CHECKS_MS) return;
    try {
      const { release, broken } = await this.#releases.download();
      this.#lastCheck = Date.now();
      showNote("broken_update", Boolean(broken.length), broken[0]);
      if (!release || broken.length) return;
      this.next = release.id === this.id ? undefined : release;
      await this.#releases.saveAs(this.next ? "next" : "current", release);
    } catch {}
    this.listener.onNext();
  }

  async update() {
    if (this.next) await this.#changeTo(this.next);
  }

  /** Resolves to whether it has all that keeping a match needs. @param {Releases} releases */
  async #download(releases) {
    showNote("downloading");
    this.listener.onDownload();
    this.share = 0;
    const onProgress = (/** @type {number} */ share) => {
      this.share = share;
      showProgress(share);
    };
    const { release, broken } = await releases.download(onProgress, () => showNote("interrupted"));
    this.#lastCheck = Date.now();
    this.isNew = !broken.length;
    showNote("broken", Boolean(broken.length), broken[0]);
    // Even with a file lacking, so that the next opening fetches only that.
    if (release && (!broken.length || release.id === this.id)) await this.#changeTo(release);
    return !broken.some((path) => NEEDED_BY_PYTHON.test(path));
  }

  /** @param {import("./releases.js").Release} release */
  async #changeTo(release) {
    await this.#releases?.saveAs("current", release);
    if (release.id === this.id) return;
    this.listener.onReplaced();
    await new Promise(() => {}); // Waits for the reload: this page's code must not run on the new files.
  }
}

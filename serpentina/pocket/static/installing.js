// Caches this page's release for offline use, and later downloads updates.

import { showNote, showProgress } from "./notes.js";
import { Releases } from "./releases.js";

const BETWEEN_CHECKS_MS = 3_600_000;

export class Installation {
  /** @type {Releases | undefined} */
  #releases;
  /** @type {import("./releases.js").Release | undefined} */
  next;
  #lastCheck = 0;

  /** @param {string} id This page's release. @param {() => void} onReplaced @param {() => void} onNext */
  constructor(id, onReplaced, onNext) {
    this.id = id;
    this.onReplaced = onReplaced;
    this.onNext = onNext;
  }

  /** Resolves when Python may start. @param {boolean} mayUpdate */
  async complete(mayUpdate) {
    try {
      const releases = await Releases.open();
      this.#releases = releases;
      const [current, next] = await Promise.all([releases.cached("current"), releases.cached("next")]);
      this.next = next;
      if (current?.id !== this.id) await this.#download(releases);
      else if (mayUpdate) await this.update();
    } catch {
      this.#releases = undefined;
      showNote("needs_network");
    }
    showNote("downloading", false);
  }

  /** Downloads a newer release if there is one. A failure, as when offline, is ignored. */
  async lookForNext() {
    if (!this.#releases || Date.now() - this.#lastCheck < BETWEEN_CHECKS_MS) return;
    try {
      const release = await this.#releases.download();
      this.#lastCheck = Date.now();
      this.next = release.id === this.id ? undefined : release;
      await this.#releases.saveAs(this.next ? "next" : "current", release);
    } catch {}
    this.onNext();
  }

  async update() {
    if (this.next) await this.#changeTo(this.next);
  }

  /** @param {Releases} releases */
  async #download(releases) {
    showNote("downloading");
    await this.#changeTo(await releases.downloadWithRetries(showProgress));
    this.#lastCheck = Date.now();
    showNote("interrupted", false);
  }

  /** @param {import("./releases.js").Release} release */
  async #changeTo(release) {
    await this.#releases?.saveAs("current", release);
    if (release.id === this.id) return;
    this.onReplaced();
    await new Promise(() => {}); // Waits for the reload: this page's code must not run on the new files.
  }
}

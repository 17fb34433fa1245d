// Keeps the screen on during a match. Browsers allow that only over HTTPS, and only while the page is visible.

const IDLE_MS = 30 * 60_000; // With no change for this long, the players have left.

export class WakeLock {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #lock;
  #isWanted = false;
  #timer = 0;

  constructor() {
    addEventListener("visibilitychange", () => {
      this.#release();
      this.keep(this.#isWanted);
    });
  }

  /** @param {boolean} isWanted */
  keep(isWanted) {
    this.#isWanted = isWanted;
    clearTimeout(this.#timer);
    if (!isWanted || document.hidden) return this.#release();
    this.#lock ??= navigator.wakeLock?.request("screen").catch(() => (this.#lock = undefined));
    this.#timer = window.setTimeout(() => this.#release(), IDLE_MS);
  }

  #release() {
    this.#lock?.then((lock) => lock?.release());
    this.#lock = undefined;
  }
}

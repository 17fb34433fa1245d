// Taps on their way to the host, in order. Each stays here, across reloads too, until it is stored.
// With none to send, the same exchange asks for the screen, which another phone may have changed.

import { newMessage, HostError } from "./host.js";
import { OWN_NAME, withStorage } from "./keeping.js";

/** @import { Host, Screen, Tap } from "./host.js" */

const RETRY_MS = 1000;
const PACE_MS = 350; // Before each of the app's own cards, so that the eye can follow.
const SILENCE_MS = 2000;
const FIRST_PATIENCE_MS = 4000;
const LONGEST_PATIENCE_MS = 16000;
const MOST_AT_ONCE = 50;
const KEY_PREFIX = `${OWN_NAME}.tap.`;

export class Outbox {
  /** @type {{ key: string, tap: Tap, echo: string }[]} */
  waiting = [];
  /** @type {HostError | null} */
  trouble = null;
  #shown = "";
  #restMs = 0;
  #lastSent = 0;
  #wake = () => {};
  #abandonPoll = () => {};
  /** @type {(() => void)[]} */
  #refreshed = [];

  /** @param {Host} host @param {(screen: Screen) => void} onScreen @param {() => void} onState */
  constructor(host, onScreen, onState) {
    this.host = host;
    this.onScreen = onScreen;
    this.onState = onState;
    withStorage((storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(KEY_PREFIX));
      this.waiting = keys.sort().map((key) => ({ key, ...JSON.parse(storage[key]) }));
    });
  }

  /** @param {Record<string, unknown>} fields @param {object} version */
  send(fields, version, echo = "") {
    const tap = { message: newMessage(version), fields };
    this.#lastSent = Math.max(Date.now(), this.#lastSent + 1);
    const key = `${KEY_PREFIX}${this.#lastSent}.${tap.message.id}`;
    withStorage((storage) => storage.setItem(key, JSON.stringify({ tap, echo })));
    this.waiting.push({ key, tap, echo });
    this.onState();
    this.#wake();
  }

  /**
   * Resolves with the first screen that is asked for from now on, or at once with one that has come
   * another way. That is shown only if no tap has been made since.
   * @param {Screen} [arrived] @returns {Promise<void>}
   */
  async refresh(arrived) {
    if (arrived && !this.waiting.length && !this.#refreshed.length) {
      this.#abandonPoll();
      return this.#show(arrived);
    }
    return new Promise((resolve) => {
      this.#refreshed.push(resolve);
      this.#wake();
    });
  }

  /** One exchange at a time, so that an old screen never follows a newer one. */
  async run() {
    for (let patience = FIRST_PATIENCE_MS; ; ) {
      const request = new AbortController();
      const isPoll = !this.waiting.length && !this.#refreshed.length;
      this.#abandonPoll = () => isPoll && request.abort("overtaken");
      this.#wake = this.#abandonPoll;
      const timers = [
        setTimeout(() => request.abort("late"), patience),
        setTimeout(() => this.#note(this.trouble ?? new HostError("offline")), SILENCE_MS),
      ];
      try {
        await this.#exchange(request.signal);
      } catch (error) {
        if (request.signal.reason !== "overtaken") this.#note(HostError.of(error));
      }
      timers.forEach(clearTimeout);
      const wasLate = request.signal.reason === "late";
      patience = wasLate ? Math.min(2 * patience, LONGEST_PATIENCE_MS) : FIRST_PATIENCE_MS;
      const hasWork = this.waiting.length || this.#refreshed.length;
      if (!request.signal.aborted && (this.trouble || !hasWork)) await this.#rest();
    }
  }

  /** @param {AbortSignal} signal */
  async #exchange(signal) {
    const batch = this.waiting.slice(0, MOST_AT_ONCE);
    const answered = this.#refreshed.length;
    try {
      const taps = batch.map(({ tap }) => tap);
      const screen = await this.host.exchange(taps, this.#shown, signal);
      this.#forget(batch);
      this.#show(screen);
    } catch (error) {
      // What the host will never take must not hold up the taps behind it.
      if (HostError.of(error).kind === "refused") this.#forget(batch);
      throw error;
    }
    this.#note(null);
    for (const resolve of this.#refreshed.splice(0, answered)) resolve();
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.#shown = screen.digest;
    this.#restMs = !screen.isThinking ? this.host.pollMs : screen.html === null ? 0 : PACE_MS;
    this.onScreen(screen);
  }

  /** @param {{ key: string }[]} batch */
  #forget(batch) {
    this.waiting.splice(0, batch.length);
    for (const { key } of batch) withStorage((storage) => storage.removeItem(key));
  }

  /** @param {HostError | null} trouble */
  #note(trouble) {
    this.trouble = trouble;
    this.onState();
  }

  /** @returns {Promise<void>} */
  #rest() {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.trouble ? RETRY_MS : this.#restMs);
    });
  }
}

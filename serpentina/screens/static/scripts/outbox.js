// Taps on their way to the host, in order. Each stays here, across reloads too, until it is stored.
// With none to send, the same exchange asks for the screen, which another phone may have changed.
// A change of tab is the "route": it is only drawn, and is stored when another tap follows it.

import { HostError, newMessage } from "./host.js";
import { OWN_NAME, withStorage } from "./local-storage.js";

/** @import { Host, Screen, Tap } from "./host.js" */

const RETRY_MS = 1000;
const PACE_MS = 350; // At least, before each card that the app plays, so that the player can follow.
const OFFLINE_AFTER_MS = 2000;
const FIRST_TIMEOUT_MS = 4000;
const LONGEST_TIMEOUT_MS = 16000;
const MOST_AT_ONCE = 50;
const KEY_PREFIX = `${OWN_NAME}.tap.`;
const ROUTE_KEY = `${OWN_NAME}.route`;

export class Outbox {
  /** @type {{ key: string, tap: Tap, echo: string }[]} */
  waiting = [];
  /** Why the last exchange failed. @type {HostError | null} */
  error = null;
  /** @type {Tap | null} */
  #route = null;
  #navigations = 0; // Whose screens have yet to arrive.
  #shown = "";
  #isSearching = false;
  #changedAt = 0;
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
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit?.type === "navigate") this.#setRoute(null);
    else this.#route = withStorage((storage) => JSON.parse(storage[ROUTE_KEY]), "sessionStorage") ?? null;
  }

  get isBusy() {
    return this.waiting.length > 0 || this.#navigations > 0;
  }

  /** @param {Record<string, unknown>} fields @param {object} version */
  async send(fields, version, echo = "") {
    const tap = { message: newMessage(version), fields };
    if (fields.do !== "go") {
      this.storeRoute();
      return this.#enqueue(tap, echo);
    }
    this.#setRoute(tap);
    this.#navigations++;
    this.onState();
    await this.refresh();
    this.#navigations--;
    this.onState();
  }

  /** Whatever is sent after this acts on the tab that the player sees. */
  storeRoute() {
    const route = this.#route;
    if (route && !this.waiting.some(({ tap }) => tap.message.id === route.message.id)) this.#enqueue(route, "");
  }

  /** @param {Tap | null} route */
  #setRoute(route) {
    this.#route = route;
    withStorage((storage) => storage.setItem(ROUTE_KEY, JSON.stringify(route)), "sessionStorage");
  }

  /** @param {Tap} tap @param {string} echo */
  #enqueue(tap, echo) {
    this.#lastSent = Math.max(Date.now(), this.#lastSent + 1);
    const key = `${KEY_PREFIX}${this.#lastSent}.${tap.message.id}`;
    withStorage((storage) => storage.setItem(key, JSON.stringify({ tap, echo })));
    this.waiting.push({ key, tap, echo });
    this.onState();
    this.#wake();
  }

  /**
   * Asks for the screen, and resolves when it is shown. `arrived` is a screen that came with an
   * upload's answer: it is shown without asking, unless a route, a tap or a refresh is waiting.
   * @param {Screen} [arrived] @returns {Promise<void>}
   */
  async refresh(arrived) {
    if (arrived && !this.#route && !this.waiting.length && !this.#refreshed.length) {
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
    // A host that is starting is not offline, unless a tap has to wait for it.
    await new Promise((resolve) => {
      this.#wake = () => this.isBusy && resolve(null);
      Promise.resolve(this.waiting.length || this.host.ready).then(resolve);
    });
    for (let timeout = FIRST_TIMEOUT_MS; ; ) {
      const request = new AbortController();
      const isPoll = !this.waiting.length && !this.#refreshed.length;
      this.#abandonPoll = () => isPoll && request.abort("superseded");
      this.#wake = this.#abandonPoll;
      const timers = [
        setTimeout(() => request.abort("late"), timeout),
        setTimeout(() => this.#setError(this.error ?? new HostError("offline")), OFFLINE_AFTER_MS),
      ];
      try {
        await this.#exchange(request.signal);
      } catch (error) {
        if (request.signal.reason !== "superseded") this.#setError(HostError.of(error));
      }
      timers.forEach(clearTimeout);
      const wasLate = request.signal.reason === "late";
      timeout = wasLate ? Math.min(2 * timeout, LONGEST_TIMEOUT_MS) : FIRST_TIMEOUT_MS;
      const hasWork = this.waiting.length || this.#refreshed.length;
      if (!request.signal.aborted && (this.error || !hasWork)) await this.#pause();
    }
  }

  /** @param {AbortSignal} signal */
  async #exchange(signal) {
    const batch = this.waiting.slice(0, this.error?.kind === "refused" ? 1 : MOST_AT_ONCE);
    const answered = this.#refreshed.length;
    const ask = (/** @type {Tap[]} */ taps) =>
      this.host.exchange({ taps, shown: this.#shown, route: this.#route }, signal);
    try {
      const screen = await ask(batch.map(({ tap }) => tap));
      this.#forget(batch);
      if (this.#isSearching && screen.html !== null && !batch.length && !answered) await this.#keepPace(signal);
      this.#show(screen);
    } catch (error) {
      const { kind } = HostError.of(error);
      // A refused batch is sent again singly, so that only the tap at fault is dropped.
      if (kind === "refused" && batch.length === 1) this.#forget(batch);
      if (kind === "unstored") this.#show(await ask([])); // The tabs still work.
      throw error;
    }
    this.#setError(null);
    for (const resolve of this.#refreshed.splice(0, answered)) resolve();
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.#shown = screen.digest;
    this.#isSearching = screen.isSearching;
    if (screen.html !== null) this.#changedAt = performance.now();
    this.onScreen(screen);
  }

  /** @param {AbortSignal} signal */
  #keepPace(signal) {
    return new Promise((resolve, reject) => {
      setTimeout(resolve, this.#changedAt + PACE_MS - performance.now());
      signal.addEventListener("abort", reject);
    });
  }

  /** @param {{ key: string, tap: Tap }[]} batch */
  #forget(batch) {
    if (batch.some(({ tap }) => tap.message.id === this.#route?.message.id)) this.#setRoute(null);
    this.waiting.splice(0, batch.length);
    for (const { key } of batch) withStorage((storage) => storage.removeItem(key));
  }

  /** @param {HostError | null} error */
  #setError(error) {
    this.error = error;
    this.onState();
  }

  /** @returns {Promise<void>} */
  #pause() {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.error ? RETRY_MS : this.#isSearching ? 0 : this.host.pollMs);
    });
  }
}

// The two workers. Python is started again if it crashes, and keeps matches even without the networks.

import { HostError, pause } from "../../screens/static/scripts/host.js";
import { OWN_NAME } from "../../screens/static/scripts/local-storage.js";
import { callsTo } from "./calls.js";

/** @typedef {ReturnType<typeof callsTo>} Calls */

const RESTART_MS = 3000;

export class Engine {
  /** @type {Record<string, Worker>} */
  #workers = {};
  /** Python. @type {Promise<Calls>} */
  ready;
  /** Nothing, after they have failed. @type {Promise<void> | undefined} */
  #networks;
  #stopped = new AbortController();

  /**
   * @param {{ networks: string[] }} facts @param {Promise<unknown>} downloaded
   * @param {{ onStart: (isKept: boolean) => void, onFailure: (reason: string) => void,
   *   onNetworks: (failure?: string) => void, onProblem: (problem: string) => void }} listener
   */
  constructor(facts, downloaded, listener) {
    this.facts = facts;
    this.listener = listener;
    this.downloaded = downloaded;
    this.ready = downloaded.then(() => this.#startPython());
    this.startNetworks();
  }

  /** Rejects with a `HostError`. @param {string} name @param {unknown[]} given @param {AbortSignal} [signal] */
  async call(name, given, signal) {
    const python = await unlessAborted(this.ready, signal);
    const stopped = this.#stopped.signal;
    const running = python(name, given).catch((error) => {
      if (!stopped.aborted) this.#restart(error);
      throw new HostError("offline");
    });
    const { result, unstored, problem } = await unlessAborted(unlessAborted(running, stopped), signal);
    if (problem) this.listener.onProblem(problem);
    if (unstored) throw new HostError("unstored", unstored);
    return result;
  }

  /**
   * Resolves when Python has the networks, or knows why not. After a failure, the next call tries again.
   * @returns {Promise<void>}
   */
  startNetworks(after = this.downloaded) {
    this.#networks ??= after.then(async () => {
      const { port1, port2 } = new MessageChannel();
      const failure = await this.#start("network", [this.facts.networks, port2], [port2]).then(
        () => undefined,
        reasonOf,
      );
      await (await this.ready)("connect", [port1, failure], [port1]);
      this.listener.onNetworks(failure);
      if (!failure) return;
      this.#workers.network.terminate();
      this.#networks = undefined;
    });
    return this.#networks;
  }

  /** @returns {Promise<Calls>} */
  async #startPython() {
    this.#stopped = new AbortController();
    const { languages, maxTouchPoints } = navigator;
    const facts = { name: OWN_NAME, languages: languages.join(), maxTouchPoints };
    try {
      const { calls, result: isKept } = await this.#start("python", [facts]);
      this.listener.onStart(isKept);
      return calls;
    } catch (error) {
      this.listener.onFailure(reasonOf(error));
      return new Promise(() => {}); // Trying again is left to the player, since it may fetch every file anew.
    }
  }

  /** @param {string} name @param {unknown[]} given @param {Transferable[]} [transfer] */
  async #start(name, given, transfer) {
    const script = new URL(`${name}-worker.js`, import.meta.url);
    const worker = new Worker(script, { type: "module" });
    this.#workers[name] = worker;
    const calls = callsTo(worker);
    const failed = new Promise((_, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message ?? script.pathname));
    });
    return { calls, result: await Promise.race([calls("start", given, transfer), failed]) };
  }

  /** @param {unknown} error */
  #restart(error) {
    this.#stopped.abort();
    for (const worker of Object.values(this.#workers)) worker.terminate();
    this.listener.onFailure(reasonOf(error));
    const rested = pause(RESTART_MS);
    this.ready = rested.then(() => this.#startPython());
    this.#networks = undefined;
    this.startNetworks(rested);
  }
}

/** Logs it whole, and gives the line that says most. @param {unknown} error */
function reasonOf(error) {
  console.error(error);
  return String(String(error).trim().split("\n").at(-1)).replace(/^(Error: )+/, "");
}

/** @template Result @param {Promise<Result>} work @param {AbortSignal} [signal] @returns {Promise<Result>} */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener("abort", reject);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", reject));
  });
}

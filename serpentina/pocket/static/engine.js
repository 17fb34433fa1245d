// The two workers, started again if either fails.

import { HostError, pause } from "../../screens/static/scripts/host.js";
import { OWN_NAME } from "../../screens/static/scripts/local-storage.js";
import { callsTo } from "./calls.js";

const RESTART_MS = 3000;

export class Engine {
  /** @type {Worker[]} */
  #workers = [];
  /** @type {Promise<ReturnType<typeof callsTo>>} */
  ready;
  #stopped = new AbortController();

  /**
   * @param {{ python: string[], networks: string[] }} facts @param {Promise<unknown>} downloaded
   * @param {{ onStart: (isKept: boolean) => void, onFailure: (reason: string) => void,
   *   onProblem: (problem: string) => void }} listener
   */
  constructor(facts, downloaded, listener) {
    this.facts = facts;
    this.listener = listener;
    this.ready = downloaded.then(() => this.#start());
  }

  /** Rejects with a `HostError`. @param {string} name @param {unknown[]} given @param {AbortSignal} [signal] */
  async call(name, given, signal) {
    const python = await unlessAborted(this.ready, signal);
    const stopped = this.#stopped.signal;
    const running = python(name, given).catch((error) => {
      if (!stopped.aborted) this.ready = this.#restart(error);
      throw new HostError("offline");
    });
    const { result, unstored, problem } = await unlessAborted(unlessAborted(running, stopped), signal);
    if (problem) this.listener.onProblem(problem);
    if (unstored) throw new HostError("unstored", unstored);
    return result;
  }

  /** @returns {Promise<ReturnType<typeof callsTo>>} */
  async #start() {
    this.#stopped = new AbortController();
    this.#workers = ["python", "network"].map(
      (name) => new Worker(new URL(`${name}-worker.js`, import.meta.url), { type: "module" }),
    );
    const [python, networks] = this.#workers.map(callsTo);
    const { port1, port2 } = new MessageChannel();
    const facts = { files: this.facts.python, name: OWN_NAME, languages: navigator.languages.join() };
    const started = Promise.all([
      python("start", [facts, port1], [port1]),
      networks("start", [this.facts.networks, port2], [port2]),
    ]);
    const failed = new Promise((_, reject) => {
      for (const worker of this.#workers) worker.onerror = ({ message }) => reject(new Error(message));
    });
    try {
      const [isKept] = /** @type {[boolean]} */ (await Promise.race([started, failed]));
      this.listener.onStart(isKept);
      return python;
    } catch (error) {
      return this.#restart(error);
    }
  }

  /** @param {unknown} error */
  async #restart(error) {
    console.error(error);
    this.#stopped.abort();
    for (const worker of this.#workers) worker.terminate();
    this.listener.onFailure(String(error).trim().split("\n").at(-1) ?? "");
    await pause(RESTART_MS);
    return this.#start();
  }
}

/** @template Result @param {Promise<Result>} work @param {AbortSignal} [signal] @returns {Promise<Result>} */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener("abort", reject);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", reject));
  });
}

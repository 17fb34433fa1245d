// What the page's script asks of its host, and the values that pass between them.

/**
 * @typedef {{ id: string, version: object }} Message
 * @typedef {{ message: Message, fields: Record<string, unknown> }} Tap
 * @typedef {{ taps: Tap[], shown: string, route: Tap | null }} Exchange
 * @typedef {{ html: string | null, digest: string, language: string, canGoBack: boolean,
 *   isAtRest: boolean, isSearching: boolean, problem: string | null }} Screen
 * @typedef {{ camera: string, time: number, is_propped: boolean, version: object }} Frame
 * @typedef {{ html: string, found: number, gap: number }} Sight
 *   What to draw over the picture, how many tables the camera has found, and the seconds until the next frame.
 *
 * @typedef {object} Host
 * @property {number} pollMs How often to ask for the screen, with no tap to send.
 * @property {number} keepAfterMs How long a photo may be under way before the browser stores it.
 * @property {Promise<unknown>} [ready] Of a host that takes time to start.
 * @property {(signal: AbortSignal, onWait: (step: string, share: number) => Promise<void>) => Promise<void>} [prepare]
 *   Resolves when such a host can take a photo.
 * @property {(request: Exchange, signal: AbortSignal) => Promise<Screen>} exchange
 *   Resolves once the taps are stored. The screen has no HTML if its digest is `shown`.
 * @property {(kind: "photo" | "backup", message: Message, file: Blob, signal: AbortSignal,
 *   onProgress: (bytes: number) => void) => Promise<Screen | undefined>} upload
 *   May resolve with the screen that follows, which saves a request.
 * @property {(frame: Frame, video: HTMLVideoElement, signal: AbortSignal) => Promise<Sight>} see
 * @property {(path: string) => Promise<File>} download A file under `api/`.
 */

/**
 * Why the host did not take something:
 * - `offline`: it cannot be reached.
 * - `locked-out`: it wants another key.
 * - `unstored`: it cannot write to its storage.
 * - `blocked`: a proxy answered in its place, as with a sign-in page.
 * - `too-large`: a proxy refused the request for its size.
 * - `refused`: it will never take this, so trying again is of no use.
 */
export class HostError extends Error {
  /** @param {"offline" | "locked-out" | "unstored" | "blocked" | "too-large" | "refused"} kind */
  constructor(kind, reason = "") {
    super(reason);
    this.kind = kind;
  }

  /** @param {unknown} error */
  static of(error) {
    return error instanceof HostError ? error : new HostError("offline");
  }
}

/** @param {object} version @returns {Message} */
export function newMessage(version) {
  // Not randomUUID, which plain HTTP lacks.
  return { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), version };
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

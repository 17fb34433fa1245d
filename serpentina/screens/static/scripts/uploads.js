// Photos and backups on their way to the host. A photo is sent until it arrives or is dropped.

import { HostError, newMessage, pause } from "./host.js";
import { free } from "./memory.js";
import { pendingPhotos } from "./pending-photo.js";
import { SMALLER_SIDES, shrunk } from "./pictures.js";

/** @import { Host, Message } from "./host.js" */
/** @typedef {{ key: string, message: Message, file: Blob, shrinking?: Promise<Blob>, isHeld?: boolean }} Photo */

const RETRY_MS = 1500;
const STALLED_MS = 15000;
const RECOGNITION_TIMEOUT_MS = 120000; // It may wait its turn behind other phones' photos.
const SLOW_LINK_MS = 250;
const SHRUNK_BYTES = 1_000_000; // About what shrinking leaves.
const LARGEST_KEPT_BYTES = 150_000_000; // The host refuses more.
/** The step to show for each kind of `HostError`. @type {Record<string, string>} */
const PHOTO_STEPS = { offline: "waiting", "locked-out": "key", unstored: "held", blocked: "photo-blocked" };
/** @type {Record<string, string>} */
const BACKUP_STEPS = { blocked: "backup-blocked", "too-large": "too-large" };

/** Throws if a picked file has changed or gone. One that is gone may claim to be empty. @param {Blob} file */
const probe = (file) => (file.size ? file.slice(0, 1) : file).arrayBuffer();

/** The largest copy that is smaller than this one, or this one if there is none. @param {Blob} file */
async function nextSmaller(file) {
  for (const side of SMALLER_SIDES) {
    const smaller = await shrunk(file, side);
    if (smaller !== file) return smaller;
  }
  return file;
}

export class Uploads {
  /** A backup has no `key`. @type {{ message: Message, key?: string, dropped: AbortController } | null} */
  #current = null;
  /** The keys of the photos that have arrived or were dropped. @type {Set<string>} */
  #done = new Set();

  /**
   * @param {Host} host @param {import("./outbox.js").Outbox} outbox
   * @param {(step: string, details?: { sent?: number, reason?: string }) => void} show
   */
  constructor(host, outbox, show) {
    this.host = host;
    this.outbox = outbox;
    this.show = show;
  }

  /** Sends the photos that an earlier visit or another tab has left, in turn. @param {object} version */
  async resume(version) {
    for (const key of await pendingPhotos.keys()) {
      const kept = await pendingPhotos.get(key);
      if (this.#current) return;
      if (!kept || this.#done.has(key)) continue;
      const { message = newMessage(version), file = new Blob([kept.bytes]) } = kept;
      await this.#deliver({ key, message, file }, this.#begin(message, key));
    }
  }

  /** @param {Blob | Promise<Blob>} picked @param {object} version */
  async sendPhoto(picked, version) {
    const message = newMessage(version);
    const key = `${Date.now()} ${message.id}`;
    const dropped = this.#begin(message, key);
    const isWaiting = () => !this.#done.has(key);
    try {
      const file = await picked;
      await probe(file);
      const photo = { key, message, file };
      const keep = async () => {
        if (!isWaiting() || file.size > LARGEST_KEPT_BYTES) return;
        // A copy, since the file may change on disk while the photo waits.
        const copy = file.arrayBuffer().then((bytes) => {
          if (photo.file === file) photo.file = new Blob([bytes]);
          return { message, bytes };
        });
        const [{ bytes }] = await Promise.all([copy, pendingPhotos.put(key, copy)]);
        free(bytes);
      };
      await new Promise((resolve, reject) => {
        /** @type {Promise<void> | undefined} */
        let keeping;
        const keepOnce = () => (keeping ??= keep().then(resolve, reject));
        setTimeout(keepOnce, this.host.keepAfterMs);
        this.#deliver(photo, dropped, keepOnce);
      });
    } catch {
      if (!isWaiting()) return;
      this.drop();
      this.#end("unreadable");
    }
  }

  /** @param {Blob} file @param {object} version */
  async restore(file, version) {
    const message = newMessage(version);
    const dropped = this.#begin(message);
    try {
      await probe(file);
    } catch {
      return this.#end("unreadable");
    }
    try {
      const onProgress = (/** @type {number} */ sent) => this.show("restoring", { sent: sent / file.size });
      await this.outbox.refresh(await this.host.upload("backup", message, file, dropped, onProgress));
      if (!dropped.aborted) this.#end("");
    } catch (error) {
      const { kind, message: reason } = HostError.of(error);
      if (!dropped.aborted) this.#end(BACKUP_STEPS[kind] ?? "refused", reason);
    }
  }

  /** The file may already be with the host, so the host is told as well. */
  drop() {
    if (this.#current) {
      const { key, message } = this.#current;
      const fields = key ? { do: "drop_photo" } : { do: "cancel_restore" };
      this.outbox.send({ ...fields, upload: message.id }, {});
      if (key) this.#forget(key);
    }
    this.#current?.dropped.abort();
    this.#end("");
  }

  /** @param {string} key */
  #forget(key) {
    this.#done.add(key);
    pendingPhotos.drop(key);
  }

  /** @param {Message} message @param {string} [key] A photo's. */
  #begin(message, key) {
    if (this.#current) this.drop();
    if (key) this.outbox.storeRoute();
    this.#current = { message, key, dropped: new AbortController() };
    this.show(key ? "sending" : "restoring");
    return this.#current.dropped.signal;
  }

  /** @param {string} step */
  #end(step, reason = "") {
    this.#current = null;
    this.show(step, { reason });
  }

  /** @param {Photo} photo @param {AbortSignal} dropped @param {Function} [onDelay] */
  async #deliver(photo, dropped, onDelay) {
    await this.host.prepare?.(dropped, async (step, sent) => {
      await onDelay?.();
      if (!dropped.aborted) this.show(step, { sent });
    });
    while (!dropped.aborted) {
      const sent = photo.file;
      try {
        // Taps made before the photo arrive before it.
        if (this.outbox.waiting.length) await Promise.race([this.outbox.refresh(), pause(RETRY_MS)]);
        if (this.outbox.waiting.length) throw this.outbox.error;
        const screen = await this.#attempt(photo, dropped);
        this.#forget(photo.key);
        await this.outbox.refresh(screen);
        if (!dropped.aborted) this.#end("");
        return;
      } catch (error) {
        if (dropped.aborted || photo.file !== sent) continue;
        const { kind, message: reason } = HostError.of(error);
        if (kind === "too-large") photo.file = await nextSmaller(sent);
        if (dropped.aborted || photo.file !== sent) continue;
        if (kind === "refused" || kind === "too-large") {
          this.#forget(photo.key);
          return this.#end(kind, reason);
        }
        await Promise.race([onDelay?.(), pause(RETRY_MS)]); // Stores the photo before the page says that it is kept.
        if (dropped.aborted) return;
        photo.isHeld = kind === "blocked" || kind === "unstored"; // The reason then stays on screen between tries.
        this.show(PHOTO_STEPS[kind], { reason });
        await pause(RETRY_MS);
      }
    }
  }

  /**
   * On a fast link, sending the whole photo takes less time than shrinking it. So it sets off at
   * once, and gives way to a smaller copy only if that would still arrive first.
   * @param {Photo} photo @param {AbortSignal} dropped
   */
  async #attempt(photo, dropped) {
    dropped.throwIfAborted();
    const attempt = new AbortController();
    const { message, file } = photo;
    let left = file.size;
    let watch = setTimeout(() => attempt.abort(), STALLED_MS);
    dropped.addEventListener("abort", () => attempt.abort());
    const slow = setTimeout(async () => {
      if (left < SHRUNK_BYTES) return;
      photo.shrinking ??= shrunk(file);
      const smaller = await photo.shrinking;
      if (smaller.size >= Math.min(left, photo.file.size)) return;
      photo.file = smaller;
      attempt.abort();
    }, SLOW_LINK_MS);
    try {
      return await this.host.upload("photo", message, file, attempt.signal, (sent) => {
        left = file.size - sent;
        clearTimeout(watch);
        watch = setTimeout(() => attempt.abort(), left ? STALLED_MS : RECOGNITION_TIMEOUT_MS);
        if (attempt.signal.aborted || photo.isHeld) return;
        this.show(left ? "sending" : "reading", { sent: sent / file.size });
      });
    } finally {
      clearTimeout(watch);
      clearTimeout(slow);
    }
  }
}

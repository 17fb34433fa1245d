// Photos and backups on their way to the host. A photo is sent until it arrives or is dropped.

import { HostError, newMessage, pause } from "./host.js";
import { pendingPhoto } from "./pending-photo.js";
import { SMALLER_SIDES, shrunk } from "./pictures.js";

/** @import { Host, Message } from "./host.js" */
/** @typedef {{ file: Blob, shrinking?: Promise<Blob>, isBlocked?: boolean }} Photo */

const RETRY_MS = 1500;
const STALLED_MS = 15000;
const RECOGNITION_TIMEOUT_MS = 120000; // It may wait its turn behind other phones' photos.
const SLOW_LINK_MS = 250;
const KEEP_AFTER_MS = 300; // Before storing a photo in the browser. On a good link it has arrived by then.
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
  /** @type {{ message: Message, kind: "photo" | "backup", dropped: AbortController, hasArrived?: true } | null} */
  #current = null;

  /**
   * @param {Host} host @param {import("./outbox.js").Outbox} outbox
   * @param {(step: string, details?: { sent?: number, reason?: string }) => void} show
   */
  constructor(host, outbox, show) {
    this.host = host;
    this.outbox = outbox;
    this.show = show;
  }

  /** @param {object} version */
  async resume(version) {
    const kept = await pendingPhoto.get();
    if (!kept || this.#current) return;
    if (kept.file) this.sendPhoto(kept.file, version);
    else this.#deliver({ file: new Blob([kept.bytes]) }, kept.message, this.#begin("photo", kept.message));
  }

  /** @param {Blob | Promise<Blob>} picked @param {object} version */
  async sendPhoto(picked, version) {
    const message = newMessage(version);
    const dropped = this.#begin("photo", message);
    const isWaiting = () => this.#current?.message === message && !this.#current.hasArrived;
    try {
      const file = await picked;
      await probe(file);
      const photo = { file };
      const keep = async () => {
        if (!isWaiting() || file.size > LARGEST_KEPT_BYTES) return;
        // A copy, since the file may change on disk while the photo waits.
        const bytes = await file.arrayBuffer();
        if (!isWaiting()) return;
        if (photo.file === file) photo.file = new Blob([bytes]);
        await pendingPhoto.put({ message, bytes });
      };
      await new Promise((resolve, reject) => {
        /** @type {Promise<void> | undefined} */
        let keeping;
        const keepOnce = () => (keeping ??= keep().then(resolve, reject));
        this.#deliver(photo, message, dropped, keepOnce);
        setTimeout(keepOnce, KEEP_AFTER_MS);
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
    const dropped = this.#begin("backup", message);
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
      const { kind, message } = this.#current;
      const fields = kind === "photo" ? { do: "drop_photo" } : { do: "cancel_restore" };
      this.outbox.send({ ...fields, upload: message.id }, {});
      if (kind === "photo") pendingPhoto.drop();
    }
    this.#current?.dropped.abort();
    this.#end("");
  }

  /** @param {"photo" | "backup"} kind @param {Message} message */
  #begin(kind, message) {
    if (this.#current) this.drop();
    if (kind === "photo") this.outbox.storeRoute();
    this.#current = { kind, message, dropped: new AbortController() };
    this.show(kind === "photo" ? "sending" : "restoring");
    return this.#current.dropped.signal;
  }

  /** @param {string} step */
  #end(step, reason = "") {
    this.#current = null;
    this.show(step, { reason });
  }

  /** @param {Photo} photo @param {Message} message @param {AbortSignal} dropped @param {Function} [onDelay] */
  async #deliver(photo, message, dropped, onDelay) {
    while (!dropped.aborted) {
      const sent = photo.file;
      try {
        // Taps made before the photo arrive before it.
        if (this.outbox.waiting.length) await Promise.race([this.outbox.refresh(), pause(RETRY_MS)]);
        if (this.outbox.waiting.length) throw this.outbox.error;
        const screen = await this.#attempt(photo, message, dropped);
        if (this.#current?.message === message) this.#current.hasArrived = true;
        pendingPhoto.drop();
        await this.outbox.refresh(screen);
        if (!dropped.aborted) this.#end("");
        return;
      } catch (error) {
        if (dropped.aborted || photo.file !== sent) continue;
        const { kind, message: reason } = HostError.of(error);
        if (kind === "too-large") photo.file = await nextSmaller(sent);
        if (dropped.aborted || photo.file !== sent) continue;
        if (kind === "refused" || kind === "too-large") {
          pendingPhoto.drop();
          return this.#end(kind, reason);
        }
        await Promise.race([onDelay?.(), pause(RETRY_MS)]); // Stores the photo before the page says that it is kept.
        if (dropped.aborted) return;
        photo.isBlocked = kind === "blocked"; // Its progress is then hidden, so that Reload stays in place.
        this.show(PHOTO_STEPS[kind], { reason });
        await pause(RETRY_MS);
      }
    }
  }

  /**
   * On a fast link, sending the whole photo takes less time than shrinking it. So it sets off at
   * once, and gives way to a smaller copy only if that would still arrive first.
   * @param {Photo} photo @param {Message} message @param {AbortSignal} dropped
   */
  async #attempt(photo, message, dropped) {
    dropped.throwIfAborted();
    const attempt = new AbortController();
    const { file } = photo;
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
        if (attempt.signal.aborted || photo.isBlocked) return;
        this.show(left ? "sending" : "reading", { sent: sent / file.size });
      });
    } finally {
      clearTimeout(watch);
      clearTimeout(slow);
    }
  }
}

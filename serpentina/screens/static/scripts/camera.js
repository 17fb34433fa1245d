// The camera's stream. Browsers give it only over HTTPS or on localhost.

import { OWN_NAME, withStorage } from "./local-storage.js";
import { isCanvasFaithful } from "./pictures.js";

const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const FACING_KEY = `${OWN_NAME}.facing`;

/** Whether there can be a live view, or why not. @returns {Promise<"ready" | "insecure" | "denied" | "none">} */
export async function cameraAccess() {
  if (!navigator.mediaDevices) return isSecureContext ? "none" : "insecure";
  const devices = await navigator.mediaDevices.enumerateDevices();
  if (!devices.some(({ kind }) => kind === "videoinput") || !isCanvasFaithful()) return "none";
  const name = /** @type {PermissionName} */ ("camera");
  const permission = await navigator.permissions?.query({ name }).catch(() => undefined);
  return permission?.state === "denied" ? "denied" : "ready";
}

export class Camera {
  /** @type {MediaStreamTrack | undefined} */
  #track;
  #facing = "";
  #turn = 0;

  /** A propped phone turns its screen to the players, and so its front camera to the table. */
  get proppedFacing() {
    return withStorage((storage) => storage[FACING_KEY]) ?? "user";
  }

  get isRunning() {
    return this.#track?.readyState === "live" && !this.#track.muted;
  }

  get hasEnded() {
    return this.#track?.readyState === "ended";
  }

  get hasTorch() {
    return Boolean(/** @type {any} */ (this.#track?.getCapabilities?.())?.torch);
  }

  /** Nothing, if it was closed or opened anew meanwhile. @param {string} facing */
  async open(facing) {
    const turn = ++this.#turn;
    if (facing !== this.#facing || this.#track?.readyState !== "live") {
      this.#track?.stop();
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: facing, ...SIZE } });
      const [track] = stream.getVideoTracks();
      if (turn !== this.#turn) return void track.stop();
      [this.#track, this.#facing] = [track, facing];
    }
    this.#track.enabled = true;
    return new MediaStream([this.#track]);
  }

  flip() {
    withStorage((storage) => storage.setItem(FACING_KEY, this.#facing === "user" ? "environment" : "user"));
  }

  /** @param {boolean} torch */
  async light(torch) {
    if (this.hasTorch) await this.#track?.applyConstraints({ ...SIZE, advanced: [/** @type {any} */ ({ torch })] });
  }

  close() {
    this.#turn++;
    if (!this.#track) return;
    // An iPhone's home-screen app would ask again for each new stream, so there it is only muted.
    if (!(/** @type {any} */ (navigator).standalone)) return this.#track.stop();
    this.light(false).catch(() => {});
    this.#track.enabled = false;
  }
}

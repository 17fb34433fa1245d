// Decodes a photo with the browser's codecs, for `photos.py`.

import { HAS_FRAMES, isCanvasFaithful } from "../../screens/static/scripts/pictures.js";
import { Pixels } from "./pixels.js";

export class Photo {
  /** @param {Blob} file @param {{ width: number, height: number }} size Upright. Zero, if it is no picture. */
  constructor(file, { width, height }) {
    this.file = file;
    this.bytes = file.size;
    this.width = width;
    this.height = height;
    this.isVisible = isCanvasFaithful();
  }

  /** Nothing, if the file is damaged. @param {number} resizeWidth @param {number[]} ending To add to it. */
  async decoded(resizeWidth, ending) {
    const file = ending.length ? new Blob([this.file, Uint8Array.from(ending)]) : this.file;
    const share = resizeWidth / this.width;
    const picture = (await this.#smallerJpeg(file, share)) ?? (await bitmap(file, resizeWidth, share));
    return picture && new Pixels(picture, resizeWidth, Math.round(this.height * share));
  }

  /**
   * A JPEG can be decoded at some eighths of its size, in less time and memory, where the browser offers that.
   * @param {Blob} file @param {number} share
   */
  async #smallerJpeg(file, share) {
    if (share === 1 || !self.ImageDecoder || !HAS_FRAMES) return undefined;
    const scale = Math.ceil(8 * share) / 8;
    const [desiredWidth, desiredHeight] = [this.width, this.height].map((side) => Math.ceil(side * scale));
    const data = await file.arrayBuffer();
    const decoder = new ImageDecoder({ type: "image/jpeg", data, transfer: [data], desiredWidth, desiredHeight });
    const frame = (await decoder.decode().catch(() => undefined))?.image;
    decoder.close();
    // The size is only a wish.
    return frame?.displayWidth === desiredWidth && frame.displayHeight === desiredHeight ? frame : frame?.close();
  }
}

/** @param {Blob} file @param {number} resizeWidth @param {number} share Of its own width. */
function bitmap(file, resizeWidth, share) {
  // Drawing at half the size averages each four pixels, and faster than resizing does. Less would alias.
  const isDrawnToSize = Math.round(1 / share) <= 2;
  // The width alone, so that the shape stays whether a browser turns it upright before or after.
  const resizing = isDrawnToSize ? {} : { resizeWidth, resizeQuality: /** @type {const} */ ("medium") };
  return createImageBitmap(file, resizing).catch(() => undefined);
}

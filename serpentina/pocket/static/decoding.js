// Decodes and encodes a photo with the browser's codecs, for `photos.py`.

import { pause } from "../../screens/static/scripts/host.js";
import { free } from "../../screens/static/scripts/memory.js";
import { encoded, isCanvasFaithful, newCanvas } from "../../screens/static/scripts/pictures.js";

export class Photo {
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  #pen = null;

  /** @param {Blob} file @param {{ width: number, height: number }} size Upright. Zero, if it is no picture. */
  constructor(file, { width, height }) {
    this.file = file;
    this.bytes = file.size;
    this.width = width;
    this.height = height;
    this.isVisible = isCanvasFaithful();
  }

  /** Nothing, if the file is damaged. @param {number} resizeWidth @param {Iterable<number>} ending To add to it. */
  async decoded(resizeWidth, ending) {
    const file = new Blob([this.file, Uint8Array.from(ending)]);
    const share = resizeWidth / this.width;
    const picture = (await this.#smallerJpeg(file, share)) ?? (await bitmap(file, resizeWidth, share));
    if (!picture) return undefined;
    const pen = newCanvas(resizeWidth, this.height * share);
    this.#pen = pen;
    const { width, height } = pen.canvas;
    pen.fillStyle = "dimgray"; // Behind what is transparent.
    pen.fillRect(0, 0, width, height);
    pen.drawImage(picture, 0, 0, width, height);
    picture.close();
    return { width, height };
  }

  /**
   * A JPEG can be decoded at some eighths of its size, in less time and memory, where the browser offers that.
   * @param {Blob} file @param {number} share
   */
  async #smallerJpeg(file, share) {
    // Only a frame that knows of rotation is sure to be drawn upright.
    if (share === 1 || !self.ImageDecoder || !("rotation" in VideoFrame.prototype)) return undefined;
    const scale = Math.ceil(8 * share) / 8;
    const [desiredWidth, desiredHeight] = [this.width, this.height].map((side) => Math.ceil(side * scale));
    const data = await file.arrayBuffer();
    const decoder = new ImageDecoder({ type: "image/jpeg", data, transfer: [data], desiredWidth, desiredHeight });
    const frame = (await decoder.decode().catch(() => undefined))?.image;
    decoder.close();
    // The size is only a wish. And Chromium would cache a frame that is drawn, but not its bitmap.
    const isRight = frame?.displayWidth === desiredWidth && frame.displayHeight === desiredHeight;
    return isRight ? createImageBitmap(frame).finally(() => frame.close()) : frame?.close();
  }

  /** @param {any} pixels A NumPy array to fill with what was decoded. */
  copyTo(pixels) {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#pen);
    const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    const buffer = pixels.getBuffer();
    buffer.data.set(data);
    buffer.release();
    free(data);
  }

  /** @param {number} width @param {number} height @param {number} quality */
  async encoded(width, height, quality) {
    const { canvas } = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#pen);
    await pause(0); // Lets Python start the detector first, so that the two run side by side.
    const jpeg = encoded(canvas, width, height, "image/jpeg", quality);
    canvas.width = 0; // Frees its memory now.
    return (await jpeg).arrayBuffer();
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

// The pixels of the live camera's frames, for `frames.py`.

import { free } from "../../screens/static/scripts/memory.js";
import { encoded, newCanvas } from "../../screens/static/scripts/pictures.js";

/** Kept from frame to frame. @type {OffscreenCanvasRenderingContext2D | undefined} */
let pen;

export class FramePixels {
  /** @param {ImageBitmap} bitmap */
  constructor(bitmap) {
    this.bitmap = bitmap;
    this.width = bitmap.width;
    this.height = bitmap.height;
  }

  /** @param {any} pixels A NumPy array to fill. */
  copyTo(pixels) {
    if (pen?.canvas.width !== this.width || pen.canvas.height !== this.height) pen = newCanvas(this.width, this.height);
    pen.drawImage(this.bitmap, 0, 0);
    this.bitmap.close();
    const { data } = pen.getImageData(0, 0, this.width, this.height);
    const buffer = pixels.getBuffer();
    buffer.data.set(data);
    buffer.release();
    free(data);
  }
}

/** @param {any} pixels A NumPy array. @param {number} width @param {number} height @param {number} quality */
export async function asJpeg(pixels, width, height, quality) {
  const buffer = pixels.getBuffer();
  const image = new ImageData(new Uint8ClampedArray(buffer.data), buffer.shape[1]);
  buffer.release();
  const bitmap = await createImageBitmap(image);
  free(image.data);
  const jpeg = encoded(bitmap, width, height, "image/jpeg", quality);
  bitmap.close();
  return (await jpeg).arrayBuffer();
}

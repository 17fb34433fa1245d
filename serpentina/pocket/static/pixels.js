// Pixels on their way from the browser's pictures to NumPy, and back as a JPEG. `picture.py` is the other side.

import { free } from "../../screens/static/scripts/memory.js";
import { canBeCopied, encoded, newCanvas } from "../../screens/static/scripts/pictures.js";

export class Pixels {
  /** @param {ImageBitmap | VideoFrame} picture @param {number} [width] @param {number} [height] To scale it to. */
  constructor(picture, width, height) {
    const isBitmap = picture instanceof ImageBitmap;
    this.picture = picture;
    this.width = width ?? (isBitmap ? picture.width : picture.displayWidth);
    this.height = height ?? (isBitmap ? picture.height : picture.displayHeight);
  }

  /** Once, since it closes the picture. @param {any} pixels A NumPy array to fill with RGBA. */
  async moveTo(pixels) {
    const { picture, width, height } = this;
    try {
      if (canBeCopied(picture, width, height) && (await copy(/** @type {VideoFrame} */ (picture), pixels))) return;
      // Chromium would cache a decoded frame that is drawn, but not its bitmap.
      this.#draw(picture instanceof ImageBitmap ? picture : await createImageBitmap(picture), pixels);
    } finally {
      picture.close();
    }
  }

  /** @param {ImageBitmap} bitmap @param {any} pixels */
  #draw(bitmap, pixels) {
    const { width, height } = this;
    const pen = newCanvas(width, height);
    pen.fillStyle = "dimgray"; // Behind what is transparent.
    pen.fillRect(0, 0, width, height);
    pen.drawImage(bitmap, 0, 0, width, height);
    const { data } = pen.getImageData(0, 0, width, height);
    bitmap.close();
    pen.canvas.width = 0; // Frees its memory now.
    const buffer = pixels.getBuffer();
    buffer.data.set(data);
    buffer.release();
    free(data);
  }
}

/**
 * Several times faster than drawing, for which Chromium also caches 500 MB of a camera's frames.
 * Resolves to whether it has worked.
 * @param {VideoFrame} frame @param {any} pixels
 */
async function copy(frame, pixels) {
  const buffer = pixels.getBuffer("i32");
  try {
    // Chromium decodes photos to BGRX, and takes longer to convert that, with a copy that it keeps.
    const isReversed = frame.format === "BGRX";
    await frame.copyTo(buffer.data, isReversed ? {} : { format: "RGBA" });
    if (isReversed) swapRedAndBlue(buffer.data);
    return buffer.data.length > 0; // It is empty if Python's heap has grown, and so perhaps moved, meanwhile.
  } catch {
    return false;
  } finally {
    buffer.release();
  }
}

/** @param {Int32Array} pixels */
function swapRedAndBlue(pixels) {
  for (let at = 0, end = pixels.length | 0; at < end; at++) {
    const pixel = pixels[at];
    pixels[at] = 0xff000000 | (pixel << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  }
}

/** @param {any} pixels A NumPy array. @param {number} width @param {number} height @param {number} quality */
export async function asJpeg(pixels, width, height, quality) {
  const buffer = pixels.getBuffer("u8clamped");
  const image = new ImageData(buffer.data, buffer.shape[1]);
  const pen = newCanvas(image.width, image.height, false);
  pen.putImageData(image, 0, 0);
  buffer.release();
  const jpeg = encoded(pen.canvas, width, height, "image/jpeg", quality);
  pen.canvas.width = 0;
  return (await jpeg).arrayBuffer();
}

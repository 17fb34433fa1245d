// Pictures made with a canvas.

import { free } from "./memory.js";

/** Long sides for a smaller copy of a photo. The first loses nothing that reading needs. */
export const SMALLER_SIDES = [2560, 1920, 1280];
const WORTH_SHRINKING = 0.9;
const JPEG_QUALITY = 0.9;

/** Only a `VideoFrame` that knows of rotation is sure to be upright. Such a one can be copied as RGBA, too. */
export const HAS_FRAMES = "rotation" in (self.VideoFrame?.prototype ?? {});

/** Whether `copyTo` gives it upright and at that size. @param {any} picture @param {number} width @param {number} height */
export const canBeCopied = ({ rotation, flip, visibleRect }, width, height) =>
  rotation === 0 && !flip && visibleRect.width === width && visibleRect.height === height;

/** @param {number} width @param {number} height */
export function newCanvas(width, height, alpha = true) {
  const canvas = new OffscreenCanvas(Math.round(width), Math.round(height));
  return /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { alpha, willReadFrequently: true })
  );
}

/** A browser that resists fingerprinting hands back stripes for whatever was drawn. */
export function isCanvasFaithful() {
  const pen = newCanvas(8, 8);
  pen.fillStyle = "rgb(200, 100, 50)";
  pen.fillRect(0, 0, 8, 8);
  const drawn = [200, 100, 50, 255];
  return pen.getImageData(0, 0, 8, 8).data.every((level, at) => Math.abs(level - drawn[at % 4]) < 8);
}

/** @param {CanvasImageSource} source @param {number} width @param {number} height */
export function encoded(source, width, height, type = "image/jpeg", quality = JPEG_QUALITY) {
  const pen = newCanvas(width, height, type !== "image/jpeg");
  pen.drawImage(source, 0, 0, pen.canvas.width, pen.canvas.height);
  const file = pen.canvas.convertToBlob({ type, quality });
  pen.canvas.width = 0; // Frees its memory now.
  return file;
}

/**
 * The frame that it shows. Chromium caches 500 MB of those that are drawn, so it is copied if it can be.
 * @param {HTMLVideoElement} video @param {number} quality
 */
export async function frameAsJpeg(video, quality) {
  const { videoWidth: width, videoHeight: height } = video;
  const frame = HAS_FRAMES ? new VideoFrame(video) : undefined;
  try {
    if (!frame || !canBeCopied(frame, width, height)) return encoded(video, width, height, "image/jpeg", quality);
    const [image, pen] = [new ImageData(width, height), newCanvas(width, height, false)];
    await frame.copyTo(image.data, { format: "RGBA" });
    pen.putImageData(image, 0, 0);
    free(image.data);
    const jpeg = pen.canvas.convertToBlob({ type: "image/jpeg", quality });
    pen.canvas.width = 0;
    return jpeg;
  } finally {
    frame?.close();
  }
}

/** A smaller copy of the photo, or the photo itself if none can be made. @param {Blob} file */
export async function shrunk(file, longSide = SMALLER_SIDES[0]) {
  try {
    if (!isCanvasFaithful()) return file;
    const picture = await createImageBitmap(file);
    const scale = longSide / Math.max(picture.width, picture.height);
    const smaller = scale < WORTH_SHRINKING && (await encoded(picture, picture.width * scale, picture.height * scale));
    picture.close();
    return smaller && smaller.size < file.size ? smaller : file;
  } catch {
    return file; // HEIC, or no picture at all: the host knows what to do or say.
  }
}

// Pictures made with a canvas.

/** Long sides for a smaller copy of a photo. The first loses nothing that reading needs. */
export const SMALLER_SIDES = [2560, 1920, 1280];
const WORTH_SHRINKING = 0.9;
const JPEG_QUALITY = 0.9;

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

// Pictures made with a canvas.

const LONG_SIDE = 2560;
const WORTH_SHRINKING = 0.9;
const JPEG_QUALITY = 0.9;

/** @param {number} width @param {number} height */
function newCanvas(width, height) {
  const size = { width: Math.round(width), height: Math.round(height) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/** A browser that resists fingerprinting hands back stripes for whatever was drawn. */
export function isCanvasFaithful() {
  const pen = newCanvas(8, 8);
  pen.fillStyle = "rgb(200, 100, 50)";
  pen.fillRect(0, 0, 8, 8);
  const drawn = [200, 100, 50, 255];
  return pen.getImageData(0, 0, 8, 8).data.every((level, at) => Math.abs(level - drawn[at % 4]) < 8);
}

/**
 * @param {CanvasImageSource} source @param {number} width @param {number} height
 * @returns {Promise<Blob | null>}
 */
export function encoded(source, width, height, type = "image/jpeg") {
  const pen = newCanvas(width, height);
  pen.drawImage(source, 0, 0, pen.canvas.width, pen.canvas.height);
  return new Promise((resolve) => pen.canvas.toBlob(resolve, type, JPEG_QUALITY));
}

/** The photo at the size that reading needs, or as it is if that cannot be made. @param {Blob} file */
export async function shrunk(file) {
  try {
    if (!isCanvasFaithful()) return file;
    const picture = await createImageBitmap(file);
    const scale = LONG_SIDE / Math.max(picture.width, picture.height);
    const smaller = scale < WORTH_SHRINKING && (await encoded(picture, picture.width * scale, picture.height * scale));
    picture.close();
    return smaller && smaller.size < file.size ? smaller : file;
  } catch {
    return file; // HEIC, or no picture at all: the host knows what to do or say.
  }
}

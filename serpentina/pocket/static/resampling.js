// Resamples NumPy's RGBA arrays where they lie, for `picture.py`. A pixel is one 32-bit number.
// Masking spreads two of its channels over 16 bits each, so that one operation serves both.

/** @typedef {{ data: Int32Array, offset: number, shape: number[], strides: number[] }} Pixels */

const EVERY_OTHER = 0x00ff00ff;
const ONE_IN_EACH = 0x00010001;
const WHOLE = 256; // Weights are shares of this.

/** @param {"warp" | "halve" | "average"} how @param {any} source @param {any} result @param {number[]} matrix */
export function resample(how, source, result, ...matrix) {
  const [from, to] = [source.getBuffer("i32"), result.getBuffer("i32")];
  ({ warp, halve, average })[how](from, to, matrix);
  from.release();
  to.release();
}

/** Bilinear, repeating the border. @param {Pixels} from @param {Pixels} to @param {number[]} toResult */
function warp({ data, offset, shape, strides: [stride] }, { data: result, shape: [height, width] }, toResult) {
  const [a, b, c, d, e, f, g, h, i] = inverted(toResult);
  const lastY = (shape[0] - 1) << 8;
  const lastX = (shape[1] - 1) << 8;
  for (let row = 0, at = 0; row < height; row++) {
    const startX = b * row + c;
    const startY = e * row + f;
    const startDepth = h * row + i;
    for (let column = 0; column < width; column++) {
      const scale = WHOLE / (g * column + startDepth);
      const x = clamped((a * column + startX) * scale, lastX);
      const y = clamped((d * column + startY) * scale, lastY);
      const right = x < lastX ? 1 : 0;
      const upper = (offset + Math.imul(y >> 8, stride) + (x >> 8)) | 0;
      const lower = y < lastY ? (upper + stride) | 0 : upper;
      const p = data[upper];
      const q = data[upper + right];
      const r = data[lower];
      const s = data[lower + right];
      const even = mixed(mixed(p, q, x), mixed(r, s, x), y);
      result[at++] = even | (mixed(mixed(p >> 8, q >> 8, x), mixed(r >> 8, s >> 8, x), y) << 8);
    }
  }
}

/** But for its scale, which means nothing in a homography. @param {number[]} matrix */
const inverted = ([a, b, c, d, e, f, g, h, i]) => [
  ...[e * i - f * h, c * h - b * i, b * f - c * e],
  ...[f * g - d * i, a * i - c * g, c * d - a * f],
  ...[d * h - e * g, b * g - a * h, a * e - b * d],
];

/** @param {number} place @param {number} last */
const clamped = (place, last) => (place > 0 ? (place < last ? (place + 0.5) | 0 : last | 0) : 0);

/** Of the even channels. @param {number} first @param {number} second @param {number} place Its last byte weighs. */
function mixed(first, second, place) {
  const start = first & 0x00ff00ff;
  return (((start << 8) + Math.imul((second & 0x00ff00ff) - start, place & 255) + 0x00800080) >> 8) & 0x00ff00ff;
}

/** @param {Pixels} from @param {Pixels} to */
function halve({ data, offset, strides: [stride] }, { data: result, shape: [height, width] }) {
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0, upper = offset + 2 * row * stride; column < width; column++, upper += 2) {
      const a = data[upper];
      const b = data[upper + 1];
      const c = data[upper + stride];
      const d = data[upper + stride + 1];
      result[at++] = meanOfFour(a, b, c, d) | (meanOfFour(a >> 8, b >> 8, c >> 8, d >> 8) << 8);
    }
  }
}

/** Of the even channels. @param {number} a @param {number} b @param {number} c @param {number} d */
const meanOfFour = (a, b, c, d) =>
  (((a & EVERY_OTHER) + (b & EVERY_OTHER) + (c & EVERY_OTHER) + (d & EVERY_OTHER) + 2 * ONE_IN_EACH) >> 2) &
  EVERY_OTHER;

/** Each new pixel is the mean of what it covers. @param {Pixels} from @param {Pixels} to */
function average({ data, offset, shape, strides: [stride] }, { data: result, shape: [height, width] }) {
  const [down, across] = [shape[0] / height, shape[1] / width];
  const share = 1 / (down * across);
  for (let row = 0, at = 0; row < height; row++) {
    const top = row * down;
    const bottom = Math.min(top + down, shape[0]);
    for (let column = 0; column < width; column++) {
      const left = column * across;
      const right = Math.min(left + across, shape[1]);
      let red = 0.5;
      let green = 0.5;
      let blue = 0.5;
      for (let y = top | 0; y < bottom; y++) {
        const rowWeight = covered(y, top, bottom) * share;
        for (let x = left | 0; x < right; x++) {
          const weight = rowWeight * covered(x, left, right);
          const pixel = data[offset + y * stride + x];
          red += weight * (pixel & 255);
          green += weight * ((pixel >> 8) & 255);
          blue += weight * ((pixel >> 16) & 255);
        }
      }
      result[at++] = red | (green << 8) | (blue << 16);
    }
  }
}

/** How much of a pixel lies between two places. @param {number} pixel @param {number} start @param {number} end */
const covered = (pixel, start, end) => Math.min(pixel + 1, end) - Math.max(pixel, start);

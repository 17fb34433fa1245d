// Resamples NumPy's RGBA arrays where they lie, for `picture.py`. A pixel is one 32-bit number.
// Masking spreads two of its channels over 16 bits each, so that one operation serves both.
// Each `| 0` tells the compiler that a number stays whole, which spares it a check for every pixel.

/** @typedef {{ data: Int32Array, offset: number, shape: number[], strides: number[] }} Pixels */

/** @param {"warp" | "halve" | "average"} how @param {any} source @param {any} result @param {number[]} matrix */
export function resample(how, source, result, ...matrix) {
  const [from, to] = [source.getBuffer("i32"), result.getBuffer("i32")];
  ({ warp, halve, average })[how](from, to, matrix);
  from.release();
  to.release();
}

/** Bilinear, repeating the border. @param {Pixels} from @param {Pixels} to @param {number[]} toResult */
function warp(from, to, toResult) {
  const [a, b, c, d, e, f, g, h, i] = Float64Array.from(inverted(toResult));
  for (let row = 0; row < to.shape[0]; row++) warpRow(from, to, row, a, b * row + c, d, e * row + f, g, h * row + i);
}

/**
 * Places are in 256ths of a pixel. X, y and depth each change by a step from one column to the next.
 * @type {(from: Pixels, to: Pixels, row: number, ...stepsAndStarts: number[]) => void}
 */
function warpRow({ data, offset, shape, strides }, to, row, stepX, startX, stepY, startY, stepDepth, startDepth) {
  const [result, width, stride] = [to.data, to.shape[1] | 0, strides[0] | 0];
  const [lastY, lastX] = [(shape[0] - 1) << 8, (shape[1] - 1) << 8];
  for (let column = 0, at = Math.imul(row, width); column < width; column++) {
    const scale = 256 / (stepDepth * column + startDepth);
    const x = clamped(((stepX * column + startX) * scale + 0.5) | 0, lastX);
    const y = clamped(((stepY * column + startY) * scale + 0.5) | 0, lastY);
    const right = x < lastX ? 1 : 0;
    const upper = (offset + Math.imul(y >> 8, stride) + (x >> 8)) | 0;
    const lower = y < lastY ? (upper + stride) | 0 : upper;
    const p = data[upper];
    const q = data[(upper + right) | 0];
    const r = data[lower];
    const s = data[(lower + right) | 0];
    const greens = mixed(((p >> 8) & 255) | ((r << 8) & 0xff0000), ((q >> 8) & 255) | ((s << 8) & 0xff0000), x);
    result[at++] = mixed(mixed(p, q, x), mixed(r, s, x), y) | (mixed(greens, greens >> 16, y) << 8);
  }
}

/** But for its scale, which means nothing in a homography. @param {number[]} matrix */
const inverted = ([a, b, c, d, e, f, g, h, i]) => [
  ...[e * i - f * h, c * h - b * i, b * f - c * e],
  ...[f * g - d * i, a * i - c * g, c * d - a * f],
  ...[d * h - e * g, b * g - a * h, a * e - b * d],
];

/** @param {number} place @param {number} last */
function clamped(place, last) {
  return Math.max(0, Math.min(place, last));
}

/** Of the even channels. @param {number} first @param {number} second @param {number} place Its last byte weighs. */
function mixed(first, second, place) {
  const start = first & 0x00ff00ff;
  return (((start << 8) + Math.imul((second & 0x00ff00ff) - start, place & 255) + 0x00800080) >> 8) & 0x00ff00ff;
}

/** @param {Pixels} from @param {Pixels} to */
function halve({ data, offset, strides }, { data: result, shape }) {
  const [height, width, stride] = [shape[0] | 0, shape[1] | 0, strides[0] | 0];
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0, upper = (offset + 2 * row * stride) | 0; column < width; column++, upper = (upper + 2) | 0) {
      const lower = (upper + stride) | 0;
      const a = data[upper];
      const b = data[(upper + 1) | 0];
      const c = data[lower];
      const d = data[(lower + 1) | 0];
      result[at++] = meanOfFour(a, b, c, d, 0xff00ff) | meanOfFour(a, b, c, d, 0xff00);
    }
  }
}

/** @param {number} a @param {number} b @param {number} c @param {number} d @param {number} channels A mask. */
function meanOfFour(a, b, c, d, channels) {
  return (((a & channels) + (b & channels) + (c & channels) + (d & channels) + (0x020202 & channels)) >> 2) & channels;
}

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

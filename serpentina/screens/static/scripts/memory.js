/**
 * Frees a buffer now by detaching it. Garbage collection is so rare that photos would fill the memory.
 * @param {ArrayBufferView | ArrayBuffer} bytes
 */
export function free(bytes) {
  const buffer = ArrayBuffer.isView(bytes) ? bytes.buffer : bytes;
  if (buffer.byteLength) structuredClone(null, { transfer: [buffer] });
}

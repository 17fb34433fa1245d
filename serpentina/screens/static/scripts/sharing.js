// Passes a result on through the share sheet. Plain HTTP has none, so there it is saved or copied.

import { encoded, isCanvasFaithful } from "./pictures.js";

/** Whether the share sheet took it. Closing the sheet counts too. @param {ShareData} data */
async function offered(data) {
  if (!navigator.canShare?.(data)) return false;
  return navigator.share(data).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/** @param {SVGElement} poster */
export async function sharePicture(poster) {
  const svg = new XMLSerializer().serializeToString(poster);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const png = isCanvasFaithful() && (await encoded(image, image.width, image.height, "image/png"));
  const file = png
    ? new File([png], "serpentina.png", { type: png.type })
    : new File([svg], "serpentina.svg", { type: "image/svg+xml" });
  await shareFile(file);
}

/** @param {File} file */
export async function shareFile(file) {
  if (!(await offered({ files: [file] }))) save(file);
}

/** @param {File} file */
export function save(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

/** Resolves to whether it was copied. @param {HTMLTextAreaElement} field */
export async function shareText(field) {
  if (await offered({ text: field.value })) return false;
  field.select();
  return document.execCommand("copy");
}

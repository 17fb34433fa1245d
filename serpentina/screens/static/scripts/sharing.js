// Passes a result on through the share sheet. Plain HTTP has none, so there it is saved or copied.

import { encoded, isCanvasFaithful } from "./pictures.js";

/**
 * Nobody can tell whether a `downloaded` file was saved.
 * @typedef {"shared" | "cancelled" | "downloaded"} Outcome
 * @typedef {() => Promise<void>} AskForTap
 */

/** Nothing, if there is no share sheet for it. @param {ShareData} data @returns {Promise<Outcome | undefined>} */
async function offered(data) {
  if (!navigator.canShare?.(data)) return undefined;
  return navigator.share(data).then(
    () => "shared",
    (error) => (error.name === "AbortError" ? "cancelled" : undefined),
  );
}

/** @param {SVGElement} poster @param {AskForTap} askForTap */
export async function sharePicture(poster, askForTap) {
  const svg = new XMLSerializer().serializeToString(poster);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const png = isCanvasFaithful() && (await encoded(image, image.width, image.height, "image/png"));
  const file = png
    ? new File([png], "serpentina.png", { type: png.type })
    : new File([svg], "serpentina.svg", { type: "image/svg+xml" });
  await shareFile(file, askForTap);
}

/** @param {File} file @param {AskForTap} askForTap */
export async function shareFile(file, askForTap) {
  // The sheet opens only just after a tap, and the file may have taken longer to make.
  if (navigator.canShare?.({ files: [file] }) && navigator.userActivation?.isActive === false) await askForTap();
  return (await offered({ files: [file] })) ?? download(file);
}

/** From an iPhone's home screen a download may do nothing. @param {File} file @param {AskForTap} askForTap */
export async function saveFile(file, askForTap) {
  return "standalone" in navigator && navigator.standalone ? shareFile(file, askForTap) : download(file);
}

/** @param {File} file @returns {Outcome} */
function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  return "downloaded";
}

/** Resolves to whether it was copied. @param {HTMLTextAreaElement} field */
export async function shareText(field) {
  if (await offered({ text: field.value })) return false;
  field.select();
  return document.execCommand("copy");
}

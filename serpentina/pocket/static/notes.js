// The banners above the screens, which work without Python. Their text is in index.html.

import { OWN_NAME, withStorage } from "../../screens/static/scripts/local-storage.js";

/** @param {string} name */
const noteOf = (name) => /** @type {HTMLElement} */ (document.querySelector(`[data-note=${name}]`));
/** @param {string} name */
const closedKey = (name) => `${OWN_NAME}.closed.${name}`;

/** @param {string} name */
export function showNote(name, isShown = true, reason = "") {
  noteOf(name).hidden = !isShown;
  /** @type {HTMLElement} */ (noteOf(name).querySelector("small")).textContent = reason;
}

/** Unless it was closed before. A private window forgets that, so it says so every time. @param {string} name */
export function showNoteOnce(name) {
  showNote(name, !withStorage((storage) => storage.getItem(closedKey(name))));
}

/** @param {number} share */
export function showProgress(share) {
  showNote("interrupted", false);
  /** @type {HTMLProgressElement} */ (document.querySelector("progress")).value = share;
}

/** @param {string} does @param {boolean} isShown */
export function showButton(does, isShown = true) {
  /** @type {HTMLElement} */ (document.querySelector(`[data-does=${does}]`)).hidden = !isShown;
}

/** Any other button closes its note. @param {Record<string, () => unknown>} buttons By their `data-does`. */
export function answerNotes(buttons) {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-does]"))) {
    const note = String(button.closest("[data-note]")?.getAttribute("data-note"));
    const close = () => {
      showNote(note, false);
      withStorage((storage) => storage.setItem(closedKey(note), "yes"));
    };
    button.onclick = buttons[String(button.dataset.does)] ?? close;
  }
}

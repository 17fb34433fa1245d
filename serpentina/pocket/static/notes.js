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

/** @param {number | null} share Nothing, while there is no connection. */
export function showProgress(share) {
  noteOf("interrupted").hidden = share !== null;
  if (share !== null) /** @type {HTMLProgressElement} */ (document.querySelector("progress")).value = share;
}

/** @param {Record<string, () => unknown>} buttons By their `data-does`. */
export function answerNotes(buttons) {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-does]"))) {
    const { note } = /** @type {HTMLElement} */ (button.parentElement).dataset;
    const close = () => {
      showNote(String(note), false);
      withStorage((storage) => storage.setItem(closedKey(String(note)), "yes"));
    };
    button.onclick = buttons[String(button.dataset.does)] ?? close;
  }
}

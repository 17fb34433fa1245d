// Guides the player to the home screen. On an iPhone, the app there has a storage of its own.

import { showButton, showNote, showNoteOnce } from "./notes.js";

/** Only Apple's browsers have it. */
const { standalone } = /** @type {{ standalone?: boolean }} */ (navigator);

export class HomeScreen {
  /** The browser's offer to install. @type {any} */
  #offer;
  #hasMatches = false;

  constructor() {
    addEventListener("beforeinstallprompt", (event) => {
      this.#offer = event;
      showButton("install");
    });
    addEventListener("appinstalled", () => showNote("kept_here", false));
  }

  install() {
    showButton("install", false); // An offer can be used once.
    return this.#offer.prompt();
  }

  /** The player has seen a download in Safari, and does not expect another. */
  downloading() {
    showNote("own_copy", standalone === true);
  }

  /** @param {boolean} isNew Whether the app has just been downloaded. */
  started(isNew) {
    showNote("own_copy", false);
    showNote("own_matches", standalone === true && isNew);
  }

  /** Call it with each screen. @param {() => Promise<boolean>} hasMatches */
  async follow(hasMatches) {
    if (standalone === undefined || this.#hasMatches || !(await hasMatches())) return;
    this.#hasMatches = true;
    showButton("backUp");
    showNote("own_matches", false);
    if (!standalone) showNoteOnce("home_screen");
  }

  /** When the player starts a match, and not on the first screen. */
  sayWhereMatchesAre() {
    if (!standalone) showNoteOnce(standalone === false ? "home_screen" : "kept_here");
  }
}

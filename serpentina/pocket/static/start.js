// The entry point. It shows a saved screen at once, while the download and Python start in the background.

import { OWN_NAME, withStorage } from "../../screens/static/scripts/local-storage.js";
import { save } from "../../screens/static/scripts/sharing.js";
import { View } from "../../screens/static/scripts/view.js";
import { Engine } from "./engine.js";
import { Installation } from "./installing.js";
import { lookUpLanguage } from "./language.js";
import { answerNotes, showNote, showNoteOnce } from "./notes.js";
import { Pocket, withoutPhotos } from "./pocket.js";

/** @import { Screen } from "../../screens/static/scripts/host.js" */

const SCREEN_KEY = `${OWN_NAME}.screen`;
const NEW_MATCH_FORM = 'data-do="start_match"';
const DAMAGE = ["database_damaged", "database_foreign"];

const facts = JSON.parse(String(document.getElementById("facts")?.textContent));
const release = String(document.documentElement.dataset.release);

const firstScreen = () => facts.firstScreens[lookUpLanguage(navigator.languages, facts)];

class App {
  /** @type {View | undefined} */
  view;
  #isKept = false;
  #tabs = new BroadcastChannel(OWN_NAME);
  /** The last one that was drawn, in an earlier visit if need be. @type {Screen} */
  #screen = withStorage((storage) => JSON.parse(storage[SCREEN_KEY])) ?? firstScreen();

  constructor() {
    document.documentElement.lang = this.#screen.language;
    this.installation = new Installation(
      release,
      () => {
        this.#tabs.postMessage("replaced");
        location.reload();
      },
      () => this.#offerUpdate(),
    );
    this.engine = new Engine(facts, this.installation.complete(this.#screen.isAtRest), {
      onStart: (isKept) => this.#started(isKept),
      onFailure: (reason) => showNote("failed", true, reason),
      onProblem: (problem) => showNote("damaged", DAMAGE.includes(problem)),
    });
    this.#tabs.onmessage = ({ data }) => (data === "replaced" ? location.reload() : this.view?.outbox.refresh());
    addEventListener("click", () => navigator.storage?.persist?.(), { once: true });
    addEventListener("visibilitychange", () => document.hidden || this.installation.lookForNext());
    answerNotes({
      update: () => this.installation.update(),
      save: () => this.#saveDamaged(),
      afresh: () => this.engine.call("startAfresh", []).then(() => location.reload()),
    });
  }

  async show() {
    const host = new Pocket(
      this.engine,
      (screen) => this.#drawn(screen),
      () => this.#tabs.postMessage("changed"),
    );
    this.view = await View.open(/** @type {HTMLElement} */ (document.getElementById("screens")), host, this.#screen);
    this.view.root.addEventListener("click", (event) => this.#download(event));
    Object.assign(window, { serpentina: this.view, pocket: this });
  }

  /** @param {boolean} isKept */
  #started(isKept) {
    this.#isKept = isKept;
    showNote("failed", false);
    showNote("unkept", !isKept);
    this.installation.lookForNext();
  }

  /** @param {Screen} screen */
  #drawn(screen) {
    if (screen.html === null) return;
    this.#screen = { ...screen, html: withoutPhotos(screen.html) };
    if (this.#isKept) withStorage((storage) => storage.setItem(SCREEN_KEY, JSON.stringify(this.#screen)));
    if (screen.problem) this.engine.listener.onProblem(screen.problem);
    this.#offerUpdate();
    if (this.#isKept && screen.html.includes(NEW_MATCH_FORM)) this.#sayWhereMatchesAre();
  }

  /** When the player starts a match, and not on the first screen. */
  #sayWhereMatchesAre() {
    const isSafariTab = "standalone" in navigator && !navigator.standalone;
    showNoteOnce(isSafariTab ? "home_screen" : "kept_here");
  }

  /** A reload would lose matches that are only in memory. */
  #offerUpdate() {
    showNote("update", Boolean(this.installation.next) && this.#screen.isAtRest && this.#isKept);
  }

  /** @param {MouseEvent} event */
  async #download(event) {
    const link = /** @type {Element} */ (event.target).closest("a[href^='api/']")?.getAttribute("href");
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    try {
      save(await this.engine.call("download", [link.slice("api/".length)]));
    } catch (error) {
      showNote("unsaved", true, /** @type {Error} */ (error).message);
    }
    this.view?.outbox.refresh();
  }

  async #saveDamaged() {
    save(await this.engine.call("damagedFile", []));
    document.querySelector("[data-does=afresh]")?.removeAttribute("hidden");
  }
}

if (document.querySelector("#too-old[hidden]")) new App().show();

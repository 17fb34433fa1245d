// The entry point. It shows a saved screen at once, while the download and Python start in the background.

import { OWN_NAME, withStorage } from "../../screens/static/scripts/local-storage.js";
import { pendingPhotos } from "../../screens/static/scripts/pending-photo.js";
import { View } from "../../screens/static/scripts/view.js";
import { Engine } from "./engine.js";
import { HomeScreen } from "./home-screen.js";
import { Installation } from "./installing.js";
import { lookUpLanguage } from "./language.js";
import { answerNotes, showNote } from "./notes.js";
import { Pocket, withoutPhotos } from "./pocket.js";
import { Saving } from "./saving.js";

/** @import { Screen } from "../../screens/static/scripts/host.js" */

const SCREEN_KEY = `${OWN_NAME}.screen`;
const NEW_MATCH_FORM = 'data-do="start_match"';
const DAMAGE = ["database_damaged", "database_foreign"];

const facts = JSON.parse(String(document.getElementById("facts")?.textContent));
const release = String(document.documentElement.dataset.release);

const firstScreen = () => facts.firstScreens[lookUpLanguage(navigator.languages, facts)];

/** Once a waiting photo is stored. */
const reload = () => pendingPhotos.settled().then(() => location.reload());

class App {
  /** @type {View | undefined} */
  view;
  #isKept = false;
  #tabs = new BroadcastChannel(OWN_NAME);
  #homeScreen = new HomeScreen();
  #parent = /** @type {HTMLElement} */ (document.getElementById("screens"));
  /** The last one that was drawn, in an earlier visit if need be. @type {Screen & { release: string }} */
  #screen = withStorage((storage) => JSON.parse(storage[SCREEN_KEY])) ?? { ...firstScreen(), release };

  constructor() {
    document.documentElement.lang = this.#screen.language;
    this.installation = new Installation(release, {
      onDownload: () => this.#homeScreen.downloading(),
      onReplaced: () => {
        this.#tabs.postMessage("replaced");
        reload();
      },
      onNext: () => this.#offerUpdate(),
    });
    this.engine = new Engine(facts, this.installation.complete(this.#screen.isAtRest), {
      onStart: (isKept) => this.#started(isKept),
      onFailure: (reason) => showNote("failed", true, reason),
      onNetworks: (failure) => showNote("no_networks", Boolean(failure), failure),
      onProblem: (problem) => showNote("damaged", DAMAGE.includes(problem)),
    });
    this.#tabs.onmessage = ({ data }) => (data === "replaced" ? reload() : this.view?.outbox.refresh());
    addEventListener("click", () => navigator.storage?.persist?.(), { once: true });
    addEventListener("visibilitychange", () => document.hidden || this.installation.lookForNext());
  }

  async show() {
    const host = new Pocket(
      this.engine,
      this.installation,
      (screen) => this.#drawn(screen),
      () => this.#tabs.postMessage("changed"),
    );
    // Another release's screen does not fit these scripts, so the player waits for Python this once.
    const isOutdated = this.#screen.release !== release;
    this.#showUpdating(isOutdated);
    const view = await View.open(this.#parent, host, isOutdated ? firstScreen() : this.#screen);
    this.view = view;
    const saving = new Saving(this.engine, view);
    answerNotes({
      update: () => this.installation.update(),
      reload,
      install: () => this.#homeScreen.install(),
      backUp: () => saving.save("backup"),
      restore: () => /** @type {HTMLElement} */ (view.root.querySelector("input[name=backup]")).click(),
      saved: () => saving.countBackup(),
      save: () => saving.saveDamaged(),
      afresh: () => this.engine.call("startAfresh", []).then(reload),
    });
    Object.assign(window, { serpentina: view, pocket: this });
  }

  /** @param {boolean} isUpdating */
  #showUpdating(isUpdating) {
    showNote("updating", isUpdating);
    this.#parent.style.visibility = isUpdating ? "hidden" : "";
  }

  /** @param {boolean} isKept */
  #started(isKept) {
    this.#isKept = isKept;
    showNote("failed", false);
    showNote("unkept", !isKept);
    this.installation.lookForNext();
    this.#homeScreen.started(this.installation.isNew);
  }

  /** @param {Screen} screen */
  #drawn(screen) {
    if (screen.html === null) return;
    this.#screen = { ...screen, html: withoutPhotos(screen.html), release };
    this.#showUpdating(false);
    if (this.#isKept) withStorage((storage) => storage.setItem(SCREEN_KEY, JSON.stringify(this.#screen)));
    if (screen.problem) this.engine.listener.onProblem(screen.problem);
    this.#offerUpdate();
    this.#homeScreen.follow(() => this.engine.call("lastChange", []).then(Boolean, () => false));
    if (this.#isKept && screen.html.includes(NEW_MATCH_FORM)) this.#homeScreen.sayWhereMatchesAre();
  }

  /** A reload would lose matches that are only in memory. */
  #offerUpdate() {
    showNote("update", Boolean(this.installation.next) && this.#screen.isAtRest && this.#isKept);
  }
}

if (document.querySelector("#too-old[hidden]")) new App().show();

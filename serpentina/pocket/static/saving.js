// The files that the screens link to. A backup counts only when it is known to have left the app.

import { saveFile } from "../../screens/static/scripts/sharing.js";
import { showButton, showNote } from "./notes.js";

export class Saving {
  /** The last change that the latest backup holds. */
  #change = 0;

  /** @param {import("./engine.js").Engine} engine @param {import("../../screens/static/scripts/view.js").View} view */
  constructor(engine, view) {
    this.engine = engine;
    this.view = view;
    view.root.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[href^='api/']")?.getAttribute("href");
      if (!link || event.defaultPrevented) return;
      event.preventDefault();
      this.save(link.slice("api/".length));
    });
  }

  /** @param {string} path */
  async save(path) {
    try {
      // A database that cannot be upgraded has no such number, and can still be saved.
      const change = await this.engine.call("lastChange", []).catch(() => 0);
      const file = await this.engine.call("download", [path]);
      this.view.outbox.refresh();
      const outcome = await saveFile(file, this.view.askForTap);
      if (path !== "backup") return;
      this.#change = change;
      showNote("is_saved", outcome === "downloaded");
      if (outcome === "shared") this.countBackup();
    } catch (error) {
      showNote("unsaved", true, /** @type {Error} */ (error).message);
    }
  }

  countBackup() {
    showNote("is_saved", false);
    this.view.outbox.send({ do: "count_backup", change: this.#change }, {});
  }

  async saveDamaged() {
    const outcome = await saveFile(await this.engine.call("damagedFile", []), this.view.askForTap);
    if (outcome !== "cancelled") showButton("afresh");
  }
}

// While a dialog or an inner screen is open, the history has one extra entry. So the browser's Back
// button closes that, and does not leave the app.

export class BackButton {
  #isInside = false;
  #isUnwinding = false;

  /** @param {() => void} goBack */
  constructor(goBack) {
    addEventListener("popstate", () => {
      const wasOurs = this.#isUnwinding;
      this.#isUnwinding = false;
      if (wasOurs) this.sync(this.#isInside);
      else if (!history.state?.inside) goBack();
    });
  }

  /** @param {boolean} isInside */
  sync(isInside) {
    this.#isInside = isInside;
    if (this.#isUnwinding || isInside === Boolean(history.state?.inside)) return;
    this.#isUnwinding = !isInside;
    if (isInside) history.pushState({ inside: true }, "");
    else history.back();
  }
}

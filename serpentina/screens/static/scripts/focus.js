// Where focus goes when the screen changes.

const FOCUS_ORDER = [
  ".overlay [autofocus]",
  ".overlay [data-focus]",
  "[data-camera=held] .camera [data-focus]",
  "footer [data-focus]",
  "main [data-focus]",
  "main",
];

/** @param {Element | null} element @returns {element is HTMLElement} */
const isReachable = (element) => Boolean(element?.getClientRects().length && !element.closest("[inert], :disabled"));

export class Focus {
  isByKeyboard = false;
  /** @type {Element | null} */
  #beforeOverlay = null;
  /** Holds focus only while no button can, as during the app's move. @type {Element | null} */
  #parked = null;

  /** @param {ShadowRoot} root */
  constructor(root) {
    this.root = root;
    addEventListener("keydown", () => this.#noteInput(true), true);
    addEventListener("pointerdown", () => this.#noteInput(false), true);
  }

  /** Changes the page, then moves focus if its element is gone or covered. @param {() => void} change */
  preserveAcross(change) {
    const before = this.root.activeElement;
    const wasCovered = this.#isCovered();
    const edited = this.root.querySelector("[data-edits]")?.getAttribute("data-edits");
    change();
    const hasOpened = !wasCovered && this.#isCovered();
    if (hasOpened) this.#beforeOverlay = before;
    const now = this.root.activeElement;
    if ((isReachable(now) && now !== this.#parked) || !(this.isByKeyboard || this.#isCovered())) return;
    const opener = wasCovered && !this.#isCovered() ? [this.#beforeOverlay] : [];
    const wanted = FOCUS_ORDER.flatMap((selector) => [...this.root.querySelectorAll(selector)]);
    // After the editor, never to Record, which one Enter too many would press.
    const hasEdited = typeof edited === "string" && !this.root.querySelector("[data-edits]") && !this.#isCovered();
    const card = hasEdited ? [this.root.querySelector(edited ? `.board [data-place="${edited}"]` : "footer")] : [];
    const next = [...card, ...opener, ...wanted].find(isReachable);
    next?.focus({ preventScroll: !this.isByKeyboard });
    this.#parked = next?.matches("main") ? next : null;
  }

  #isCovered() {
    return Boolean(this.root.querySelector(".frame[inert]"));
  }

  /** @param {boolean} isKeyboard */
  #noteInput(isKeyboard) {
    this.isByKeyboard = isKeyboard;
    if (!isKeyboard) this.#parked = null;
  }
}

// Playing by keyboard: where focus goes, and the keys of the card editor.

/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const FOCUS_ORDER = [
  ".overlay [autofocus]",
  ".overlay [data-focus]",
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
    change();
    const hasOpened = !wasCovered && this.#isCovered();
    if (hasOpened) this.#beforeOverlay = before;
    const now = this.root.activeElement;
    if ((isReachable(now) && now !== this.#parked) || !(this.isByKeyboard || this.#isCovered())) return;
    const opener = wasCovered && !this.#isCovered() && !this.root.querySelector(".dock") ? [this.#beforeOverlay] : [];
    const wanted = FOCUS_ORDER.flatMap((selector) => [...this.root.querySelectorAll(selector)]);
    const next = [...opener, ...wanted].find(isReachable);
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

/**
 * @param {KeyboardEvent} event @param {ShadowRoot} root
 * @param {(key: HTMLElement, fields?: object) => void} press
 */
export function handleEditorKey(event, root, press) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const keys = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-keys]")]).filter(isReachable);
  const at = keys.indexOf(/** @type {HTMLElement} */ (root.activeElement));
  const typed = keys.find((key) => [...String(key.dataset.keys)].includes(event.key.toLowerCase()));
  const step = ARROW_STEPS[event.key];
  if (typed) {
    typed.focus();
    press(typed);
  } else if (at >= 0 && step) keys[Math.min(Math.max(at + step, 0), keys.length - 1)].focus();
  else if (at >= 0 && event.key === "Enter") press(keys[at], { enter: true });
  else return;
  event.preventDefault();
}

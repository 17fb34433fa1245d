// Python sends each screen as HTML. This shows it, and sends a tapped element's data attributes back.

import { BackButton } from "./back-button.js";
import { DoubleTaps } from "./double-taps.js";
import { Focus } from "./focus.js";
import { Live } from "./live.js";
import { morphChildren } from "./morph.js";
import { Outbox } from "./outbox.js";
import { pendingPhotos } from "./pending-photo.js";
import { shareFile, sharePicture, shareText } from "./sharing.js";
import { Sound } from "./sound.js";
import { handleTyping } from "./typing.js";
import { Uploads } from "./uploads.js";
import { WakeLock } from "./wake-lock.js";

/** @import { Host, Screen } from "./host.js" */

const STYLES = ["base", "cards", "screens", "games", "history", "layouts", "camera"];
const TAPPABLE = "[data-do], [data-pick], [data-local], [data-light], a, summary, label, button";
// The other data attributes of a tapped element are the arguments of its action.
const OWN_ATTRIBUTES = ["card", "echo", "focus", "key", "place", "version"];

/** So that typing 9 over 4 gives 9. Safari drops the selection at the end of a tap. @param {Event} event */
function selectOldValue({ target }) {
  if (target instanceof HTMLInputElement && target.matches("[data-select]")) target.select();
}

export class View {
  #canGoBack = false;
  /** @type {string | null | undefined} */
  #said;
  /** Where the screen was scrolled to, for the way back from a replay or a puzzle. */
  #left = { key: /** @type {string | undefined} */ (undefined), tops: [0, 0] };
  #doubleTaps = new DoubleTaps();
  #handOver = () => {};
  #sound = new Sound();
  #wakeLock = new WakeLock();
  #backButton = new BackButton(() => this.#goBack());
  /** What was last picked, and on which screen: a photo belongs to the deal of that moment. */
  #picking = { input: "file", version: /** @type {object | null} */ (null) };

  /** @param {HTMLElement} parent @param {Host} host @param {Screen} screen */
  static async open(parent, host, screen) {
    // Only this font follows the text size that is set on an iPhone. Other browsers ignore it.
    if (matchMedia("(pointer: coarse)").matches) document.documentElement.style.font = "-apple-system-body";
    const shadow = parent.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
    const loading = STYLES.map((name) => {
      const href = new URL(`../styles/${name}.css`, import.meta.url);
      const link = shadow.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
      return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
    });
    await Promise.all(loading);
    return new View(shadow, host, screen);
  }

  /** @param {ShadowRoot} shadow @param {Host} host @param {Screen} screen */
  constructor(shadow, host, screen) {
    this.root = shadow.appendChild(Object.assign(document.createElement("div"), { className: "app" }));
    // Outside the screen, so that they are still there when the camera hands back its photo.
    this.root.innerHTML = `<div class="screen"></div>
      <input hidden type="file" name="camera" accept="image/*" capture="environment">
      <input hidden type="file" name="file" accept="image/*,.heic,.heif,.avif">
      <input hidden type="file" name="backup">`;
    this.focus = new Focus(shadow);
    this.outbox = new Outbox(
      host,
      (next) => this.#show(next),
      () => this.#showDelivery(),
    );
    this.uploads = new Uploads(host, this.outbox, (step, details) => this.#showStep(step, details));
    this.live = new Live(this.root, host, {
      version: () => this.#versionAt(),
      onFound: () => this.outbox.refresh(),
      onChange: () => this.#followCamera(),
      onFailure: () => this.#showStep("no-camera"),
    });

    this.root.addEventListener("click", (event) => this.#tapped(event));
    this.root.addEventListener("submit", (event) => this.#submitted(event));
    this.root.addEventListener("change", (event) => this.#picked(/** @type {HTMLInputElement} */ (event.target)));
    for (const name of ["focusin", "click"]) this.root.addEventListener(name, selectOldValue);
    addEventListener("keydown", (event) => this.#typed(event), true);
    this.catchUpTyping = handleTyping(this.root, (fields) => this.outbox.send(fields, this.#versionAt()));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#dropped(event));
    addEventListener("visibilitychange", () => {
      this.outbox.refresh();
      if (!document.hidden) this.uploads.resume(this.#versionAt());
    });

    this.#show(screen);
    this.#showStep("");
    this.#showDelivery();
    this.outbox.run();
    this.uploads.resume(this.#versionAt());
    this.live.start();
  }

  /** @template {Element} [Kind=HTMLElement] @param {string} selector @returns {Kind} */
  #find(selector) {
    return /** @type {Kind} */ (this.root.querySelector(selector));
  }

  /** @param {Screen} screen */
  #show({ html, language, canGoBack }) {
    if (html !== null) {
      const notice = this.root.querySelector(".notices .own");
      const main = this.root.querySelector("main");
      const isReturning = Boolean(this.root.querySelector(".frame.returns"));
      const tops = main ? this.#scrollers().map((one) => one.scrollTop) : [];
      if (!isReturning) this.#left = { key: main?.dataset.key, tops };
      const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
      this.focus.preserveAcross(() => {
        morphChildren(this.#find(".screen"), fresh.content);
        this.#updateInert();
      });
      if (!main?.isConnected) this.#find(".frame").scrollTop = 0; // With large text, the whole frame scrolls.
      if (isReturning && this.#find("main").dataset.key === this.#left.key) {
        for (const [at, one] of this.#scrollers().entries()) one.scrollTop = this.#left.tops[at];
      }
      if (!notice?.isConnected) this.#announce(language);
      this.catchUpTyping();
      this.#keepAwake();
      this.root.removeAttribute("data-copied");
      this.#light(null);
      this.live.wake();
    }
    document.documentElement.lang = language;
    this.#canGoBack = canGoBack;
    this.#syncBackButton();
  }

  #followCamera() {
    this.focus.preserveAcross(() => this.#updateInert());
    this.#keepAwake();
    this.#syncBackButton();
  }

  #keepAwake() {
    this.#wakeLock.keep(Boolean(this.live.mode || this.root.querySelector("[data-awake]")));
  }

  #syncBackButton() {
    if (!this.outbox.waiting.length) this.#backButton.sync(this.#canGoBack || Boolean(this.live.mode));
  }

  get #hasSound() {
    const setting = this.#find(".frame").dataset.sound;
    return setting === "on" || (setting === "when-propped" && this.live.mode === "propped");
  }

  #scrollers() {
    return [this.#find(".frame"), this.#find("main")];
  }

  /** @param {string} language */
  #announce(language) {
    this.root.querySelector(".notices .own")?.scrollIntoView({ block: "nearest" });
    const text = this.root.querySelector("[data-say]")?.getAttribute("data-say");
    if (text && text !== this.#said && this.#hasSound) this.#sound.say(text, language);
    this.#said = text;
  }

  #showDelivery() {
    const { waiting, error } = this.outbox;
    this.root.setAttribute("aria-busy", String(this.outbox.isBusy));
    this.root.dataset.deliveryError = error?.kind === "too-large" ? "blocked" : (error?.kind ?? "");
    this.#find(".delivery-error .reason").textContent = error?.message ?? "";
    this.#find(".typed-ahead").textContent = waiting.map(({ echo }) => echo).join("");
  }

  /** @param {string} step @param {{ sent?: number, reason?: string }} details */
  #showStep(step, { sent = 0, reason = "" } = {}) {
    this.focus.preserveAcross(() => {
      this.root.dataset.busy = step;
      this.#updateInert();
    });
    this.#find(".meter").style.setProperty("--sent", `${100 * sent}%`);
    for (const line of this.root.querySelectorAll(".overlay .reason")) line.textContent = reason;
  }

  #updateInert() {
    const isCovered = Boolean(this.root.dataset.busy || this.root.querySelector(".dialog"));
    this.#find(".frame").inert = isCovered || this.live.mode === "held";
    this.root.querySelector(".camera")?.toggleAttribute("inert", isCovered || !this.live.mode);
  }

  /** @param {MouseEvent} event */
  #tapped(event) {
    const touched = /** @type {Element} */ (event.target);
    const target = /** @type {HTMLElement | null} */ (touched.closest(TAPPABLE));
    if (!target || touched instanceof HTMLInputElement || target instanceof HTMLFormElement) return;
    if (this.#doubleTaps.isSecondHalf(event, target)) return event.preventDefault();
    const { pick, local, light } = target.dataset;
    if (pick) this.#pick(pick);
    else if (local) this.#local[local](target);
    else if (light) this.#light(target.getAttribute("aria-pressed") === "true" ? null : target);
    else if (target.dataset.do) this.#report(target);
    if (this.#hasSound || target.dataset.do === "set_sound") this.#sound.unlock();
  }

  /** What a `data-local` names: what the page does by itself. @type {Record<string, (button: HTMLElement) => void>} */
  #local = {
    abandon: () => this.uploads.drop(),
    pickAgain: () => {
      this.uploads.drop();
      this.#pick(this.#picking.input === "backup" ? "backup" : "file");
    },
    watch: () => this.live.open("propped"),
    closeCamera: () => this.live.close(),
    flip: () => this.live.flip(),
    torch: () => this.live.toggleTorch(),
    showPicture: () => this.root.toggleAttribute("data-picture"),
    shoot: async () => {
      const photo = await this.live.photo();
      if (!photo) return;
      const isHeld = this.live.mode === "held";
      if (isHeld) this.live.close();
      this.uploads.sendPhoto(photo, isHeld ? this.#versionWhenPicking() : this.#versionAt());
    },
    example: () => {
      const photo = fetch(new URL("../example.jpg", import.meta.url)).then((response) => response.blob());
      this.uploads.sendPhoto(photo, this.#versionAt());
    },
    // The whole window, since a sign-in page refuses to be shown in the Streamlit app's frame.
    reload: () => pendingPhotos.settled().then(() => top?.location.reload()),
    sendMatch: ({ dataset }) =>
      this.outbox.host.download(String(dataset.path)).then(
        (file) => shareFile(file, this.askForTap),
        () => this.#showStep("not-downloaded"),
      ),
    sharePicture: () => sharePicture(this.#find(".poster"), this.askForTap),
    handOver: () => {
      this.#showStep("");
      this.#handOver();
    },
    shareText: async () => this.root.toggleAttribute("data-copied", await shareText(this.#find(".shared-text"))),
  };

  /** For a file that is ready to be shared. @returns {Promise<void>} */
  askForTap = () =>
    new Promise((resolve) => {
      this.#handOver = resolve;
      this.#showStep("file-ready");
    });

  /** @param {string} input */
  #pick(input) {
    this.#picking = { input, version: this.#versionAt() };
    const hasFailed = this.root.dataset.busy === "no-camera";
    if (hasFailed) this.#showStep("");
    if (input !== "camera" || hasFailed || !this.live.isReady) this.#find(`input[name=${input}]`).click();
    else if (this.live.mode === "propped") this.#local.shoot(this.root);
    else {
      this.outbox.storeRoute();
      this.live.open("held");
    }
  }

  /** @param {HTMLInputElement} input */
  #picked(input) {
    const file = input.files?.[0];
    if (!file) return;
    input.value = "";
    if (input.name === "backup") this.uploads.restore(file, this.#versionWhenPicking());
    else this.uploads.sendPhoto(file, this.#versionWhenPicking());
  }

  /** @param {DragEvent} event */
  #dropped(event) {
    const file = event.dataTransfer?.files[0];
    event.preventDefault();
    if (file) this.uploads.sendPhoto(file, this.#versionAt());
  }

  /** @param {SubmitEvent} event */
  #submitted(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    this.#report(form, Object.fromEntries(new FormData(form)));
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    else if (event.key === "Escape") this.#goBack();
  }

  /** @param {HTMLElement} element */
  #report(element, typed = {}) {
    const given = Object.entries(element.dataset).filter(([name]) => !OWN_ATTRIBUTES.includes(name));
    this.outbox.send({ ...Object.fromEntries(given), ...typed }, this.#versionAt(element), element.dataset.echo);
  }

  /** @param {Element} element @returns {object} */
  #versionAt(element = this.#find(".frame")) {
    return JSON.parse(element.closest("[data-version]")?.getAttribute("data-version") ?? "{}");
  }

  #versionWhenPicking() {
    const version = this.#picking.version ?? this.#versionAt();
    this.#picking.version = null;
    return version;
  }

  /** Its `data-light` lists the places to light. @param {HTMLElement | null} line */
  #light(line) {
    const places = line?.dataset.light?.split(" ") ?? [];
    this.root.toggleAttribute("data-lit", Boolean(line));
    for (const other of this.root.querySelectorAll("[data-light]")) {
      other.setAttribute("aria-pressed", String(other === line));
    }
    for (const card of this.root.querySelectorAll("[data-place]")) {
      card.classList.toggle("lit", places.includes(String(card.getAttribute("data-place"))));
    }
    // On a phone held sideways the board is not pinned, and may have scrolled out of view.
    if (line) this.root.querySelector(".pinned .board")?.scrollIntoView({ block: "nearest" });
  }

  #goBack() {
    if (this.live.mode === "held" || (this.live.mode && !this.#canGoBack)) this.live.close();
    else if (this.#canGoBack) this.outbox.send({ do: "back" }, this.#versionAt());
  }
}

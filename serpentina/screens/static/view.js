// The component's entry point. Python sends each screen as HTML; this shows it and reports taps.
// The scripts in this folder are joined into one module.

const DOUBLE_TAP_MS = 350;

// Streamlit's own frame, dimming and "connection lost" dialog would show through or on top.
const PAGE_STYLE = `
  [data-testid="stHeader"], [data-testid="stDialog"] { display: none !important; }
  [data-stale] { opacity: 1 !important; transition: none !important; }`;

class View {
  constructor() {
    this.root = Object.assign(document.createElement("div"), { className: "app" });
    // Outside the screen, so that they are still there when the camera hands back its photo.
    this.root.innerHTML = `<div class="screen"></div>
      <input hidden type="file" name="camera" accept="image/*" capture="environment">
      <input hidden type="file" name="file" accept="image/*,.heic,.heif,.avif">
      <input hidden type="file" name="backup">`;
    this.outbox = new Outbox(this.root);
    this.uploads = new Uploads(this.root, this.outbox);
    document.head.append(Object.assign(document.createElement("style"), { textContent: PAGE_STYLE }));

    this.root.addEventListener("click", (event) => this.tapped(event));
    this.root.addEventListener("submit", (event) => this.submitted(event));
    this.root.addEventListener("change", ({ target }) => target.type === "file" && this.picked(target));
    this.root.addEventListener("keydown", (event) => event.stopPropagation()); // Streamlit has hotkeys.
    addEventListener("keydown", ({ key }) => key === "Escape" && this.goBack(), true);
    addEventListener("popstate", () => this.steppedBack());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.dropped(event));
    this.findWebcam();
    this.uploads.resume();
  }

  show({ data, parentElement, setTriggerValue }) {
    if (this.root.parentNode !== parentElement) parentElement.append(this.root);
    this.outbox.trigger = setTriggerValue;
    if (data.html !== this.html) {
      this.html = data.html;
      const hadDialog = this.root.querySelector("[role=dialog]");
      const fresh = Object.assign(document.createElement("template"), { innerHTML: data.html });
      morphChildren(this.root.firstElementChild, fresh.content);
      if (!hadDialog) this.root.querySelector("[role=dialog] :is([autofocus], button)")?.focus();
      this.root.querySelector(".notices .notice")?.scrollIntoView({ block: "nearest" });
      this.light(null);
    }
    document.documentElement.lang = data.language;
    this.outbox.acknowledge(data.handled, data.failed);
    this.canGoBack = data.can_go_back;
    this.keepHistory();
  }

  tapped(event) {
    // The second half of a double tap would land on whatever took the button's place.
    if (event.timeStamp < this.deafUntil) return event.preventDefault();
    const target = event.target.closest("[data-do], [data-pick], [data-local], [data-light], [data-once]");
    if (!target || target.tagName === "FORM") return;
    const { pick, local, light, once } = target.dataset;
    if (once !== undefined) this.deafUntil = event.timeStamp + DOUBLE_TAP_MS;
    if (pick === "camera" && this.hasWebcam) this.uploads.openWebcam();
    else if (pick) this.root.querySelector(`input[name=${pick}]`).click();
    else if (local) this.uploads[local]();
    else if (light) this.light(target.ariaPressed === "true" ? null : target);
    else if (target.dataset.do) this.report(target);
  }

  submitted(event) {
    event.preventDefault();
    const { target: form, submitter } = event;
    const chosen = submitter?.name ? { [submitter.name]: submitter.value } : {};
    this.report(form, { ...Object.fromEntries(new FormData(form)), ...chosen });
  }

  report(element, fields = {}) {
    const { key, once, place, card, ...action } = element.dataset; // The first four are the page's own.
    this.outbox.send({ ...action, ...fields });
  }

  picked(input) {
    const [file] = input.files;
    input.value = "";
    if (file && input.name === "backup") this.uploads.restore(file);
    else if (file) this.uploads.sendPhoto(file);
  }

  dropped(event) {
    const [file] = event.dataTransfer.files;
    event.preventDefault();
    if (file) this.uploads.sendPhoto(file);
  }

  light(line) {
    const places = line?.dataset.light.split(" ") ?? [];
    for (const other of this.root.querySelectorAll("[data-light]")) other.ariaPressed = other === line;
    for (const card of this.root.querySelectorAll("[data-place]")) {
      card.classList.toggle("lit", places.includes(card.dataset.place));
    }
  }

  // A phone's own camera app takes far better photos than a video stream does.
  async findWebcam() {
    if (matchMedia("(pointer: coarse)").matches || !navigator.mediaDevices) return;
    this.hasWebcam = (await navigator.mediaDevices.enumerateDevices()).some(({ kind }) => kind === "videoinput");
  }

  goBack() {
    if (this.canGoBack) this.outbox.send({ do: "back" });
  }

  // One extra history entry stands for "inside something", so that Back closes it and stays here.
  keepHistory() {
    if (this.unwinding || this.outbox.isWaiting) return;
    if (this.canGoBack && !history.state?.inside) history.pushState({ inside: true }, "");
    else if (!this.canGoBack && history.state?.inside) {
      this.unwinding = true;
      history.back();
    }
  }

  steppedBack() {
    if (!this.unwinding && !history.state?.inside) this.goBack();
    this.unwinding = false;
    this.keepHistory();
  }
}

// Streamlit mounts the component afresh when it reconnects. Unsent taps must outlive that.
export default (component) => void (window.serpentina ??= new View()).show(component);

// Taps on their way to Python. Streamlit loses a trigger sent while it is disconnected, so each
// message has an id and is sent again until a screen arrives that lists it as handled.

const RESEND_MS = 700;
const SILENCE_MS = 2500;

// Not randomUUID, which plain HTTP lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

class Outbox {
  messages = [];
  awaited = new Set(); // Ids of uploads, whose outcome also arrives with a screen.
  attempts = 0;

  constructor(root) {
    this.root = root;
    setInterval(() => this.isWaiting && Date.now() - this.sentAt > RESEND_MS && this.flush(), RESEND_MS / 4);
  }

  get isWaiting() {
    return this.messages.length + this.awaited.size > 0;
  }

  send(message) {
    if (!this.isWaiting) this.since = Date.now();
    this.messages.push({ ...message, id: newId() });
    this.flush();
  }

  // Resolves when the screen shows the outcome of this upload.
  outcomeOf(id) {
    if (this.handled.includes(id)) return Promise.resolve();
    if (!this.isWaiting) this.since = Date.now();
    const arrived = new Promise((resolve) => this.awaited.add({ id, resolve }));
    this.flush();
    return arrived;
  }

  flush() {
    this.sentAt = Date.now();
    this.trigger("sent", { messages: this.messages, attempt: ++this.attempts });
    this.showState();
  }

  acknowledge(handled, failed) {
    const before = this.messages.length;
    this.handled = handled;
    this.messages = this.messages.filter(({ id }) => !handled.includes(id));
    if (this.messages.length < before) this.since = Date.now();
    for (const upload of this.awaited) {
      if (!failed && !handled.includes(upload.id)) continue;
      this.awaited.delete(upload);
      upload.resolve();
    }
    this.showState();
  }

  showState() {
    this.root.setAttribute("aria-busy", this.isWaiting);
    this.root.toggleAttribute("data-offline", this.isWaiting && Date.now() - this.since > SILENCE_MS);
  }
}

// Photos and backups on their way to the server. A photo is kept in the browser until it arrives.

const LONG_SIDE = 2560;
const RETRY_MS = 1500;
const STALLED_MS = 30000;

async function shrunk(file) {
  try {
    const picture = await createImageBitmap(file);
    const scale = LONG_SIDE / Math.max(picture.width, picture.height);
    const smaller = scale < 0.9 && (await asJpeg(picture, picture.width * scale, picture.height * scale));
    picture.close();
    return smaller || file;
  } catch {
    return file; // HEIC, or no picture at all: the server knows what to do or say.
  }
}

async function asJpeg(source, width, height) {
  const canvas = new OffscreenCanvas(Math.round(width), Math.round(height));
  const pen = canvas.getContext("2d", { alpha: false });
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
}

// Runs one request on the store of unsent photos. Without storage, they are only kept in memory.
function unsent(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("serpentina");
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const work = opening.result.transaction("photos", "readwrite");
      const asked = request(work.objectStore("photos"));
      work.oncomplete = () => resolve(asked.result);
      work.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

class Uploads {
  constructor(root, outbox) {
    Object.assign(this, { root, outbox });
  }

  async resume() {
    const photo = await unsent((store) => store.get("latest"));
    if (photo) this.deliver(photo);
  }

  async sendPhoto(file) {
    const id = newId();
    this.show("sending");
    this.deliver({ id, file }, unsent((store) => store.put({ id, file }, "latest")));
  }

  async deliver({ id, file }, kept) {
    this.current = id;
    this.show("sending");
    const body = await shrunk(file);
    let status;
    while (this.current === id) {
      status = await this.post("api/photo", id, body, "reading");
      if (status && ![502, 503, 504].includes(status)) break;
      if (this.current === id) this.show("waiting");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    if (this.current !== id) return;
    await this.finish(id, status);
    await kept;
    // After any other answer the photo stays, for when the page is opened again with its key.
    if (this.current === id && ![401, 403, 507].includes(status)) unsent((store) => store.delete("latest"));
  }

  async restore(file) {
    const id = newId();
    this.show("restoring");
    await this.finish(id, await this.post("api/restore", id, file, "restoring"));
  }

  async finish(id, status) {
    if (status === 204) await this.outbox.outcomeOf(id);
    this.show(status === 204 ? "" : "refused");
  }

  // Resolves to the status, or to 0 if the connection failed.
  post(url, id, body, stepWhenSent) {
    return new Promise((resolve) => {
      const request = new XMLHttpRequest();
      let watch;
      const expectProgress = () => {
        clearTimeout(watch);
        if (stepWhenSent === "reading") watch = setTimeout(() => request.abort(), STALLED_MS);
      };
      request.open("POST", url);
      request.setRequestHeader("X-Message", id);
      request.upload.onprogress = ({ loaded, total }) => {
        expectProgress();
        this.root.style.setProperty("--sent", `${(100 * loaded) / total}%`);
      };
      request.upload.onload = () => this.root.dataset.busy && this.show(stepWhenSent, "100%");
      request.onloadend = () => (clearTimeout(watch), resolve(request.status));
      expectProgress();
      request.send(body);
    });
  }

  async openWebcam() {
    try {
      const video = { facingMode: "environment", width: { ideal: 4096 }, height: { ideal: 2160 } };
      this.video.srcObject = await navigator.mediaDevices.getUserMedia({ video });
      this.show("webcam");
    } catch {
      this.show("no-webcam");
    }
  }

  async shoot() {
    if (!this.video.videoWidth) return;
    const photo = await asJpeg(this.video, this.video.videoWidth, this.video.videoHeight);
    this.closeWebcam();
    this.sendPhoto(photo);
  }

  async example() {
    this.show("sending");
    try {
      this.sendPhoto(await (await fetch("api/example.jpg")).blob());
    } catch {
      this.show("refused");
    }
  }

  abandon() {
    if (this.root.dataset.busy === "waiting") unsent((store) => store.delete("latest"));
    this.current = null;
    this.closeWebcam();
    this.show("");
  }

  get video() {
    return this.root.querySelector("video");
  }

  closeWebcam() {
    this.video.srcObject?.getTracks().forEach((track) => track.stop());
    this.video.srcObject = null;
  }

  show(step, sent = "0%") {
    this.root.dataset.busy = step;
    this.root.style.setProperty("--sent", sent);
  }
}

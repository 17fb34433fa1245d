// Implements the screens' `Host` interface over HTTP.

import { HostError } from "../../screens/static/scripts/host.js";
import { frameAsJpeg } from "../../screens/static/scripts/pictures.js";

const FRAME_QUALITY = 0.85;
const UPLOAD_ROUTES = { photo: "api/photo", backup: "api/restore" };
const OUR_HEADER = "X-Serpentina"; // An answer without it comes from a proxy.

/** The answer's JSON, or a `HostError`. @param {number} status @param {boolean} isOurs @param {string} text */
function parseAnswer(status, isOurs, text) {
  if (isOurs && status === 200) return JSON.parse(text);
  if (isOurs && status === 507) throw new HostError("unstored", text);
  if (status >= 500) throw new HostError("offline");
  if (!isOurs) throw new HostError(status === 413 ? "too-large" : "blocked");
  if (status === 401 || status === 403) throw new HostError("locked-out");
  throw new HostError("refused", `HTTP ${status}`);
}

/** We never redirect, so a redirect is a proxy's, and is not followed. @param {string} path @param {RequestInit} init */
async function request(path, init) {
  const response = await fetch(path, { ...init, redirect: "manual" });
  return parseAnswer(response.status, response.headers.has(OUR_HEADER), await response.text());
}

/** @type {import("../../screens/static/scripts/host.js").Host} */
export const server = {
  pollMs: 1000,
  keepAfterMs: 300, // On a good link it has arrived by then.

  exchange(sent, signal) {
    const headers = { "Content-Type": "application/json" };
    return request("api/taps", { method: "POST", headers, body: JSON.stringify(sent), signal });
  },

  async see(frame, video, signal) {
    const body = await frameAsJpeg(video, FRAME_QUALITY);
    const headers = { "X-Frame": encodeURIComponent(JSON.stringify(frame)) };
    return request("api/frame", { method: "POST", headers, body, signal });
  },

  async download(path) {
    const response = await fetch(`api/${path}`, { redirect: "manual" });
    const name = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''(.+)/)?.[1];
    if (!response.ok || !name) throw new HostError("offline");
    const content = await response.blob();
    return new File([content], decodeURIComponent(name), { type: content.type.split(";")[0] });
  },

  async upload(kind, message, file, signal, onProgress) {
    if (kind === "backup") await request(`api/room/${file.size}`, { signal });
    signal.throwIfAborted();
    // XMLHttpRequest, because fetch does not report an upload's progress.
    const upload = new XMLHttpRequest();
    upload.open("POST", UPLOAD_ROUTES[kind]);
    upload.setRequestHeader("X-Message", encodeURIComponent(JSON.stringify(message)));
    upload.upload.onprogress = ({ loaded }) => onProgress(loaded);
    signal.addEventListener("abort", () => upload.abort());
    await new Promise((resolve) => {
      upload.onloadend = resolve;
      upload.send(file);
    });
    if (upload.status) {
      const isOurs = Boolean(upload.getResponseHeader(OUR_HEADER)) && upload.responseURL.endsWith(UPLOAD_ROUTES[kind]);
      return parseAnswer(upload.status, isOurs, upload.responseText);
    }
    // To XMLHttpRequest a redirect to another site looks like a lost connection. An empty fetch tells which it was.
    const probe = await fetch(UPLOAD_ROUTES[kind], { method: "POST", redirect: "manual", signal });
    throw new HostError(probe.type === "opaqueredirect" ? "blocked" : "offline");
  },
};

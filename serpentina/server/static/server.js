// The screens' host, over HTTP.

import { HostError } from "../../screens/static/scripts/host.js";

const UPLOAD_ROUTES = { photo: "api/photo", backup: "api/restore" };

/** @param {number} status @param {string} text */
function troubleOf(status, text) {
  if (status === 401 || status === 403) return new HostError("locked-out");
  if (status === 507) return new HostError("unstored", text);
  if (status >= 400 && status < 500) return new HostError("refused", `HTTP ${status}`);
  return new HostError("offline");
}

/** @type {import("../../screens/static/scripts/host.js").Host} */
export const server = {
  pollMs: 1000,

  async exchange(taps, shown, signal) {
    const body = JSON.stringify({ taps, shown });
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("api/taps", { method: "POST", headers, body, signal });
    if (!response.ok) throw troubleOf(response.status, await response.text());
    return response.json();
  },

  // Not fetch, which tells nothing of an upload's progress.
  upload(kind, message, file, signal, onProgress) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const request = new XMLHttpRequest();
      request.open("POST", UPLOAD_ROUTES[kind]);
      request.setRequestHeader("X-Message", encodeURIComponent(JSON.stringify(message)));
      request.upload.onprogress = ({ loaded }) => onProgress(loaded);
      request.onloadend = () =>
        request.status === 200
          ? resolve(JSON.parse(request.responseText))
          : reject(troubleOf(request.status, request.responseText));
      signal.addEventListener("abort", () => request.abort());
      request.send(file);
    });
  },
};

// What the Streamlit component runs.

import { View } from "../../screens/static/scripts/view.js";
import { server } from "./server.js";

/** @type {Promise<View> | undefined} */
let started;

/**
 * Streamlit mounts the component afresh whenever it reconnects. The view lives outside it, so that
 * focus, scrolling and typed text outlast that.
 * @param {import("../../screens/static/scripts/host.js").Screen} screen
 */
export async function start(screen) {
  started ??= View.open(document.body, server, screen);
  Object.assign(window, { serpentina: await started });
  document.getElementById("greeting")?.remove();
}

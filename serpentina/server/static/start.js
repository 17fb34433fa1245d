// Starts the app with the screen that the server rendered into the page.

import { View } from "../../screens/static/scripts/view.js";
import { server } from "./server.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** In a cookie, so that it also goes with the links that download files. */
function reportTimeZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = `serpentina_timezone=${timeZone}; Max-Age=${YEAR_SECONDS}; Path=/; SameSite=Lax`;
}

async function start() {
  reportTimeZone();
  addEventListener("visibilitychange", reportTimeZone); // The phone may have travelled meanwhile.
  const screen = JSON.parse(String(document.getElementById("first-screen")?.textContent));
  Object.assign(window, { serpentina: await View.open(document.body, server, screen) });
  document.getElementById("greeting")?.remove();
}

if (document.querySelector("#too-old[hidden]")) start();

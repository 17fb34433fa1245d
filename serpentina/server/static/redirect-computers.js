// Sends a computer on to the Streamlit app. Phones, tablets and older browsers stay on the plain page.
// The server cannot decide this, because an iPad's user agent is a Mac's. Old syntax, for any browser.

(() => {
  var isIpad = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  var isHandheld = isIpad || /Mobi|Android/.test(navigator.userAgent) || matchMedia("(pointer: coarse)").matches;
  // Iterator helpers are the newest feature that Streamlit needs: Safari 18.4, Chrome 122, Firefox 131.
  var runsStreamlit = "Iterator" in window;
  var script = /** @type {HTMLElement} */ (document.currentScript);
  if (runsStreamlit && !isHandheld) location.replace(String(script.dataset.to));
})();

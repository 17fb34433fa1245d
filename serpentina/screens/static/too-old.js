// Runs first, and in any browser, so it keeps to the oldest syntax.

(function () {
  function hasLookbehind() {
    try {
      return Boolean(new RegExp("(?<=" + "a)")); // Came with Safari 16.4.
    } catch (_) {
      return false;
    }
  }

  var sentence = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  var browser = /(Chrome|Firefox)\/(\d+)/.exec(navigator.userAgent);
  var isOutdated = browser && Number(browser[2]) < Number(sentence.dataset[browser[1].toLowerCase()]);
  sentence.hidden = hasLookbehind() && "inert" in document.body && !isOutdated;
})();

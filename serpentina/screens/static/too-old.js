// Shows the element #too-old in a browser that we do not support. Old syntax, so that it runs there.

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

// Keeps to the oldest syntax. Unless the browser is too old, it supplies what Streamlit's bundle
// takes for granted and then loads that.

(function () {
  /** @param {string} pattern @param {string} flags */
  function compiles(pattern, flags) {
    try {
      return Boolean(new RegExp(pattern, flags));
    } catch (_) {
      return false;
    }
  }

  /** @param {any} owner @param {string} name @param {Function} method */
  function supply(owner, name, method) {
    if (!(name in owner)) Object.defineProperty(owner, name, { value: method, writable: true, configurable: true });
  }

  if (!document.querySelector("#too-old[hidden]")) return;

  supply(
    Array.prototype,
    "toSorted",
    /** @this {any[]} @param {any} order */ function (order) {
      return this.slice().sort(order);
    }
  );
  supply(
    Array.prototype,
    "toReversed",
    /** @this {any[]} */ function () {
      return this.slice().reverse();
    }
  );
  supply(
    Object.getPrototypeOf(Object.getPrototypeOf([].keys())),
    "toArray",
    /** @this {any} */ function () {
      return Array.from(this);
    }
  );
  supply(Promise, "withResolvers", function () {
    /** @type {any} */
    var parts = {};
    parts.promise = new Promise(function (resolve, reject) {
      parts.resolve = resolve;
      parts.reject = reject;
    });
    return parts;
  });

  // The bundle needs the v flag only for the anchors of headings and for query strings, and we use
  // neither. The u flag does for most of its patterns, and the rest may match nothing.
  if (!compiles("", "v")) {
    /** @param {RegExpConstructor} Native @param {any[]} given */
    var withoutV = function (Native, given) {
      if (!/v/.test(given[1] || "")) return new Native(given[0], given[1]);
      var flags = given[1].replace("v", "u");
      return new Native(compiles(given[0], flags) ? given[0] : "(?!)", flags);
    };
    window.RegExp = new Proxy(RegExp, {
      construct: withoutV,
      apply: function (Native, _, given) {
        return withoutV(Native, given);
      }
    });
  }

  // Or Streamlit's "connection lost" dialog would take the page over. The screens have a banner.
  /** @type {any} */ (window).__streamlit = { HOST_CONFIG: { blockErrorDialogs: true } };

  var bundle = document.createElement("script");
  bundle.type = "module";
  bundle.src = String(/** @type {HTMLElement} */ (document.currentScript).dataset.bundle);
  document.head.appendChild(bundle);
})();

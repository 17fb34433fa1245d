// Changes the page into new HTML in place, so that focus, scrolling and typed text stay.

/** A node is replaced, not updated, if its name, key or action differs. @param {Node} node */
function identityOf(node) {
  const marks = node instanceof Element ? ["data-key", "data-do"].map((name) => node.getAttribute(name)) : [];
  return [node.nodeName, ...marks].join();
}

/** @param {Node} old @param {Node} fresh */
export function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const present = old.childNodes[index];
    if (!present) old.appendChild(node);
    else if (identityOf(present) !== identityOf(node)) present.replaceWith(node);
    else if (!(present instanceof Element && node instanceof Element)) present.nodeValue = node.nodeValue;
    else if (!present.hasAttribute("data-keep")) morphElement(present, node);
  });
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/** @param {Element} old @param {Element} fresh */
function morphElement(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // The player opens <details>.
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

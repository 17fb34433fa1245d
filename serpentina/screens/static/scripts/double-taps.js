// Detects the second tap of a double tap, which would press whatever button has appeared under the finger.

const DOUBLE_TAP_MS = 400;
const FINGER_PIXELS = 24;

export class DoubleTaps {
  /** @type {{ event: MouseEvent, target: Element } | null} */
  #last = null;

  /** Quick taps on different buttons of one screen all count. @param {MouseEvent} event @param {Element} target */
  isSecondHalf(event, target) {
    if (!event.detail) return false; // From the keyboard.
    const last = this.#last;
    if (last && event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS) {
      const { clientX: x, clientY: y } = last.event;
      const root = /** @type {ShadowRoot} */ (target.getRootNode());
      const hasGone = !last.target.isConnected || !last.target.contains(root.elementFromPoint(x, y));
      const isNear = Math.hypot(event.clientX - x, event.clientY - y) < FINGER_PIXELS;
      const isRepeatable = target.matches(".ranks *, [data-do=give_suit]"); // Two eights often lie side by side.
      if ((target === last.target && !isRepeatable) || (hasGone && isNear)) return true;
    }
    this.#last = { event, target };
    return false;
  }
}

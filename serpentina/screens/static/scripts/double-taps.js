// Detects the second tap of a double tap, which would press whatever button has appeared under the finger.

const DOUBLE_TAP_MS = 400;
const LATE_TAP_MS = 900; // Long enough to see that the keys or Record have given way to other buttons.
const FINGER_PIXELS = 24;

export class DoubleTaps {
  /** @type {{ event: MouseEvent, target: Element } | null} */
  #last = null;

  /** Quick taps on different buttons of one screen all count. @param {MouseEvent} event @param {Element} target */
  isSecondHalf(event, target) {
    if (!event.detail) return false; // From the keyboard.
    const last = this.#last;
    const elapsed = event.timeStamp - (last?.event.timeStamp ?? 0);
    const wasReplaced = last && !last.target.isConnected && last.target.matches(".ranks *, .suits *, .record");
    if (wasReplaced && elapsed < LATE_TAP_MS && target.matches("footer :not(.editor *, .suits *)")) return true;
    if (last && elapsed < DOUBLE_TAP_MS) {
      const { clientX: x, clientY: y } = last.event;
      const root = /** @type {ShadowRoot} */ (target.getRootNode());
      const hasGone = !last.target.isConnected || !last.target.contains(root.elementFromPoint(x, y));
      const isNear = Math.hypot(event.clientX - x, event.clientY - y) < FINGER_PIXELS;
      // Two eights often lie side by side, and a replay is skimmed.
      const isRepeatable = target.matches(".ranks *, [data-do=give_suit], [data-do=replay_step]");
      if ((target === last.target && !isRepeatable) || (hasGone && isNear)) return true;
    }
    this.#last = { event, target };
    return false;
  }
}

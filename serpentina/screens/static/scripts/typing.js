// Typing and pasting cards. The text goes to Python as it stands, which parses it as any typed table.

/** @param {EventTarget | undefined} target */
const takesText = (target) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/**
 * Returns what to call after each new screen.
 * @param {HTMLElement} root @param {(fields: Record<string, unknown>) => void} send
 */
export function handleTyping(root, send) {
  let ahead = ""; // Typed on a card of the board, before its editor has opened.
  const field = () => /** @type {HTMLTextAreaElement | null} */ (root.querySelector(".frame:not([inert]) .typing"));

  /** @param {HTMLTextAreaElement} typed */
  function finish(typed) {
    const text = typed.value;
    typed.value = "";
    if (text.trim()) send({ do: "type_cards", text, is_finished: true });
  }

  /** @param {KeyboardEvent} event @param {EventTarget} card */
  function typeAhead(event, card) {
    if (!(card instanceof HTMLElement && card.matches(".board [data-do=select]"))) return;
    if (!(ahead ? /^(.|Enter)$/u : /^\S$/u).test(event.key)) return;
    event.preventDefault();
    if (!ahead) card.click();
    ahead += event.key === "Enter" ? "\n" : event.key;
  }

  addEventListener("keydown", (event) => {
    const typed = field();
    const [target] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!typed) typeAhead(event, target);
    else if (target === typed && event.key === "Enter") {
      event.preventDefault();
      finish(typed);
    } else if (/^\S$/u.test(event.key)) typed.focus();
  });

  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const typed = field();
    if (!text || takesText(event.composedPath()[0])) return;
    if (typed) finish(Object.assign(typed, { value: text }));
    else if (root.querySelector(".frame:not([inert]) :is(.scored, [data-pick=camera])"))
      send({ do: "paste_table", text });
  });

  root.addEventListener("input", (event) => {
    const typed = field();
    if (!typed || event.target !== typed) return;
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") finish(typed);
    else send({ do: "type_cards", text: typed.value });
  });

  root.addEventListener("focusout", ({ target }) => {
    const typed = field();
    if (typed && target === typed) finish(typed);
  });

  return () => {
    const typed = field();
    if (typed && ahead) {
      Object.assign(typed, { value: ahead }).focus();
      if (ahead.endsWith("\n")) finish(typed);
      else send({ do: "type_cards", text: ahead });
    }
    ahead = "";
  };
}

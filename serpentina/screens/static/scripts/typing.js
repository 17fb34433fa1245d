// Typing and pasting cards. The text goes to Python as it stands, which parses it as any typed table.

/** @param {EventTarget | undefined} target */
const takesText = (target) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** @param {HTMLElement} root @param {(fields: Record<string, unknown>) => void} send */
export function handleTyping(root, send) {
  const field = () => /** @type {HTMLTextAreaElement | null} */ (root.querySelector(".frame:not([inert]) .typing"));

  /** @param {HTMLTextAreaElement} typed */
  function finish(typed) {
    const text = typed.value;
    typed.value = "";
    if (text.trim()) send({ do: "type_cards", text, is_finished: true });
  }

  addEventListener("keydown", (event) => {
    const typed = field();
    const [target] = event.composedPath();
    if (!typed || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target === typed && event.key === "Enter") {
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

  root.addEventListener("input", ({ target }) => {
    const typed = field();
    if (typed && target === typed) send({ do: "type_cards", text: typed.value });
  });

  root.addEventListener("focusout", ({ target }) => {
    const typed = field();
    if (typed && target === typed) finish(typed);
  });
}

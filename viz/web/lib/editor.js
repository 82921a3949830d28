// The text box. A copy of its text lies behind it, to carry highlights that a textarea cannot.

import { checkbox, h, setChildren } from "./dom.js";
import { escapeText, unescapeText } from "./escapes.js";

/** @typedef {[number, number]} Span in code points */

// Laying a long text out twice would slow typing down.
const LONGEST_MARKED = 6000;
// A longer text gets smaller type.
const LONGEST_LARGE = 400;

function codePoints(/** @type {string} */ text) {
  return text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);
}

function escapesBox() {
  return checkbox("Escapes", () => {}, {
    title: "Read \\r, \\t, \\x00 and \\u{200b} as the characters that they name",
  });
}

/**
 * `onInput(text)` hears of every edit, `onPoint(span)` of the character under the pointer, and
 * `onCaret(span)` of the one before the caret when that moves with no edit.
 * The result has `element`, `escapes` (a checkbox to place nearby, which another editor may share),
 * and the members below.
 * @param {object} options
 * @param {string} options.label
 * @param {string} [options.placeholder]
 * @param {import("./dom.js").Child} [options.caption] a few words on the box's upper edge
 * @param {(text: string) => void} options.onInput
 * @param {(span: Span | null) => void} [options.onPoint]
 * @param {(span: Span) => void} [options.onCaret]
 * @param {ReturnType<typeof checkbox>} [options.escapes]
 */
export function createEditor({
  label,
  placeholder = label,
  caption,
  onInput,
  onPoint = () => {},
  onCaret = () => {},
  escapes = escapesBox(),
}) {
  const field = h("textarea", {
    "aria-label": label,
    placeholder,
    dir: "auto",
    rows: 1,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  const backdrop = h("div", { class: "tt-backdrop", dir: "auto", "aria-hidden": "true" });
  let text = "";
  /** @type {Record<string, Span[]>} */
  let marks = {};

  const markable = () => text === field.value && text.length <= LONGEST_MARKED;

  function display() {
    // A textarea would turn a carriage return into a newline.
    if (text.includes("\r") && !escapes.input.checked) {
      escapes.input.checked = true;
      escapes.input.dispatchEvent(new Event("change"));
    }
    field.value = escapes.input.checked ? escapeText(text) : text;
    paint();
  }

  function paint() {
    field.classList.toggle("tt-long", text.length > LONGEST_LARGE);
    backdrop.classList.toggle("tt-long", text.length > LONGEST_LARGE);
    // For browsers that cannot size a field to its content.
    if (!CSS.supports("field-sizing", "content")) field.rows = text.split("\n", 20).length + 1;
    const characters =
      markable() && Object.values(marks).some((spans) => spans.length) ? [...text] : [];
    const looks = characters.map(() => "");
    for (const [look, spans] of Object.entries(marks)) {
      for (const [start, end] of spans) looks.fill(look, start, end);
    }
    /** @type {(Node | string)[]} */
    const nodes = [];
    for (let start = 0, end = 1; start < characters.length; end++) {
      if (looks[end] === looks[start]) continue;
      const part = characters.slice(start, end).join("");
      nodes.push(looks[start] ? h("mark", { class: `tt-mark-${looks[start]}` }, part) : part);
      start = end;
    }
    setChildren(backdrop, nodes, nodes.length > 0 && "\n");
    if (nodes.length) backdrop.scrollTop = field.scrollTop;
  }

  escapes.input.addEventListener("change", display);
  field.addEventListener("input", () => {
    text = (escapes.input.checked ? unescapeText(field.value) : field.value).toWellFormed();
    marks = {};
    paint();
    onInput(text);
  });
  field.addEventListener("scroll", () => (backdrop.scrollTop = field.scrollTop));
  field.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (buttons || !markable()) return;
    // The caret goes to the nearest gap, so look half a character back for the one pointed at.
    const caret = document.caretPositionFromPoint?.(clientX - 5, clientY);
    if (caret?.offsetNode !== field || caret.offset >= text.length) return onPoint(null);
    const start = codePoints(text.slice(0, caret.offset));
    onPoint([start, start + 1]);
  });
  field.addEventListener("click", () => onCaret(beforeCaret()));
  field.addEventListener("keyup", ({ key }) => {
    if (/^(Arrow|Page|Home|End)/.test(key)) onCaret(beforeCaret());
  });

  /** @returns {Span} */
  function beforeCaret() {
    const caret =
      field.selectionDirection === "backward" ? field.selectionStart : field.selectionEnd;
    const typed = field.value.slice(0, caret);
    const end = Math.max(codePoints(escapes.input.checked ? unescapeText(typed) : typed), 1);
    return [end - 1, end];
  }

  return {
    element: h(
      "div",
      { class: "tt-editor", onclick: () => field.focus() },
      caption && h("span", { class: "tt-editor-caption" }, caption),
      backdrop,
      field,
    ),
    escapes,
    /** Write the text again, after a script has set `escapes`. */
    display,
    get text() {
      return text;
    },
    /** The span of the character before the caret, while the user is typing. */
    get caret() {
      return field.matches(":focus") ? beforeCaret() : null;
    },
    focus: () => field.focus(),
    /** Take the server's text, but only when the server has seen every keystroke. */
    sync(/** @type {string} */ next, /** @type {boolean} */ settled) {
      if (!settled || next === text) return;
      text = next;
      marks = {};
      display();
      // A long text that was not typed is read from its start.
      if (text.length <= LONGEST_LARGE) return;
      field.setSelectionRange(0, 0);
      field.scrollTop = 0;
    },
    /**
     * Highlight some spans, in place of earlier marks of that look.
     * @param {"lost" | "lit"} look
     * @param {Span[]} spans
     */
    mark(look, spans) {
      if (!spans.length && !marks[look]?.length) return;
      marks[look] = spans;
      paint();
    },
  };
}

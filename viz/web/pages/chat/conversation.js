// The conversation's card: its messages as a form, or the whole request as JSON.

import { button, checkbox, choice, h } from "../../lib/dom.js";
import { createMessageList } from "./message-list.js";
import { parseRequest, setGenerationPrompt, writeRequest } from "./request.js";
import { createSwitches } from "./switches.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Fields, Options, View } from "../../shell/page.js" */
/** @import { Author } from "./authors.js" */
/** @import { Request } from "./request.js" */

/** Whether a text is a whole request, and not the text of one message. */
export function looksLikeRequest(/** @type {string} */ text) {
  return Boolean(parseRequest(text)?.messages.length);
}

/**
 * @param {object} options
 * @param {(text: string, notice?: string) => void} options.onEdit hears of each change, with a
 *   notice if it takes away some of the visitor's work
 * @param {(fields: Fields<"chat">) => void} options.onNote hears how the visitor likes to edit
 * @param {(author: Author | null) => void} options.onPoint
 * @param {Child} options.tools go in the heading's row
 */
export function createConversation({ onEdit, onNote, onPoint, tools }) {
  /** @type {string | null} */
  let text = null;
  /** @type {Request | null} null while the text cannot be shown as a form */
  let request = null;
  let mode = "messages";

  const escapes = checkbox("Escapes", (on) => onNote({ escapes: on }), {
    class: "tt-check tt-push",
    title: "Read \\r, \\t, \\x00 and \\u{200b} as the characters that they name",
  });
  const messages = createMessageList({ onEdit: fromForm, onPoint, escapes });
  const switches = createSwitches(fromForm);
  const json = h("textarea", {
    class: "tt-request",
    "aria-label": "Request as JSON",
    placeholder: "Paste an OpenAI-style request, a list of messages, or rows of a training file",
    spellcheck: "false",
    autocapitalize: "off",
    oninput() {
      text = json.value.toWellFormed();
      read(text);
      // While the JSON is typed in, it stays on show even once it can be read.
      mode = "json";
      onNote({ edit: mode });
      onEdit(text);
    },
  });
  const modes = choice("Edit as", { messages: "Messages", json: "JSON" }, (value) => {
    mode = value;
    show();
    showJson();
    onNote({ edit: mode });
  });
  const form = h(
    "div",
    { class: "tt-stack" },
    messages.element,
    h("div", { class: "tt-bar" }, button("Add a message", messages.add), escapes),
  );
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-conversation", "aria-label": "Conversation" },
    h(
      "div",
      { class: "tt-bar" },
      h("h2", { class: "tt-heading" }, "Conversation"),
      h("span", { class: "tt-bar tt-push" }, tools, modes),
    ),
    form,
    json,
    switches.element,
  );

  // Pasted over all of the only message, a request is meant as the conversation.
  messages.element.addEventListener("paste", (event) => {
    const field = event.target;
    if (!(field instanceof HTMLTextAreaElement) || request?.messages.length !== 1) return;
    const pasted = event.clipboardData?.getData("text") ?? "";
    const replacesAll = field.selectionEnd - field.selectionStart === field.value.length;
    if (!replacesAll || !looksLikeRequest(pasted)) return;
    event.preventDefault();
    take(pasted);
    onEdit(pasted, "The pasted request is now the conversation.");
  });

  function fromForm(/** @type {string | undefined} */ removed = undefined) {
    if (!request) return;
    text = writeRequest(request);
    if (!json.hidden) showJson();
    onEdit(text, removed && `Removed ${removed}.`);
  }

  function read(/** @type {string} */ source) {
    request = parseRequest(source);
    switches.element.inert = !request;
    if (!request) return;
    messages.load(request);
    switches.load(request);
  }

  /** Text that the form wrote, or that came on one line, is laid out for reading. */
  function showJson() {
    const parsed = text && !text.includes("\n") && parseRequest(text);
    json.value = parsed ? writeRequest(parsed, 2) : (text ?? "");
  }

  function show() {
    form.hidden = mode === "json" || !request;
    json.hidden = !form.hidden;
    modes.select(form.hidden ? "json" : "messages");
  }

  /** `readable` is the same conversation in the form that request.js knows. */
  function take(/** @type {string} */ next, readable = next) {
    text = next;
    read(readable);
    show();
    showJson();
  }

  /**
   * Take the page's state, but only when the server has seen every keystroke.
   * @param {Options<"chat">} options
   * @param {View<"chat">} view
   * @param {boolean} settled
   */
  function update(options, view, settled) {
    if (settled || text === null) {
      mode = options.edit;
      if (options.escapes !== escapes.input.checked) escapes.input.click();
      if (options.chat !== text) take(options.chat, view.asJson);
      else if (!request && view.asJson) read(view.asJson);
      show();
    }
    if (view.variables) switches.setVariables(view.variables);
    if (view.chat || view.failure) messages.showCounts(view.chat?.account);
  }

  return {
    element,
    update,
    light: messages.light,
    get caret() {
      return messages.caret;
    },
    dropGenerationPrompt() {
      if (!request) return;
      setGenerationPrompt(request, false);
      switches.load(request);
      fromForm();
    },
  };
}

// The conversation's card: its messages as a form, or the whole request as JSON.

import { button, checkbox, choice, h } from "../../lib/dom.js";
import { createMessageList } from "./message-list.js";
import { parseRequest, writeRequest } from "./request.js";
import { createSwitches } from "./switches.js";

/** Whether pasted text is a whole request, and not the text of one message. */
function looksLikeRequest(text) {
  return Boolean(parseRequest(text)?.messages[0]?.role);
}

/**
 * `onEdit(text, replaces)` hears of each change; `replaces` is true if it removes the visitor's work.
 * `onMode(mode)` hears of a move between "messages" and "json".
 */
export function createConversation({ onEdit, onMode, onPoint }) {
  let text = null;
  let request = null; // null while the text cannot be shown as a form
  let mode = "messages";

  const escapes = checkbox("Escapes", () => {}, {
    title: "Read \\r, \\t, \\x00 and \\u{200b} as the characters that they name",
  });
  const messages = createMessageList({ onEdit: fromForm, onPoint, escapes });
  const switches = createSwitches(fromForm);
  const json = h("textarea", {
    class: "tt-request",
    "aria-label": "Request as JSON",
    placeholder: "Paste an OpenAI-style request, or a list of messages",
    spellcheck: "false",
    autocapitalize: "off",
    oninput() {
      text = json.value.toWellFormed();
      read(null);
      // While the JSON is typed in, it stays on show even once it can be read.
      mode = "json";
      onMode(mode);
      onEdit(text, false);
    },
  });
  const modes = choice("Edit as", { messages: "Messages", json: "JSON" }, (value) => {
    mode = value;
    show();
    showJson();
    onMode(mode);
  });
  const form = h(
    "div",
    { class: "tt-stack" },
    messages.element,
    h(
      "div",
      { class: "tt-bar" },
      button("Add a message", messages.add),
      h("span", { class: "tt-push" }, escapes),
    ),
  );
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-conversation", "aria-label": "Conversation" },
    h(
      "div",
      { class: "tt-bar" },
      h("h2", { class: "tt-heading" }, "Conversation"),
      h("span", { class: "tt-push" }, modes),
    ),
    form,
    json,
    switches.element,
  );

  // Pasted over all of the only message, a request is meant as the conversation.
  messages.element.addEventListener("paste", (event) => {
    const field = /** @type {HTMLTextAreaElement} */ (event.target);
    const pasted = event.clipboardData.getData("text");
    const replacesAll = field.selectionEnd - field.selectionStart === field.value?.length;
    if (request.messages.length > 1 || !replacesAll || !looksLikeRequest(pasted)) return;
    event.preventDefault();
    take(pasted, null);
    onEdit(text, true);
  });

  function fromForm(replaces = false) {
    text = writeRequest(request);
    if (!json.hidden) showJson();
    onEdit(text, replaces);
  }

  function read(asJson) {
    request = parseRequest(text) ?? (asJson && parseRequest(asJson));
    switches.element.inert = !request;
    if (!request) return;
    messages.load(request);
    switches.load(request);
  }

  /** Text that the form wrote, or that came on one line, is laid out for reading. */
  function showJson() {
    const parsed = !text.includes("\n") && parseRequest(text);
    json.value = parsed ? writeRequest(parsed, 2) : text;
  }

  function show() {
    form.hidden = mode === "json" || !request;
    json.hidden = !form.hidden;
    modes.select(form.hidden ? "json" : "messages");
  }

  function take(next, asJson) {
    text = next;
    read(asJson);
    show();
    showJson();
  }

  return {
    element,
    light: messages.light,
    get caret() {
      return messages.caret;
    },
    /** Take the page's state, but only when the server has seen every keystroke. */
    update(options, view, settled) {
      if (settled || text === null) {
        mode = options.edit;
        if (options.chat !== text) take(options.chat, view.asJson);
        else if (!request && view.asJson) read(view.asJson);
        show();
      }
      if (view.variables) switches.setVariables(view.variables);
      messages.showCounts(view.chat?.account);
    },
  };
}

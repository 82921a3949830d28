// The messages of a request, each with its role, its texts and the number of its tokens.

import { button, count, h, once, reveal, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { lookOf, ROLES } from "./authors.js";
import { fieldsOf, reasoningKey, removeTools, toolNames } from "./request.js";

/** @import { AccountView } from "../../contract/render/chat.js" */
/** @import { checkbox, Child } from "../../lib/dom.js" */
/** @import { Author } from "./authors.js" */
/** @import { Field, JsonObject, Message, Request } from "./request.js" */
/** @typedef {{ message: number, offset: number }} Caret */
/** @typedef {{ element: HTMLElement, tokens: HTMLElement }} Row */

const MOST_SHOWN = 200;
const LONGEST_SUMMARY = 300;

/**
 * It edits the request that `load` gave it in place.
 * @param {object} options
 * @param {(removed?: string) => void} options.onEdit hears of each change, and of what it removed
 * @param {(author: Author | null) => void} options.onPoint hears of what the pointer is on
 * @param {ReturnType<typeof checkbox>} options.escapes
 */
export function createMessageList({ onEdit, onPoint, escapes }) {
  const element = h("ol", { class: "tt-messages", "aria-label": "Messages" });
  /** @type {Request} */
  let request = { messages: [] };
  /** @type {Row[]} */
  let rows = [];
  /** @type {Row | null} */
  let toolsRow = null;
  // Editors are kept for the next drawing, since each listens to the one Escapes box for good.
  /** @type {{ editor: ReturnType<typeof createEditor>, holder: JsonObject, key: string }[]} */
  const slots = [];
  let used = 0;

  /**
   * @param {{ holder: JsonObject, key: string }} field
   * @param {string} label
   */
  function editorFor({ holder, key }, label) {
    const index = used++;
    function onInput(/** @type {string} */ text) {
      slots[index].holder[slots[index].key] = text;
      onEdit();
    }
    const editor =
      slots[index]?.editor ?? createEditor({ label, placeholder: "Empty", escapes, onInput });
    slots[index] = { editor, holder, key };
    editor.sync(String(holder[key] ?? ""), true);
    editor.element.querySelector("textarea")?.setAttribute("aria-label", label);
    return editor.element;
  }

  function fieldElement(/** @type {Field} */ field, /** @type {string} */ name) {
    const body =
      "holder" in field
        ? editorFor(field, [name, field.label].filter(Boolean).join(", "))
        : h("code", {}, field.summary.slice(0, LONGEST_SUMMARY));
    const label = field.label && h("span", { class: "tt-muted tt-small" }, field.label);
    return h("div", { class: "tt-message-field" }, label, body);
  }

  /**
   * @param {Author} author
   * @param {{ heading: Child, actions: Child, fields: Child }} parts
   * @returns {Row}
   */
  function row(author, { heading, actions, fields }) {
    const tokens = h("span", { class: "tt-muted tt-small" });
    const buttons = h("span", { class: "tt-message-actions" }, actions);
    const element = h(
      "li",
      {
        class: `tt-message ${lookOf(author)}`,
        onpointerover(event) {
          event.stopPropagation(); // or the trace view would put the light out
          onPoint(author);
        },
        onpointerleave: () => onPoint(null),
      },
      h("div", { class: "tt-message-head" }, heading, tokens, buttons),
      fields,
    );
    return { element, tokens };
  }

  /**
   * After any of these another message is under the pointer, so a double click counts once.
   * @param {string} sign
   * @param {string} label
   * @param {() => void} run
   */
  function action(sign, label, run, disabled = false) {
    return button(sign, once(run), { class: null, "aria-label": label, title: label, disabled });
  }

  function messageRow(/** @type {Message} */ message, /** @type {number} */ index) {
    const { messages } = request;
    const name = `message ${index + 1}`;
    const role = h(
      "select",
      { "aria-label": `Role of ${name}`, onchange: changeRole },
      [...new Set([...ROLES, message.role])].map((each) =>
        h("option", { value: each, selected: each === message.role }, each),
      ),
    );
    function changeRole() {
      message.role = role.value;
      changed(index, "select");
    }
    function move(/** @type {number} */ step) {
      messages.splice(index + step, 0, ...messages.splice(index, 1));
      changed(index + step, `[aria-label$=" ${step < 0 ? "up" : "down"}"]:enabled`);
    }
    function remove() {
      messages.splice(index, 1);
      changed(Math.min(index, messages.length - 1), "select", name);
    }
    const actions = [
      message.role === "assistant" && reasoningAction(message, index),
      action("↑", `Move ${name} up`, () => move(-1), index === 0),
      action("↓", `Move ${name} down`, () => move(1), index === messages.length - 1),
      action("+", `Insert a message before ${name}`, () => insert(index)),
      action("×", `Remove ${name}`, remove),
    ];
    return row(
      { author: "message", message: index, role: message.role },
      {
        heading: [h("span", { class: "tt-muted tt-small" }, index + 1), role],
        actions,
        fields: fieldsOf(message).map((field) => fieldElement(field, `Message ${index + 1}`)),
      },
    );
  }

  function reasoningAction(/** @type {Message} */ message, /** @type {number} */ index) {
    const [key, name] = [reasoningKey(message), `message ${index + 1}`];
    if (!key) {
      return action("Add reasoning", `Add reasoning to ${name}`, () => {
        message.reasoning_content = "";
        changed(index, "textarea");
      });
    }
    return action("Remove reasoning", `Remove reasoning from ${name}`, () => {
      const removed = message[key] ? `the reasoning of ${name}` : undefined;
      delete message[key];
      changed(index, "textarea", removed);
    });
  }

  /** The new message gets the role that would come next. */
  function insert(/** @type {number} */ index) {
    const [before, after] = [request.messages[index - 1], request.messages[index]];
    const opening = after && after.role !== "system" ? "system" : "user";
    const role = before ? (before.role === "user" ? "assistant" : "user") : opening;
    request.messages.splice(index, 0, { role, content: "" });
    changed(index, "textarea");
  }

  /**
   * Draw the messages again, with the focus on a control of one.
   * @param {number} index
   * @param {string} selector
   * @param {string} [removed]
   */
  function changed(index, selector, removed) {
    draw();
    const { element } = rows[index] ?? {};
    const control = element?.querySelector(selector) ?? element?.querySelector("select");
    if (control instanceof HTMLElement) control.focus();
    onEdit(removed);
  }

  function drawTools(/** @type {string[]} */ names) {
    const remove = action("×", "Remove the tools", () => {
      removeTools(request);
      changed(0, "select", "the tools");
    });
    const [heading, fields] = [h("strong", {}, "tools"), h("code", {}, names.join(", "))];
    return row({ author: "tools" }, { heading, actions: remove, fields });
  }

  function draw() {
    const { scrollTop } = element;
    const tools = toolNames(request);
    used = 0;
    toolsRow = tools.length ? drawTools(tools) : null;
    rows = request.messages.slice(0, MOST_SHOWN).map(messageRow);
    const more = request.messages.length - rows.length;
    setChildren(
      element,
      toolsRow?.element,
      rows.map((each) => each.element),
      more > 0 && h("li", { class: "tt-muted" }, `and ${count(more, "more message")}: see JSON`),
    );
    element.scrollTop = scrollTop;
  }

  return {
    element,
    load(/** @type {Request} */ next) {
      request = next;
      draw();
    },
    /** @returns {Caret | null} the message that is typed in, and how far into its text */
    get caret() {
      const field = element.querySelector("textarea:focus");
      if (!(field instanceof HTMLTextAreaElement)) return null;
      const message = rows.findIndex((each) => each.element.contains(field));
      return { message, offset: field.selectionEnd };
    },
    add: () => insert(request.messages.length),
    showCounts(/** @type {AccountView | undefined} */ account) {
      for (const [index, { tokens }] of rows.entries()) {
        const message = account?.messages[index];
        const text = message ? count(message.tokens, "token") : "";
        if (tokens.textContent !== text) tokens.textContent = text;
      }
      if (toolsRow) toolsRow.tokens.textContent = account ? count(account.tools, "token") : "";
    },
    /** Mark some messages by index, and perhaps the tools. */
    light(/** @type {number[]} */ indexes, tools = false) {
      for (const [index, each] of rows.entries())
        each.element.classList.toggle("tt-pointed", indexes.includes(index));
      toolsRow?.element.classList.toggle("tt-pointed", tools);
      const pointed = element.querySelector(".tt-pointed");
      if (pointed && !element.matches(":hover")) reveal(element, pointed);
    },
  };
}

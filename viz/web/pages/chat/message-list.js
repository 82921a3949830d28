// The messages of a request, each with its role, its texts and the number of its tokens.

import { button, count, h, reveal, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { lookOf } from "./authors.js";
import { fieldsOf, toolNames } from "./request.js";

const ROLES = ["system", "user", "assistant", "tool"];
const MOST_SHOWN = 200;
const LONGEST_SUMMARY = 300;

/**
 * It edits the request that `load` gave it in place. `onEdit()` hears of each change, with `true`
 * for one that removes the visitor's work. `onPoint(author)` hears of what the pointer is on.
 */
export function createMessageList({ onEdit, onPoint, escapes }) {
  const element = h("ol", { class: "tt-messages", "aria-label": "Messages" });
  let request = null;
  let rows = [];
  let toolsRow = null;
  // Editors are kept for the next drawing, since each listens to the one Escapes box for good.
  const editors = [];
  let used = 0;

  function editorFor({ holder, key }, label) {
    if (used === editors.length) {
      const slot = { write: (_text) => {} };
      slot.editor = createEditor({ label, escapes, onInput: (text) => slot.write(text) });
      editors.push(slot);
    }
    const slot = editors[used++];
    slot.write = (text) => {
      holder[key] = text;
      onEdit();
    };
    slot.editor.sync(holder[key] ?? "", true);
    const field = slot.editor.element.querySelector("textarea");
    field.setAttribute("aria-label", label);
    field.placeholder = "Empty";
    return slot.editor.element;
  }

  function fieldElement(field, name) {
    const body = field.holder
      ? editorFor(field, [name, field.label].filter(Boolean).join(", "))
      : h("code", {}, field.summary.slice(0, LONGEST_SUMMARY));
    const label = field.label && h("span", { class: "tt-muted tt-small" }, field.label);
    return h("div", { class: "tt-message-field" }, label, body);
  }

  function row(author, heading, fields, removal) {
    const tokens = h("span", { class: "tt-muted tt-small" });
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
      h("div", { class: "tt-message-head" }, heading, tokens),
      h("div", { class: "tt-message-fields" }, fields),
      button("×", removal.run, {
        class: "tt-remove",
        "aria-label": removal.label,
        title: "Remove",
      }),
    );
    return { element, tokens };
  }

  function messageRow(message, index) {
    const name = `Message ${index + 1}`;
    const role = h(
      "select",
      { "aria-label": `Role of message ${index + 1}`, onchange: changeRole },
      [...new Set([...ROLES, String(message.role)])].map((each) =>
        h("option", { selected: each === message.role }, each),
      ),
    );
    function changeRole() {
      message.role = role.value;
      draw();
      rows[index].element.querySelector("select").focus();
      onEdit();
    }
    const run = () => remove(() => request.messages.splice(index, 1));
    return row(
      { author: "message", message: index, role: message.role },
      [h("span", { class: "tt-muted tt-small" }, index + 1), role],
      fieldsOf(message).map((field) => fieldElement(field, name)),
      { label: `Remove message ${index + 1}`, run },
    );
  }

  function remove(change) {
    change();
    draw();
    onEdit(true);
  }

  function draw() {
    used = 0;
    const tools = toolNames(request);
    toolsRow =
      tools.length > 0 &&
      row({ author: "tools" }, h("strong", {}, "tools"), h("code", {}, tools.join(", ")), {
        label: "Remove the tools",
        run: () => remove(() => delete request.tools),
      });
    rows = request.messages.slice(0, MOST_SHOWN).map(messageRow);
    const more = request.messages.length - rows.length;
    setChildren(
      element,
      toolsRow?.element,
      rows.map((each) => each.element),
      more > 0 && h("li", { class: "tt-muted" }, `and ${count(more, "more message")}: see JSON`),
    );
  }

  return {
    element,
    load(next) {
      request = next;
      draw();
    },
    /** The message that has the focus, and how far into its text the caret is. */
    get caret() {
      const field = document.activeElement;
      const message = rows.findIndex((each) => each.element.contains(field));
      if (message < 0 || !(field instanceof HTMLTextAreaElement)) return null;
      return { message, offset: field.selectionEnd };
    },
    add() {
      const role = request.messages.at(-1)?.role === "user" ? "assistant" : "user";
      request.messages.push({ role, content: "" });
      draw();
      rows.at(-1).element.querySelector("textarea")?.focus();
      onEdit();
    },
    showCounts(account) {
      for (const [index, { tokens }] of rows.entries()) {
        const message = account?.messages[index];
        const text = message ? count(message.tokens, "token") : "";
        if (tokens.textContent !== text) tokens.textContent = text;
      }
      if (toolsRow) toolsRow.tokens.textContent = account ? count(account.tools, "token") : "";
    },
    /** Mark some messages by index, and perhaps the tools. */
    light(indexes, tools = false) {
      for (const [index, each] of rows.entries())
        each.element.classList.toggle("tt-pointed", indexes.includes(index));
      if (toolsRow) toolsRow.element.classList.toggle("tt-pointed", tools);
      if (!element.matches(":hover")) reveal(element, element.querySelector(".tt-pointed"));
    },
  };
}

// One conversation across tokenizers. Data: `viz/pages/compare/chat.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { term } from "../../lib/glossary.js";
import { selectBox } from "../../lib/select-box.js";
import { card, keyOf, smallPrint, tokenizerOptions } from "./parts.js";
import { sideName, table } from "./table.js";

/** @import { ChatCounts, ChatPage, ChatRow } from "../../contract/pages/compare/chat.js" */

const HEADINGS = ["Tokenizer", "Total", "Yours", "Template", "Yours ▮ and the template's ▨"];
const STAND_IN =
  "* This tokenizer has no chat template, so a plain ChatML one stands in. " +
  "The count is not any model's count.";

function bar(/** @type {ChatCounts} */ { own, template }, /** @type {number} */ longest) {
  const part = (/** @type {string} */ look, /** @type {number} */ tokens) =>
    h("span", { class: look, style: `width: ${(100 * tokens) / longest}%` });
  return h(
    "div",
    { class: "tt-account-bar", "aria-hidden": "true" },
    part("tt-by-you", own),
    part("tt-by-template", template),
  );
}

/**
 * @param {ChatRow} row
 * @param {number} longest
 * @param {boolean} isEdited its template is the visitor's
 */
function countCells({ counts, error }, longest, isEdited) {
  if (!counts) return h("td", { class: "tt-bad", colspan: HEADINGS.length - 1 }, error);
  const remark = (/** @type {string} */ look, /** @type {string} */ text) =>
    h("div", { class: `${look} tt-small` }, text);
  const remarks = [
    counts.estimate !== null && remark("tt-muted", "OpenAI's estimate"),
    isEdited && remark("tt-muted", "with your template"),
    counts.dropsTools && remark("tt-bad", "⚠ its template drops the tools"),
    counts.lost > 0 && remark("tt-bad", `⚠ ${count(counts.lost, "character")} lost`),
  ];
  return [
    h("td", {}, h("strong", {}, number(counts.total)), counts.standIn && "*", remarks),
    h("td", {}, number(counts.own)),
    h("td", {}, number(counts.template)),
    h("td", {}, bar(counts, longest)),
  ];
}

function footnotes(/** @type {ChatRow[]} */ rows) {
  const notes = rows.flatMap(({ name, counts }) => [
    counts?.estimate,
    counts?.standIn && STAND_IN,
    counts?.ownTemplateAt && `For the real template of ${name}, pick ${counts.ownTemplateAt}.`,
  ]);
  return [...new Set(notes)].map((note) => note && smallPrint(note));
}

/**
 * @param {import("./page.js").Page} page
 * @returns {import("./page.js").View}
 */
export function createChatView(page) {
  const editor = createEditor({
    label: "Conversation",
    caption: "Type a message, or paste messages as JSON",
    onInput: (chat) => page.set({ chat }),
  });
  const user = selectBox("Tokenizer that uses your template", (template_for) =>
    page.set({ template_for }),
  );
  const ownTemplate = h("label", { class: "tt-bar" }, "Your template from Chat is used for", user);
  const counts = h("div", { class: "tt-stack" });
  const about = smallPrint("What each model gets, once its ", term("chat template"), " has run.");
  const result = card("Tokens", about, counts);

  function openInChat(/** @type {ChatPage} */ view, /** @type {string} */ name) {
    const { template, named } = page.options;
    const own = name === view.templateFor ? { template, named } : {};
    page.open("chat", { tokenizer: keyOf(view.compared, name), chat: view.request, ...own });
  }

  function drawRows(/** @type {ChatPage} */ view, /** @type {ChatRow[]} */ rows) {
    const longest = Math.max(1, ...rows.map((row) => row.counts?.total ?? 0));
    const body = rows.map((row, index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, sideName(row.name, index)),
        countCells(row, longest, row.name === view.templateFor),
        h(
          "td",
          {},
          button("Open in Chat", () => openInChat(view, row.name)),
        ),
      ),
    );
    const headings = [...HEADINGS, h("span", { class: "tt-hidden" }, "Details")];
    setChildren(counts, table("Totals", headings, body), footnotes(rows));
  }

  return {
    element: h("div", { class: "tt-stack" }, editor.element, ownTemplate, result),
    update(view, settled) {
      if (view.kind !== "chat") return;
      editor.sync(page.options.chat ?? "", settled);
      ownTemplate.hidden = !view.hasTemplate;
      const users = [...tokenizerOptions(view.compared), ["", "none of them"]];
      if (settled) user.set(users, keyOf(view.compared, view.templateFor));
      result.classList.toggle("tt-outdated", !view.rows);
      if (view.rows) drawRows(view, view.rows);
      result.hidden = !counts.firstChild || Boolean(view.error);
    },
  };
}

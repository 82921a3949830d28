// One conversation across tokenizers. Data: `viz/pages/compare/chat.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { term } from "../../lib/glossary.js";
import { card, notices, smallPrint } from "./parts.js";
import { sideName, table } from "./table.js";

const HEADINGS = ["Tokenizer", "Total", "Yours", "Template", "Yours ▮ and the template's ▨"];
const STAND_IN =
  "* It has no chat template, so our plain ChatML stands in. Its count is no model's count.";

function bar({ own, template }, longest) {
  const part = (look, tokens) =>
    h("span", { class: look, style: `width: ${(100 * tokens) / longest}%` });
  return h(
    "div",
    { class: "tt-account-bar", "aria-hidden": "true" },
    part("tt-by-you", own),
    part("tt-by-template", template),
  );
}

function countCells(row, longest) {
  if (row.error) return h("td", { class: "tt-bad", colspan: HEADINGS.length - 1 }, row.error);
  const loss = h("span", { class: "tt-bad tt-small" }, ` ⚠ ${count(row.lost, "character")} lost`);
  return [
    h("td", {}, h("strong", {}, number(row.total)), row.standIn && "*", row.lost > 0 && loss),
    h("td", {}, number(row.own)),
    h("td", {}, number(row.template)),
    h("td", {}, bar(row, longest)),
  ];
}

/** @returns {import("./page.js").View} */
export function createChatView(page) {
  const editor = createEditor({ label: "Conversation", onInput: (chat) => page.set({ chat }) });
  const error = h("div");
  const counts = h("div", { class: "tt-stack" });
  const about = smallPrint("What each model gets, once its ", term("chat template"), " has run.");
  const result = card("Tokens", about, counts);
  const help = smallPrint(
    "Type a message, or paste a list of messages or an OpenAI-style request.",
  );

  function drawRows(rows, chat) {
    const longest = Math.max(1, ...rows.map((row) => row.total));
    const body = rows.map((row, index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, sideName(row.name, index)),
        countCells(row, longest),
        h(
          "td",
          {},
          button("Open in Chat", () => page.open("chat", { tokenizer: row.name, chat })),
        ),
      ),
    );
    const headings = [...HEADINGS, h("span", { class: "tt-hidden" }, "Details")];
    const standsIn = rows.some((row) => row.standIn);
    setChildren(counts, table("Totals", headings, body), standsIn && smallPrint(STAND_IN));
  }

  return {
    element: h("div", { class: "tt-stack" }, help, editor.element, error, result),
    update(content, settled) {
      editor.sync(page.options.chat, settled);
      notices(error, [content.error], { bad: true });
      result.classList.toggle("tt-outdated", !content.rows);
      if (content.rows) drawRows(content.rows, content.request);
      result.hidden = !counts.firstChild || Boolean(content.error);
    },
  };
}

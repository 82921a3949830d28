// A worksheet and its answer key, as one page to print.

/** @import { Child } from "../lib/dom.js" */

import { download, h } from "../lib/dom.js";

/**
 * @typedef {object} Question
 * @property {Child} prompt
 * @property {Child} [given]
 * @property {Child} answer
 * @property {number} [lines] the room to write in
 */
/**
 * Write tokens as `<code>`.
 * @typedef {object} Worksheet
 * @property {string} title
 * @property {Child} intro the rule, and the facts that the questions need
 * @property {Question[]} questions
 * @property {string} [note] goes under the title of both the sheet and the key
 */

/**
 * A table for a worksheet.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function worksheetTable(headings, rows) {
  return h(
    "table",
    {},
    h(
      "tr",
      {},
      headings.map((heading) => h("th", {}, heading)),
    ),
    rows.map((row) =>
      h(
        "tr",
        {},
        row.map((cell) => h("td", {}, cell)),
      ),
    ),
  );
}

function blankLines(/** @type {Question} */ { lines = 1 }) {
  return Array.from({ length: lines }, () => h("div", { class: "line" }));
}

/** The rule in worksheet.css, which was loaded into the player's document or shadow root. */
function ownStyles(/** @type {Element} */ player) {
  const root = /** @type {Document | ShadowRoot} */ (player.getRootNode());
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets];
  // The browser keeps the rules of another site's sheet from scripts.
  const readable = sheets.filter(({ href }) => !href || new URL(href).origin === origin);
  const rules = readable.flatMap((sheet) => [...sheet.cssRules]);
  return rules.find((rule) => rule.cssText.startsWith(".tt-worksheet"))?.cssText;
}

/**
 * @param {Worksheet} worksheet
 * @param {Element} player
 * @param {string | null} caveat a note that holds for the tokenizer, whatever is played
 */
export function saveWorksheet({ title, intro, questions, note }, player, caveat) {
  const notes = () => [caveat, note].map((text) => text && h("p", { class: "note" }, text));
  // A node can be in only one place, so the first sheet is written out before the key is made.
  const list = (/** @type {(question: Question) => Child} */ ending) =>
    h(
      "ol",
      {},
      questions.map((each) =>
        h("li", {}, h("p", {}, each.prompt), h("div", {}, each.given), ending(each)),
      ),
    );
  const name = h("p", { class: "name" }, "Name");
  const sheet = h(
    "section",
    {},
    name,
    h("h1", {}, title),
    notes(),
    h("div", {}, intro),
    list(blankLines),
  ).outerHTML;
  const answers = list(({ answer }) => h("div", { class: "answer" }, answer));
  const key = h("section", {}, h("h1", {}, `Answer key: ${title}`), notes(), answers).outerHTML;

  const head = h(
    "head",
    {},
    h("meta", { charset: "utf-8" }),
    h("title", {}, title),
    h("style", {}, ownStyles(player)),
  );
  const body = `<body class="tt-worksheet">${sheet}${key}</body>`;
  download(
    "worksheet.html",
    "text/html",
    `<!doctype html>\n<html lang="en">${head.outerHTML}${body}</html>`,
  );
}

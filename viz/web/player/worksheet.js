// A worksheet and its answer key, as one page to print.

import { download, h } from "../lib/dom.js";

/**
 * Each part is text, a node, or a list of them. Write tokens as `<code>`.
 * @typedef {object} Worksheet
 * @property {string} title
 * @property {any} intro the rule, and the facts that the questions need
 * @property {{prompt: any, given?: any, answer: any, lines?: number}[]} questions
 *   `lines` is the room to write in
 */

/** A table for a worksheet, from its headings and its rows of cells. */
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

function blankLines({ lines = 1 }) {
  return Array.from({ length: lines }, () => h("div", { class: "line" }));
}

/** The rule in worksheet.css, which the page has loaded with this module. */
function ownStyles() {
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules]);
  return rules.find((rule) => rule.cssText.startsWith(".tt-worksheet")).cssText;
}

/** @param {Worksheet} worksheet */
export function saveWorksheet({ title, intro, questions }) {
  // A node can be in only one place, so the first sheet is written out before the key is made.
  const list = (ending) =>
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
    h("div", {}, intro),
    list(blankLines),
  ).outerHTML;
  const answers = list(({ answer }) => h("div", { class: "answer" }, answer));
  const key = h("section", {}, h("h1", {}, `Answer key: ${title}`), answers).outerHTML;

  const head = h(
    "head",
    {},
    h("meta", { charset: "utf-8" }),
    h("title", {}, title),
    h("style", {}, ownStyles()),
  );
  const body = `<body class="tt-worksheet">${sheet}${key}</body>`;
  download(
    "worksheet.html",
    "text/html",
    `<!doctype html>\n<html lang="en">${head.outerHTML}${body}</html>`,
  );
}

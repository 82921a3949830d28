// What a search finds: a table of tokens or of merges, or the byte table.

import { count, h, number, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { createPager } from "../../lib/pager.js";
import { visible } from "../../lib/text.js";
import { chip, targetOf } from "../../tokens/tokens.js";
import { byteTable } from "./byte-table.js";
import { createCopyIds } from "./copy-ids.js";
import { roleBadges } from "./roles.js";
import { measureTerm, measureText } from "./token-card.js";

/** @import { Listing, VocabularyView } from "../../contract/pages/vocabulary.js" */
/** @import { MergeRow, TokenRow } from "../../contract/render/vocabulary.js" */
/** @import { Child } from "../../lib/dom-types.js" */
/** @import { Page } from "../../shell/page.js" */
/** @import { Measure } from "./token-card.js" */
/** @import { Select } from "./roles.js" */

const NO_MERGE_LIST =
  "This file lists no merges. These are worked out from its pieces, highest score first.";

/**
 * A column's heading, its classes, and what it shows of a row.
 * @template Row
 * @typedef {[heading: Child, look: string, cell: (row: Row) => Child]} Column
 */

/** @returns {Column<TokenRow | MergeRow>} */
function idColumn() {
  return [term("id", "Id"), "tt-figure", (row) => row.token.id];
}

/** @returns {Column<TokenRow | MergeRow>} */
function measureColumn(/** @type {Measure} */ measure) {
  return [measureTerm(measure), "tt-figure", (row) => measureText(measure, row.measure)];
}

/** @returns {Column<TokenRow>[]} */
function tokenColumns(/** @type {Measure | null} */ measure) {
  const spelled = (/** @type {TokenRow} */ row) => h("bdi", {}, visible(row.token.spelling ?? ""));
  return [
    idColumn(),
    [term("token", "Token"), "", (row) => [chip(row.token, { hue: 0 }), roleBadges(row.token)]],
    ["Spelling", "tt-spelled tt-wide-only", spelled],
    ["Script", "tt-muted tt-wide-only", (row) => row.script],
    ...(measure ? [measureColumn(measure)] : []),
  ];
}

/** @returns {Column<MergeRow>[]} */
function mergeColumns(/** @type {Measure} */ measure) {
  return [
    measureColumn(measure),
    ["Pair", "", (row) => [chip(row.left), " + ", chip(row.right)]],
    ["Makes", "", (row) => chip(row.token, { hue: 0 })],
    idColumn(),
  ];
}

function moveSelection(/** @type {KeyboardEvent} */ event) {
  const row = targetOf(event, "tr");
  const next = { ArrowUp: row?.previousSibling, ArrowDown: row?.nextSibling, Enter: row }[
    event.key
  ];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
}

/**
 * Its rows are one stop for the Tab key; the arrow keys move the selection.
 * @template {TokenRow | MergeRow} Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {Select} select
 */
function table(columns, rows, select) {
  const line = (/** @type {Row} */ row, /** @type {number} */ index) =>
    h(
      "tr",
      { tabindex: index ? -1 : 0, "data-entry": row.token.id, onclick: () => select(row.token) },
      columns.map(([, look, cell]) => h("td", { class: look }, cell(row))),
    );
  const headings = columns.map(([name, look]) => h("th", { class: look, scope: "col" }, name));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", { onkeydown: moveSelection }, rows.map(line)),
  );
}

function countText(/** @type {Listing} */ { tab, total, page, pageSize }) {
  const all = count(total, tab === "merges" ? "merge" : "token");
  const first = page * pageSize;
  return total > pageSize
    ? `${number(first + 1)}–${number(Math.min(first + pageSize, total))} of ${all}`
    : all;
}

/**
 * @param {VocabularyView} view
 * @param {Select} select
 */
function contents({ outline, listing, problem }, select) {
  const empty = (/** @type {string} */ text) => h("p", { class: "tt-empty tt-muted" }, text);
  if (problem) return h("p", { class: "tt-notice tt-bad", role: "alert" }, problem);
  if (!listing || !outline) return empty("No results yet.");
  if (listing.bytes) return byteTable(listing.bytes, select);
  const ofMerges = listing.tab === "merges";
  const notes = [listing.note, ofMerges && outline.measure === "score" && NO_MERGE_LIST];
  return [
    notes.filter(Boolean).map((note) => h("p", { class: "tt-small tt-muted" }, note)),
    listing.tokens && table(tokenColumns(outline.measure), listing.tokens, select),
    listing.merges && table(mergeColumns(outline.measure ?? "rank"), listing.merges, select),
    !listing.total && empty("Nothing matches. Try less text, or fewer filters."),
  ];
}

/**
 * @param {Page<"vocabulary">} page
 * @param {Select} select
 */
export function createResults(page, select) {
  const pager = createPager((index) => page.set({ page: index + 1 }));
  pager.element.classList.add("tt-push");
  const copyIds = createCopyIds(() => page.act("ids"));
  const tally = h("span", { class: "tt-muted tt-small", role: "status" });
  const frame = h("div", { class: "tt-results" });
  const footer = h("div", { class: "tt-bar" }, tally, copyIds, pager.element);
  let drawn = "";

  function update(/** @type {VocabularyView} */ view) {
    const { listing, problem } = view;
    const isByteTable = listing?.tab === "bytes";
    frame.classList.toggle("tt-scrolls", !isByteTable);
    footer.hidden = isByteTable;
    // The list stays as it is when only the selection moves, and so keeps its scroll and focus.
    const fresh = JSON.stringify([listing, problem]);
    if (fresh !== drawn) {
      drawn = fresh;
      setChildren(frame, contents(view, select));
      frame.scrollTop = 0;
    }
    tally.textContent = listing ? countText(listing) : "";
    copyIds.hidden = listing?.tab !== "tokens" || !listing.total;
    pager.update(listing?.page ?? 0, listing ? Math.ceil(listing.total / listing.pageSize) : 0);
    for (const row of frame.querySelectorAll("[data-entry]")) {
      const isShown = row.getAttribute("data-entry") === String(view.card?.token.id);
      row.setAttribute("aria-current", String(isShown));
    }
  }

  return { element: [frame, footer], update };
}

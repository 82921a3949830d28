// What a search finds: a table of tokens or of merges, or the byte table.

import { count, h, number, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { createPager } from "../../lib/pager.js";
import { visible } from "../../lib/text.js";
import { chip } from "../../tokens/tokens.js";
import { byteTable } from "./byte-table.js";
import { createCopyIds } from "./copy-ids.js";
import { roleBadges } from "./roles.js";
import { measureTerm, measureText } from "./token-card.js";

const NO_MERGE_LIST =
  "This file lists no merges. These are worked out from its pieces, highest score first.";

// A column is its heading, its classes, and what it shows of a row.
const idColumn = () => [term("id", "Id"), "tt-figure", (row) => row.token.id];

function measureColumn(measure) {
  return [measureTerm(measure), "tt-figure", (row) => measureText(measure, row.measure)];
}

function tokenColumns(measure) {
  const spelled = (row) => h("bdi", {}, visible(row.token.spelling));
  return [
    idColumn(),
    [term("token", "Token"), "", (row) => [chip(row.token, { hue: 0 }), roleBadges(row.token)]],
    ["Spelling", "tt-spelled tt-wide-only", spelled],
    ["Script", "tt-muted tt-wide-only", (row) => row.script],
    ...(measure ? [measureColumn(measure)] : []),
  ];
}

function mergeColumns(measure) {
  return [
    measureColumn(measure),
    ["Pair", "", (row) => [chip(row.left), " + ", chip(row.right)]],
    ["Makes", "", (row) => chip(row.token, { hue: 0 })],
    idColumn(),
  ];
}

function moveSelection(event) {
  const row = event.target.closest("tr");
  const next = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling, Enter: row }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

/** Its rows are one stop for the Tab key; the arrow keys move the selection. */
function table(columns, rows, select) {
  const line = (row, index) =>
    h(
      "tr",
      { tabindex: index ? -1 : 0, "data-entry": row.token.id, onclick: () => select(row.token.id) },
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

function countText({ tab, total, page, pageSize, rows }) {
  const all = count(total, tab === "merges" ? "merge" : "token");
  const first = page * pageSize;
  return total > pageSize ? `${number(first + 1)}–${number(first + rows.length)} of ${all}` : all;
}

function contents({ outline, listing, problem }, select) {
  const empty = (text) => h("p", { class: "tt-empty tt-muted" }, text);
  if (problem) return h("p", { class: "tt-notice tt-bad", role: "alert" }, problem);
  if (!listing) return empty("No results yet.");
  if (listing.tab === "bytes") return byteTable(listing.rows, select);
  const ofMerges = listing.tab === "merges";
  const notes = [listing.note, ofMerges && outline.measure === "score" && NO_MERGE_LIST];
  const columns = (ofMerges ? mergeColumns : tokenColumns)(outline.measure);
  return [
    notes.filter(Boolean).map((note) => h("p", { class: "tt-small tt-muted" }, note)),
    listing.total
      ? table(columns, listing.rows, select)
      : empty("Nothing matches. Try less text, or fewer filters."),
  ];
}

/**
 * @param {import("../../shell/main.js").Page} page
 * @param {(id: number) => void} select
 */
export function createResults(page, select) {
  const pager = createPager((index) => page.set({ page: index + 1 }));
  pager.element.classList.add("tt-push");
  const copyIds = createCopyIds(() => page.act("ids"));
  const tally = h("span", { class: "tt-muted tt-small", role: "status" });
  const frame = h("div", { class: "tt-results" });
  const footer = h("div", { class: "tt-bar" }, tally, copyIds, pager.element);
  let drawn = "";

  function update(view) {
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

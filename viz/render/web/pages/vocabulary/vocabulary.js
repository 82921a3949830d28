// The Vocabulary page: a search, its results, and one token's card.

import { choice, count, h, number, setChildren } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { selectBox } from "../../lib/select-box.js";
import { visible } from "../../lib/text.js";
import { createShare } from "../../shell/share.js";
import { chip } from "../../tokens/tokens.js";
import { byteTable } from "./byte-table.js";
import { measureText, tokenCard } from "./token-card.js";

const TABS = { tokens: "Tokens", merges: "Merges", bytes: "Byte table" };
const WAYS = { text: "Text", regex: "Regex", id: "Id" };
const HINTS = { text: "Search: ing", regex: "Search: ^ ?\\d{4}$", id: "Search: 42, 100-120" };

/** A filter's options. The first, with the value "", filters nothing. */
function filterOptions(any, options) {
  return [["", any], ...options.map(([key, name, size]) => [key, `${name} (${number(size)})`])];
}

/** The lists that this vocabulary has, or a heading if it has only one. */
function createTabs(onchange) {
  const element = h("div");
  let drawn;
  function update(names, open) {
    if (drawn !== (drawn = names.join())) {
      const options = Object.fromEntries(names.map((name) => [name, TABS[name]]));
      const heading = h("h3", { class: "tt-heading" }, TABS[open]);
      setChildren(element, names.length > 1 ? choice("List", options, onchange) : heading);
    }
    element.firstChild.select?.(open);
  }
  return { element, update };
}

function tokenColumns(measure) {
  return [
    ["Id", "tt-figure", (row) => row.token.id],
    ["Token", "", (row) => chip(row.token, { hue: 0 })],
    [
      "In the vocabulary",
      "tt-spelled tt-wide-only",
      (row) => h("bdi", {}, visible(row.token.spelling)),
    ],
    ["Script", "tt-muted tt-wide-only", (row) => row.script],
    measure && [measure, "tt-figure", (row) => measureText(measure, row.measure)],
  ].filter(Boolean);
}

const MERGE_COLUMNS = [
  ["Rank", "tt-figure", (row) => row.rank],
  ["Pair", "", (row) => [chip(row.left), " + ", chip(row.right)]],
  ["Makes", "", (row) => chip(row.token, { hue: 0 })],
  ["Id", "tt-figure", (row) => row.token.id],
];

/** A table that is one stop for the Tab key; the arrow keys move the selection. */
function table(columns, rows, select) {
  const line = (row, index) =>
    h(
      "tr",
      { tabindex: index ? -1 : 0, "data-entry": row.token.id, onclick: () => select(row.token.id) },
      columns.map(([, look, cell]) => h("td", { class: look }, cell(row))),
    );
  function move(event) {
    const row = event.target.closest("tr");
    const next = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling, Enter: row }[
      event.key
    ];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  }
  const headings = columns.map(([name, look]) => h("th", { class: look, scope: "col" }, name));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", { onkeydown: move }, rows.map(line)),
  );
}

function countText({ tab, total, page, pageSize, rows }, bySpelling) {
  const all = count(total, tab === "merges" ? "merge" : "token");
  const first = page * pageSize;
  const range = total > pageSize ? `${number(first + 1)}–${number(first + rows.length)} of ` : "";
  return `${range}${all}${bySpelling ? ", matched as the file spells them" : ""}`;
}

export function create(root, send) {
  // A new search starts afresh, whatever was picked while the last one was on its way.
  const ask = (fields) => send({ page: null, selected: null, ...fields });
  const select = (selected) => send({ selected });
  const field = h("input", {
    type: "text",
    role: "searchbox",
    "aria-label": "Search",
    dir: "auto",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => ask({ search: field.value }),
  });
  const way = choice("Search by", WAYS, (by) => ask({ by }));
  const kind = selectBox("Kind", (value) => ask({ kind: value }));
  const script = selectBox("Script", (value) => ask({ script: value }));
  const tabs = createTabs((tab) => ask({ tab }));
  const share = createShare();
  share.element.classList.add("tt-push");

  const pager = createPager((page) => send({ page }));
  pager.element.classList.add("tt-push");
  const tally = h("span", { class: "tt-muted tt-small", role: "status" });
  const filters = h("div", { class: "tt-bar tt-search" }, field, way, kind, script);
  const results = h("div", { class: "tt-results" });
  const footer = h("div", { class: "tt-bar" }, tally, pager.element);
  const card = h("section", { class: "tt-card tt-stack tt-token-card", "aria-label": "Token" });
  const list = h("section", { class: "tt-card tt-stack" }, filters, results, footer);
  const toolbar = h("div", { class: "tt-bar tt-toolbar" }, tabs.element, share.element);
  root.append(h("div", { class: "tt-vocabulary" }, toolbar, list, card));

  function contents({ listing, problem, measure }) {
    if (listing.tab === "bytes") return byteTable(listing.rows, select);
    if (problem) return h("p", { class: "tt-notice tt-bad", role: "alert" }, problem);
    if (!listing.total)
      return h(
        "p",
        { class: "tt-empty tt-muted" },
        "Nothing matches. Try less text, or fewer filters.",
      );
    return table(
      listing.tab === "merges" ? MERGE_COLUMNS : tokenColumns(measure),
      listing.rows,
      select,
    );
  }

  let drawn;
  function update(view, settled) {
    const { listing, query } = view;
    if (settled) {
      if (field.value !== query.search) field.value = query.search;
      way.select(query.by);
      tabs.update(view.tabs, listing.tab);
      kind.set(filterOptions("Any kind", view.kinds), query.kind);
      script.set(
        filterOptions(
          "Any script",
          view.scripts.map(([name, size]) => [name, name, size]),
        ),
        query.script,
      );
    }
    field.placeholder = HINTS[query.by];
    filters.hidden = footer.hidden = listing.tab === "bytes";
    results.classList.toggle("tt-scrolls", listing.tab !== "bytes");

    // The list stays as it is when only the selection moves, and so keeps its scroll and focus.
    if (drawn !== (drawn = JSON.stringify([listing, view.problem]))) {
      setChildren(results, contents(view));
      results.scrollTop = 0;
    }
    if (!footer.hidden) {
      tally.textContent = view.problem ? "" : countText(listing, view.bySpelling);
      pager.update(listing.page, Math.ceil(listing.total / listing.pageSize));
    }
    for (const row of results.querySelectorAll("[data-entry]")) {
      row.setAttribute("aria-current", row.dataset.entry === String(view.card?.token.id));
    }
    card.hidden = !view.card;
    if (view.card)
      setChildren(
        card,
        tokenCard(view.card, view.measure, select, () => send({ explore: true })),
      );
    share.update(view.link);
  }
  return { update };
}

// Compare as files. Data: `viz/render/compare/files.py`.

import { button, checkbox, count, h, number, setChildren } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { selectBox } from "../../lib/select-box.js";
import { quoted } from "../../lib/text.js";
import { chipRow, chips } from "../../tokens/tokens.js";
import {
  atEnd,
  card,
  createPairChoice,
  keyOf,
  notices,
  smallPrint,
  tokenizerOptions,
} from "./parts.js";
import { table } from "./table.js";

/** @import { FilesSummary, IdsView } from "../../contract/render/compare/files.js" */

const bare = (/** @type {string} */ name) => h("bdi", {}, name);

/**
 * @param {FilesSummary} summary
 * @param {boolean} onlyDifferences
 */
function settingsTable({ names, settings }, onlyDifferences) {
  const shown = settings.filter((setting) => setting.differs || !onlyDifferences);
  if (!shown.length) return h("p", {}, "The files have the same settings.");
  const rows = shown.map(({ stage, name, values, differs }, index) => {
    const cells = values.map((value) =>
      h(
        "td",
        {
          class: value === values[0] ? null : "tt-other-value",
          style: `width: ${76 / values.length}%`,
        },
        value === null
          ? h("span", { class: "tt-muted" }, "not set")
          : h("code", { class: /\S{24}/.test(value) && "tt-long" }, value),
      ),
    );
    const sign =
      differs && h("span", { class: "tt-warn", role: "img", "aria-label": "differs" }, "\u00a0≠");
    const heading =
      stage !== shown[index - 1]?.stage &&
      h("tr", {}, h("th", { class: "tt-stage-name", colspan: names.length + 1 }, stage));
    return [heading, h("tr", {}, h("td", {}, name, sign), cells)];
  });
  return table("Settings", ["Setting", ...names.map(bare)], rows);
}

function overlapTable(/** @type {FilesSummary} */ { names, shared, ownCounts }) {
  const rows = names.map((name, row) => {
    const size = shared[row][row];
    const cells = shared[row].map((amount, column) => {
      if (column === row) return h("td", { class: "tt-muted" }, "–");
      const share = size ? amount / size : 0;
      // Rounded down, so that 100% means every one.
      return h(
        "td",
        { class: "tt-shared", style: `--share: ${share}` },
        `${number(amount)} (${Math.floor(share * 100)}%)`,
      );
    });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, bare(name)),
      h("td", {}, number(size)),
      cells,
      h("td", {}, number(ownCounts[row])),
    );
  });
  return table(
    "Overlap",
    ["Tokenizer", "Meanings", ...names.map((name) => ["Also in ", bare(name)]), "Only here"],
    rows,
  );
}

function idChanges(/** @type {IdsView} */ { related, kept, moved, removed, added, rows }) {
  const id = (/** @type {number | null} */ value, /** @type {string} */ otherwise) =>
    h("td", {}, value ?? h("span", { class: "tt-muted" }, otherwise));
  const hasSuccessors = rows.some((row) => row.successor !== null);
  const headings = ["Token", "Id before", "Id after"];
  if (hasSuccessors) headings.push("The old id now means");
  const body = rows.map(({ token, before, after, successor }) =>
    h(
      "tr",
      {},
      h("td", {}, quoted(token)),
      id(before, "new"),
      id(after, "removed"),
      hasSuccessors && h("td", {}, successor !== null && quoted(successor)),
    ),
  );
  return [
    !related &&
      h(
        "p",
        { class: "tt-notice tt-small" },
        "These two have few tokens in common, so they do not look like versions of one tokenizer.",
      ),
    h(
      "p",
      {},
      h("strong", { class: moved ? "tt-bad" : null }, `${count(moved, "id")} moved`),
      `, ${number(kept)} stayed; ${count(removed, "token")} removed, ${number(added)} new.`,
    ),
    !moved && smallPrint("A text can still get other ids. Before and after shows whether it does."),
    rows.length > 0 && table("Ids that changed", headings, body),
  ];
}

/**
 * @param {import("./page.js").Page} page
 * @returns {import("./page.js").View}
 */
export function createFilesView(page) {
  const [notes, settings, overlap, own] = [
    h("div", { class: "tt-stack" }),
    h("div"),
    h("div"),
    h("div"),
  ];
  const ids = h("div", { class: "tt-stack" });
  const onlyDifferences = checkbox("Only differences", (differences) => {
    page.note({ differences: differences || null });
    drawSettings();
  });
  const owner = selectBox("Tokenizer whose own tokens are listed", (focus) => page.set({ focus }));
  const pair = createPairChoice(page);
  const tokenPager = createPager((index) => page.set({ token_page: index + 1 }));
  const changePager = createPager((index) => page.set({ change_page: index + 1 }));
  const saves = [
    button("Save the changed ids as CSV", () => page.act("save_changed_ids")),
    button("Save the tokens that only one has as CSV", () => page.act("save_own_tokens")),
  ];
  const inAll = smallPrint();
  /** @type {FilesSummary | null} */
  let summary = null;

  function drawSettings() {
    setChildren(settings, summary && settingsTable(summary, onlyDifferences.input.checked));
  }

  /** @type {import("./page.js").View["update"]} */
  function update(view, settled) {
    if (view.kind !== "files" || !settled) return;
    summary = view.summary;
    onlyDifferences.input.checked = Boolean(page.options.differences);
    notices(notes, summary.notes);
    drawSettings();
    setChildren(
      inAll,
      ["Tokens are compared on what they mean: ", quoted("Ġthe"), " and ", quoted("▁the")],
      ` are the same. In every vocabulary: ${number(summary.inAll)}.`,
    );
    setChildren(overlap, overlapTable(summary));
    owner.set(tokenizerOptions(view.compared), keyOf(view.compared, view.own.name));
    tokenPager.update(view.own.page, view.own.pages);
    const { tokens } = view.own;
    setChildren(
      own,
      tokens.length
        ? chipRow("Its own tokens", chips(tokens, { hue: null }))
        : "None: each of its tokens is in another vocabulary too.",
    );
    pair.update(view.compared, view.pair);
    changePager.update(view.ids.page, view.ids.pages);
    setChildren(ids, idChanges(view.ids));
    // Between two versions, moved ids matter most. The card stays put while it is in use.
    const isFirst = element.firstChild === idsCard;
    if (view.ids.related === isFirst || idsCard.matches(":focus-within")) return;
    if (isFirst) element.append(idsCard);
    else element.prepend(idsCard);
  }

  const key = smallPrint("Shaded values differ from the first file's.");
  const idsCard = card("Ids that changed", [pair.element, changePager.element], ids);
  const element = h(
    "div",
    { class: "tt-stack tt-compare-files" },
    card("Settings", [key, atEnd(onlyDifferences)], notes, settings),
    card("Vocabulary overlap", inAll, overlap),
    card("Tokens that only one has", [owner, tokenPager.element], own),
    idsCard,
  );
  return { element, saves, update };
}

// Compare as files. Its data comes from `viz/render/compare_files.py`.

import { checkbox, count, h, number, setChildren } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { selectBox } from "../../lib/select-box.js";
import { quoted } from "../../lib/text.js";
import { linkHover } from "../../tokens/hover.js";
import { chipRow, chips } from "../../tokens/tokens.js";
import { table } from "./compare-table.js";

const card = (title, controls, ...content) =>
  h(
    "section",
    { class: "tt-card tt-stack", "aria-label": title },
    h("div", { class: "tt-bar" }, h("h2", { class: "tt-heading" }, title), controls),
    content,
  );
const smallPrint = (text) => h("p", { class: "tt-muted tt-small" }, text);
const bare = (name) => h("bdi", {}, name);

function settingsTable({ names, settings }, onlyDifferences) {
  const shown = settings.filter((setting) => setting.differs || !onlyDifferences);
  if (!shown.length) return h("p", {}, "The files have the same settings.");
  const rows = shown.map(({ stage, name, values, differs }, index) => {
    const cells = values.map((value) =>
      h(
        "td",
        {
          class: value === values[0] ? null : "tt-differs",
          style: `width: ${76 / values.length}%`,
        },
        value === null ? h("span", { class: "tt-muted" }, "not set") : h("code", {}, value),
      ),
    );
    const sign =
      differs && h("span", { class: "tt-warn", role: "img", "aria-label": "differs" }, " ≠");
    const heading =
      stage !== shown[index - 1]?.stage &&
      h("tr", {}, h("th", { class: "tt-stage-name", colspan: names.length + 1 }, stage));
    return [heading, h("tr", {}, h("td", {}, name, sign), cells)];
  });
  return table("Settings", ["Setting", ...names.map(bare)], rows);
}

function overlapTable({ names, shared, ownCounts }) {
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

function idChanges({ related, counts, rows }) {
  const [kept, moved, removed, added] = counts;
  const id = (value, otherwise) =>
    h("td", {}, value ?? h("span", { class: "tt-muted" }, otherwise));
  const body = rows.map(([token, before, after, successor]) =>
    h(
      "tr",
      {},
      h("td", {}, quoted(token)),
      id(before, "new"),
      id(after, "removed"),
      h("td", {}, successor !== null && quoted(successor)),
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
      h("strong", { class: moved ? "tt-bad" : "tt-good" }, `${count(moved, "id")} moved`),
      `, ${number(kept)} stayed; ${count(removed, "token")} removed, ${number(added)} new.`,
    ),
    rows.length > 0 &&
      table("Ids that changed", ["Token", "Id before", "Id after", "The old id now means"], body),
  ];
}

export function create(root, send) {
  const [settings, overlap, own, ids] = [
    h("div"),
    h("div"),
    h("div"),
    h("div", { class: "tt-stack" }),
  ];
  const onlyDifferences = checkbox("Only differences", drawSettings, { class: "tt-check tt-push" });
  const owner = selectBox("Tokenizer whose own tokens are listed", (focus) =>
    send({ focus, token_page: 0 }),
  );
  const choosePair = () => send({ before: before.value, after: after.value, change_page: 0 });
  const [before, after] = [selectBox("Before", choosePair), selectBox("After", choosePair)];
  const tokenPager = createPager((page) => send({ token_page: page }));
  const changePager = createPager((page) => send({ change_page: page }));
  const inAll = h("p", { class: "tt-muted tt-small" });
  let view;

  function drawSettings() {
    setChildren(settings, settingsTable(view, onlyDifferences.input.checked));
  }

  root.append(
    h(
      "div",
      { class: "tt-stack tt-compare-files" },
      card(
        "Settings",
        [smallPrint("Shaded values differ from the first file's."), onlyDifferences],
        settings,
      ),
      card("Vocabulary overlap", inAll, overlap),
      card("Tokens that only one has", [owner, tokenPager.element], own),
      card("Ids that changed", ["from", before, "to", after, changePager.element], ids),
    ),
  );
  linkHover(root);

  return {
    update(next, settled) {
      if (!settled) return;
      view = next;
      drawSettings();
      setChildren(
        inAll,
        "Tokens are compared on what they mean: ",
        quoted("Ġthe"),
        " and ",
        quoted("▁the"),
        ` are the same. In every vocabulary: ${number(view.inAll)}.`,
      );
      setChildren(overlap, overlapTable(view));
      owner.set(view.names, view.own.name);
      tokenPager.update(view.own.page, view.own.pages);
      const { tokens } = view.own;
      setChildren(
        own,
        tokens.length
          ? chipRow("Its own tokens", chips(tokens, { hue: null }))
          : "None: each of its tokens is in another vocabulary too.",
      );
      before.set(view.names, view.ids.pair[0]);
      after.set(view.names, view.ids.pair[1]);
      changePager.update(view.ids.page, view.ids.pages);
      setChildren(ids, idChanges(view.ids));
    },
  };
}

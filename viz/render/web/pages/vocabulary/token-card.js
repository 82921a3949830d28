// One token at close range. Its data comes from `viz/render/vocabulary.py`.

import { button, h, number } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { mergeTree } from "../../player/tree.js";
import { chip, chipRow } from "../../tokens/tokens.js";

/** A rank or a score. `measure` says which. */
export function measureText(measure, value) {
  if (value === null) return "";
  return measure === "Score" ? value.toFixed(3).replace("-", "−") : String(value);
}

function facts(card, measure) {
  const rows = [
    ["Id", String(card.token.id)],
    ["In the vocabulary", quoted(card.token.spelling)],
    ["Bytes", card.token.bytes],
    [
      measure,
      measureText(measure, card.measure) || (measure === "Rank" && "none: no merge makes it"),
    ],
    ["Kind", card.kinds.join(" · ")],
    ["Script", card.script],
  ];
  const given = rows.filter(([, value]) => value);
  return h(
    "dl",
    {},
    given.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

function tree({ script, builds }) {
  const note = builds
    ? "Each number is a merge's rank, and lower ranks go first."
    : "Other merges get to its text first, so merging never builds this token.";
  return [
    h(
      "h3",
      { class: "tt-heading" },
      builds ? "The merges that build it" : "What its text merges into",
    ),
    h("div", { class: "tt-tree-frame" }, mergeTree(script, { whole: true })),
    h("p", { class: `tt-small ${builds ? "tt-muted" : "tt-warn"}` }, note),
  ];
}

function relatives({ relatives: tokens, relativeCount }, measure, select) {
  const title = measure === "Rank" ? "Tokens built from it" : "Longer tokens that hold its text";
  const heading = h(
    "h3",
    { class: "tt-heading" },
    title,
    relativeCount > 0 && ` (${number(relativeCount)})`,
  );
  if (!relativeCount) return [heading, h("p", { class: "tt-muted tt-small" }, "None.")];
  const chips = tokens.map((token) =>
    Object.assign(chip(token), { onclick: () => select(token.id) }),
  );
  const more = relativeCount - tokens.length;
  const rest = more > 0 && h("span", { class: "tt-muted tt-small" }, ` and ${number(more)} more`);
  return [heading, chipRow(title, [chips, rest])];
}

/** The card's contents. `select(id)` goes to another token, and `explore()` to this one's trace. */
export function tokenCard(card, measure, select, explore) {
  const open = button("Open in Explore", explore, { class: "tt-button tt-push" });
  return [
    h(
      "div",
      { class: "tt-bar" },
      h("span", { class: "tt-token-title" }, chip(card.token, { hue: 0 })),
      open,
    ),
    facts(card, measure),
    card.tree && tree(card.tree),
    relatives(card, measure, select),
  ];
}

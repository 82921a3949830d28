// One token at close range. Its data is the `Card` of `viz/render/vocabulary.py`.

import { button, h, number } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { quoted } from "../../lib/text.js";
import { mergeTree } from "../../player/tree.js";
import { roleText } from "../../tokens/roles.js";
import { saveSvg } from "../../tokens/svg.js";
import { chip, chipRow } from "../../tokens/tokens.js";

/** @import { Card, Outline, Tree } from "../../contract/render/vocabulary.js" */

/** @typedef {NonNullable<Outline["measure"]>} Measure */
/** @import { Select } from "./roles.js" */

const TREE_NOTES = {
  rank: "Each number is a merge's rank, and lower ranks go first.",
  score: "Each number is the score of the piece that a merge makes, and higher scores go first.",
};

export function measureTerm(/** @type {Measure} */ measure) {
  return term(measure, measure === "rank" ? "Rank" : "Score");
}

/**
 * @param {Measure} measure
 * @param {number | null} value
 */
export function measureText(measure, value) {
  if (value === null) return "";
  if (measure === "rank") return String(value);
  return (Number.isInteger(value) ? number(value + 0) : value.toFixed(3)).replace("-", "−");
}

/**
 * @param {Card} card
 * @param {Measure | null} measure
 */
function facts(card, measure) {
  const { token } = card;
  const roles = (token.roles ?? []).map(roleText);
  if (card.stops) roles.push("Stops generation");
  const unmade = measure === "rank" && "none: no merge makes it";
  const rows = [
    [term("id", "Id"), String(token.id)],
    ["Role", roles.join(" · ")],
    ["Spelling", quoted(token.spelling ?? "")],
    [term("byte", "Bytes"), token.bytes],
    measure ? [measureTerm(measure), measureText(measure, card.measure) || unmade] : [],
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

/**
 * The button to Explore, and a warning where the token would not be there.
 * @param {Card} card
 * @param {(text: string) => void} explore
 */
function wayToExplore({ example, exampleGivesToken }, explore) {
  const warn = (/** @type {string} */ text) => h("p", { class: "tt-notice tt-small" }, text);
  if (example === null) {
    return { warning: warn("No text gives this token: valid UTF-8 never holds these bytes.") };
  }
  const label = exampleGivesToken ? "Open in Explore" : "Open its text in Explore";
  const open = button(label, () => explore(example), { class: "tt-button tt-push" });
  if (exampleGivesToken) return { open };
  const warning = "Its text gives other tokens, both alone and in the short texts that were tried.";
  return { open, warning: warn(warning) };
}

/**
 * @param {Tree} tree
 * @param {Measure} measure
 * @param {Select} select
 */
function tree({ script, builds }, measure, select) {
  const picture = mergeTree(script, { whole: true, onPick: (token) => select(token) });
  const title = builds ? "The merges that build it" : "What its text merges into";
  const save = button("Save SVG", () => saveSvg("merge-tree.svg", picture), {
    class: "tt-button tt-push",
    "aria-label": "Save SVG: Merge tree",
  });
  const note = builds
    ? TREE_NOTES[measure]
    : "Other merges get to its text first, so merging never builds this token.";
  return [
    h("div", { class: "tt-bar" }, h("h4", { class: "tt-heading" }, title), save),
    h("div", { class: "tt-tree-frame" }, picture),
    h("p", { class: `tt-small ${builds ? "tt-muted" : "tt-warn"}` }, note),
  ];
}

/**
 * @param {Card} card
 * @param {boolean} hasMerges
 * @param {Select} select
 */
function relatives({ relatives: tokens, relativeCount }, hasMerges, select) {
  const title = hasMerges ? "Tokens built from it" : "Longer tokens that hold its text";
  const tally = relativeCount > 0 && ` (${number(relativeCount)})`;
  const heading = h("h4", { class: "tt-heading" }, title, tally);
  if (!relativeCount) return [heading, h("p", { class: "tt-muted tt-small" }, "None.")];
  const chips = tokens.map((token) => Object.assign(chip(token), { onclick: () => select(token) }));
  const more = relativeCount - tokens.length;
  const rest = more > 0 && h("span", { class: "tt-muted tt-small" }, ` and ${number(more)} more`);
  return [heading, chipRow(title, [chips, rest])];
}

/**
 * The card's contents. `select(token)` goes to another token, and `explore(text)` to a trace.
 * @param {Card} card
 * @param {Outline} outline
 * @param {Select} select
 * @param {(text: string) => void} explore
 */
export function tokenCard(card, { measure, tabs }, select, explore) {
  const title = h("h3", { class: "tt-token-title", tabindex: -1 }, chip(card.token, { hue: 0 }));
  const { open, warning } = wayToExplore(card, explore);
  return [
    h("div", { class: "tt-bar" }, title, open),
    warning,
    facts(card, measure),
    card.tree && tree(card.tree, measure ?? "rank", select),
    relatives(card, tabs.includes("merges"), select),
  ];
}

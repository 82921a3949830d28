// How pasted ids and labels compare with the text's own. Data: `viz/render/decoded_ids.py`.

/** @import { Comparison, DifferenceView, Labels } from "../contract/render/decoded_ids.js" */
/** @import { TokenView } from "../contract/render/tokens.js" */

import { button, count, h, number } from "../lib/dom.js";
import { visible } from "../lib/text.js";
import { chips } from "../tokens/tokens.js";

/** @type {Record<DifferenceView["cause"], string>} */
const CAUSES = {
  extra_special: "An extra special token",
  missing_special: "A missing special token",
  split_special: "A split token",
  other_text: "Other text",
  truncated: "Truncated",
  padding: "Padding",
  longest_match: "Longest match",
  unmerged: "A merge left undone",
  other_cuts: "Other cuts",
};

function side(/** @type {string} */ label, /** @type {TokenView[]} */ tokens) {
  const ids = tokens.map((token) => token.id ?? token.text).join(", ");
  return h(
    "p",
    {},
    h("span", { class: "tt-muted" }, `${label} `),
    tokens.length ? [chips(tokens), h("span", { class: "tt-muted" }, ` [${ids}]`)] : "nothing",
  );
}

/**
 * @param {DifferenceView} difference
 * @param {(difference: DifferenceView) => void} onPlace
 */
function differenceRow(difference, onPlace) {
  const { cause, message, start, expected, got } = difference;
  return h(
    "li",
    {},
    button(`At index ${number(start)}`, () => onPlace(difference), {
      title: "Open the player at this place",
    }),
    side("Yours", got),
    side("Expected", expected),
    h("p", {}, h("strong", {}, `${CAUSES[cause]}. `), message),
  );
}

function headline(/** @type {Comparison} */ { withText, given, expected, places }) {
  const source = withText ? "the text on screen" : "their own text, encoded again";
  if (!places) return h("p", { class: "tt-good" }, `✓ These are the ids of ${source}.`);
  const counts =
    given === expected ? "" : ` You have ${count(given, "id")}, and it has ${number(expected)}.`;
  return h(
    "p",
    { class: "tt-warn" },
    `≠ These ids differ from those of ${source}, in ${count(places, "place")}.${counts}`,
    !withText &&
      " A model may write ids that the tokenizer never would, so keep a reply's ids as well as its text.",
  );
}

function labelsView(/** @type {Labels} */ { message, agree, stretches }) {
  const marked = stretches.map(({ text, trained, differs }) => {
    const title = trained ? "Trained on" : "Not trained on (-100)";
    const attributes = { class: differs && "tt-differs", title };
    return h(trained ? "mark" : "span", attributes, visible(text, true));
  });
  const wavy = stretches.some((stretch) => stretch.differs);
  const text = { class: "tt-output tt-running tt-labels", tabindex: 0, role: "group" };
  return [
    h("p", { class: agree ? "tt-good" : "tt-warn" }, message),
    marked.length > 0 && [
      h("p", { ...text, "aria-label": "The labels as a mask" }, marked),
      h(
        "p",
        { class: "tt-muted tt-small" },
        "Highlighted text is trained on.",
        wavy && " A wavy line marks where this chat's mask differs.",
      ),
    ],
  ];
}

/**
 * @param {Comparison} comparison
 * @param {(difference: DifferenceView) => void} onPlace hears of a click on a place
 */
export function verdict(comparison, onPlace) {
  const { differences, places, labels } = comparison;
  const rows = differences.map((difference) => differenceRow(difference, onPlace));
  return [
    headline(comparison),
    rows.length > 0 &&
      h("ul", { class: "tt-ids-places", "aria-label": "Where the ids differ" }, rows),
    places > rows.length &&
      h("p", { class: "tt-muted tt-small" }, `These are the first ${count(rows.length, "place")}.`),
    labels && labelsView(labels),
  ];
}

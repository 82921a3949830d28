// One text's ids before and after. Data: `OutcomesView` in `viz/render/compare/before_after.py`.

import { count, h } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { tokenRow } from "../../tokens/tokens.js";
import { smallPrint } from "./parts.js";

/** @import { OutcomesView, OutcomeView } from "../../contract/render/compare/before_after.js" */

function outcome(/** @type {string} */ title, /** @type {OutcomeView} */ view) {
  const { tokens, tokenCount, decoded, refusal } = view;
  const details = [
    refusal ?? (tokens.length > 0 && tokenRow(`Tokens ${title}`, tokens, { ids: true })),
    refusal === null && smallPrint(count(tokenCount, "token")),
    decoded !== null && refusal === null && h("p", {}, "Decodes to ", quoted(decoded)),
  ];
  return h("div", {}, h("dt", {}, title), h("dd", {}, details));
}

/**
 * @param {string} lead what to call the text
 * @param {OutcomesView} view
 */
export function outcomesOf(lead, { text, codePoints, before, after }) {
  const spelledOut = codePoints && h("span", { class: "tt-muted tt-small" }, ` ${codePoints}`);
  return [
    h("p", {}, `${lead}: `, quoted(text), spelledOut),
    h("dl", { class: "tt-outcomes" }, outcome("Before", before), outcome("After", after)),
  ];
}

// What became of one text: its tokens, losses and round trip. Data: `viz/render/outcome.py`.

import { count, h, number } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { tokenRow } from "../../tokens/tokens.js";

/** @import { LossView, Refusal, Tokenized } from "../../contract/render/outcome.js" */
/** @typedef {Tokenized | Refusal} Outcome */

const FATES = {
  dropped: " has no token, and vanishes.",
  unknown: " becomes the unknown token.",
  truncated: " is cut off.",
  "left out": " has no place in the template.",
};

function loss(/** @type {LossView} */ { text, kind, bytes, lacking }) {
  if (!lacking.length) return [quoted(text), FATES[kind]];
  const which =
    bytes.length > 2
      ? `the bytes ${bytes}, and 0x${lacking.join(" and 0x")}`
      : `the byte 0x${bytes}, which`;
  return [quoted(text), ` is ${which} ${lacking.length > 1 ? "have" : "has"} no token.`];
}

function verdict(/** @type {Tokenized} */ { lost, losses, exact, decoded, isPair }) {
  const lines = [];
  if (lost) {
    const why = losses.map((each) => [" ", loss(each)]);
    lines.push(
      h("p", {}, h("strong", { class: "tt-bad" }, `Loses ${count(lost, "character")}.`), why),
    );
  }
  if (decoded === null) return lines;
  if (exact && !isPair) lines.push(h("p", { class: "tt-good" }, "✓ Decodes back exactly"));
  if (!exact)
    lines.push(h("p", { class: "tt-muted" }, "Decodes as ", decoded ? quoted(decoded) : "nothing"));
  return lines;
}

function outcomeView(/** @type {Outcome} */ outcome) {
  if ("refusal" in outcome) return h("p", { class: "tt-notice tt-bad" }, outcome.refusal);
  const row = tokenRow("Tokens", outcome.tokens);
  const aside = outcome.moreTokens
    ? ` and ${number(outcome.moreTokens)} more`
    : outcome.tokens.length
      ? ""
      : "no tokens";
  row.append(h("span", { class: "tt-muted tt-small" }, aside));
  return h("div", { class: "tt-outcome" }, row, verdict(outcome));
}

/**
 * The outcome, beside the repaired copy's if there is one and it differs.
 * @param {Outcome} before
 * @param {Outcome | null | undefined} after
 */
export function beforeAndAfter(before, after) {
  if (!after || JSON.stringify(after) === JSON.stringify(before)) return outcomeView(before);
  const side = (/** @type {string} */ label, /** @type {Outcome} */ outcome) =>
    h("div", {}, h("h4", { class: "tt-heading" }, label), outcomeView(outcome));
  return h(
    "div",
    { class: "tt-before-after" },
    side("Before", before),
    side("After the repair", after),
  );
}

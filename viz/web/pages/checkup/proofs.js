// The page's cards: each finding with its example traced, and with links to other pages.

import { button, h, number } from "../../lib/dom.js";
import { findingCard, shortened } from "./findings.js";
import { beforeAndAfter } from "./outcome.js";

/** @import { CheckupView } from "../../contract/pages/checkup.js" */
/** @import { FindingView } from "../../contract/render/checkup.js" */
/** @import { Outcome } from "./outcome.js" */
/** @import { App } from "../../shell/page.js" */

const HEALTHY =
  "Every character that was tried has tokens, every token can be produced, " +
  "the ids are in order, and texts decode back.";

/**
 * @param {FindingView} finding
 * @param {Outcome | undefined} after the example's outcome in the repaired copy
 * @param {App} page
 */
function proof({ example, neverProduced }, after, page) {
  if (!example) return null;
  const { text, pair, outcome } = example;
  const texts = [
    shortened(text),
    pair !== null && [" paired with ", shortened(pair)],
    neverProduced && " gives other tokens",
  ];
  const explore = button("Open in Explore", () => page.open("explore", { text, pair }), {
    class: "tt-button tt-push",
  });
  const label = h("span", { class: "tt-example" }, "Example: ", texts);
  const top = h("div", { class: "tt-bar" }, label, explore);
  return h("div", { class: "tt-proof tt-stack" }, top, beforeAndAfter(outcome, after));
}

/**
 * @param {CheckupView} view
 * @param {App} page
 */
export function provenFindings({ findings, finished, copy }, page) {
  if (finished && !findings.length) return h("p", { class: "tt-card" }, HEALTHY);
  const after = copy && "after" in copy ? copy.after : {};
  return findings.map((finding) => {
    const { search, unlisted } = finding;
    const links = [
      search !== "" &&
        button("Show in Vocabulary", () => page.open("vocabulary", { by: "id", search })),
      finding.ofChat && button("Open in Chat", () => page.open("chat", {})),
    ];
    const leftOut =
      `Show in Vocabulary leaves out the ${number(unlisted)} with the highest ids: ` +
      "one search cannot hold them all.";
    const footnote = unlisted > 0 && h("p", { class: "tt-muted tt-small" }, leftOut);
    return findingCard(finding, {
      proof: proof(finding, after[finding.rule], page),
      links,
      footnote,
    });
  });
}

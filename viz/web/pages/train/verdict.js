// What a review found: whether the merges are right, and if not, the mistake that explains them.
// Data: `viz/render/train/review.py`.

/** @import { Mistake, Verdict } from "../../contract/render/train/review.js" */

import { copyButton, h } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";

function mistakeView(/** @type {Mistake} */ { sentence, fix, example }) {
  return h(
    "div",
    { class: "tt-mistake" },
    h("p", {}, h("strong", {}, sentence)),
    h("p", {}, fix),
    example && [
      h("p", {}, "To debug it, train on ", quoted(example.corpus), ". ", example.result),
      copyButton("Copy this corpus", () => example.corpus),
    ],
  );
}

/** The yes or no. Merges that are all right also get the tie rule that they follow. */
export function verdictView(/** @type {Verdict} */ { verdict, diagnosis, wrong }) {
  return [
    h("h2", { class: wrong ? "tt-bad" : "tt-good" }, wrong ? "✗ " : "✓ ", verdict),
    !wrong && h("p", {}, diagnosis),
  ];
}

export function diagnosisView(/** @type {Verdict} */ { diagnosis, mistakes }) {
  return [
    h("h2", { class: "tt-heading" }, "The likely mistake"),
    h("p", {}, diagnosis),
    mistakes.map(mistakeView),
  ];
}

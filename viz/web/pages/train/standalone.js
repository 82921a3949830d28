// A run or a review with no page round it: in a saved file, a notebook or someone's own app.
// Data: `viz/render/train/whole.py`.

import { h } from "../../lib/dom.js";
import { newTokensView } from "./new-tokens.js";
import { createSteps } from "./steps.js";

/** @import { StoredRun } from "../../contract/render/train/whole.js" */

/**
 * @param {HTMLElement} root
 * @param {StoredRun} stored
 */
export function start(root, { title, view, step, predict, code }) {
  const { listings, newTokens, sentence } = view;
  const steps = createSteps({
    field: h("p", { dir: "auto" }, sentence?.text),
    loadCode: listings ? async () => listings : undefined,
  });
  const table =
    newTokens && h("details", {}, h("summary", {}, "New tokens"), newTokensView(newTokens));
  const card = h("div", { class: "tt-card tt-stack" }, steps.element, table);
  root.append(h("div", { class: "tt-stack" }, title && h("h1", {}, title), card));
  steps.show(view, { step: step ?? undefined, predict, code });
}

// A run or a review with no page round it: in a saved file, a notebook or someone's own app.
// Data: `viz/render/train/whole.py`.

/** @import { RunView } from "../../contract/render/train/whole.js" */
/** @import { Place } from "../../player/player.js" */

import { h } from "../../lib/dom.js";
import { newTokensView } from "./new-tokens.js";
import { createSteps } from "./steps.js";

/**
 * With no step in `place`, a review opens at its wrong merge.
 * @param {RunView} view
 * @param {Place} place
 */
export function runView(view, place = {}) {
  const { listings, newTokens, sentence } = view;
  const steps = createSteps({
    field: h("p", { dir: "auto" }, sentence?.text),
    loadCode: listings ? async () => listings : undefined,
  });
  steps.show(view, place);
  const table =
    newTokens && h("details", {}, h("summary", {}, "New tokens"), newTokensView(newTokens));
  return h("div", { class: "tt-card tt-stack" }, steps.element, table);
}

/**
 * The page that Share saves.
 * @param {HTMLElement} root
 * @param {{title: string, view: RunView, place: Place}} saved
 */
export function start(root, { title, view, place }) {
  root.append(h("div", { class: "tt-stack" }, h("h1", {}, title), runView(view, place)));
}

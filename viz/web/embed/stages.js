// `only="stages"`: a trace's pipeline.

import { linkHover } from "../tokens/hover.js";
import { createStagesCard } from "../tokens/stages.js";

/** @import { TracePage } from "../contract/render/trace_view.js" */

/**
 * @param {HTMLElement} root
 * @param {TracePage} page
 */
export function start(root, page) {
  const card = createStagesCard();
  root.append(card.element);
  linkHover(root);
  card.draw(page, "text");
}

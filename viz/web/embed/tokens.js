// `only="tokens"`: a trace's count and tokens.

import { linkHover } from "../tokens/hover.js";
import { createResultCard } from "../tokens/result-card.js";
import { itemOf, targetOf } from "../tokens/tokens.js";

/** @import { TraceData } from "../contract/render/trace_view.js" */
/** @import { Hooks } from "./mount.js" */

/**
 * @param {HTMLElement} root
 * @param {TraceData} data
 * @param {Hooks} hooks
 */
export function start(root, data, { onSelect }) {
  const card = createResultCard({ onMode: (mode) => card.draw(data, mode) });
  card.element.addEventListener("click", (event) => {
    const token = itemOf(targetOf(event, ".tt-chip, .tt-token"));
    if (token) onSelect?.(token);
  });
  root.append(card.element);
  linkHover(root);
  card.draw(data, "text");
}

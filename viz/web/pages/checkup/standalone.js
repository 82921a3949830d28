// Findings with no page round them: in a notebook or someone's own app.
// Data: `viz/render/checkup.py`.

import { h } from "../../lib/dom.js";
import { findingCard, shortened, tally } from "./findings.js";

/** @import { StoredFinding } from "../../contract/render/checkup.js" */

/**
 * @param {HTMLElement} root
 * @param {StoredFinding[]} findings
 */
export function start(root, findings) {
  const cards = findings.map((finding) => {
    const { example } = finding;
    const proof =
      example !== null && h("p", { class: "tt-example" }, "Example: ", shortened(example));
    return findingCard(finding, { proof });
  });
  const summary = findings.length ? tally(findings) : h("p", { class: "tt-good" }, "No findings");
  root.append(h("div", { class: "tt-stack" }, h("div", { class: "tt-bar" }, summary), cards));
}

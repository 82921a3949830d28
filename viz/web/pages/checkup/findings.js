// The verdict, and a card for each finding. Data: `viz/render/checkup.py`.

import { count, h } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";

/** @import { PlainFinding } from "../../contract/render/checkup.js" */
/** @import { Child } from "../../lib/dom-types.js" */
/** @typedef {PlainFinding["severity"]} Severity */

/** @type {Severity[]} */
const SEVERITIES = ["error", "warning", "note"];
const SIGNS = { error: "✕", warning: "!", note: "i" };
const LONGEST_EXAMPLE = 80;

/**
 * @param {Severity} severity
 * @param {string} text
 */
function badge(severity, text = severity) {
  const sign = h("b", { "aria-hidden": "true" }, SIGNS[severity]);
  return h("span", { class: `tt-badge tt-badge-${severity}` }, sign, text);
}

/**
 * @param {(severity: Severity) => number} total
 * @param {boolean} finished
 */
function verdict(total, finished) {
  if (total("error")) return h("h2", {}, "This tokenizer has errors");
  if (!finished) return h("h2", { class: "tt-muted" }, "No errors so far");
  if (total("warning")) return h("h2", {}, "No errors, but look at these");
  return h("h2", { class: "tt-good" }, "No faults found");
}

/** @param {PlainFinding[]} findings */
export function tally(findings) {
  return SEVERITIES.map((severity) => {
    const total = findings.filter((each) => each.severity === severity).length;
    return total > 0 && badge(severity, count(total, severity));
  });
}

/**
 * @param {PlainFinding[]} findings
 * @param {boolean} finished
 */
export function headline(findings, finished) {
  const total = (/** @type {Severity} */ severity) =>
    findings.filter((each) => each.severity === severity).length;
  const more = !finished && h("span", { class: "tt-muted" }, "Not finished: more may come.");
  return [verdict(total, finished), tally(findings), more];
}

export function shortened(/** @type {string} */ text) {
  const characters = [...text];
  if (characters.length <= LONGEST_EXAMPLE) return quoted(text);
  return quoted(`${characters.slice(0, LONGEST_EXAMPLE).join("")}…`);
}

/**
 * @param {PlainFinding} finding
 * @param {{ proof?: Child, links?: Child, footnote?: Child }} parts
 */
export function findingCard(finding, { proof, links, footnote }) {
  return h(
    "article",
    { class: `tt-card tt-stack tt-finding tt-finding-${finding.severity}` },
    h(
      "div",
      { class: "tt-bar" },
      badge(finding.severity),
      h("h3", {}, finding.title),
      h("code", { class: "tt-push tt-place" }, finding.place),
    ),
    h("p", {}, finding.message),
    proof,
    h("div", { class: "tt-bar tt-fix" }, h("p", {}, h("strong", {}, "Fix: "), finding.fix), links),
    footnote,
  );
}

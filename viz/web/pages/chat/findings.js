// What is worth knowing about the conversation. Pointing at a finding lights its place.

import { button, h, patchChildren } from "../../lib/dom.js";
import { targetOf } from "../../tokens/tokens.js";

/** @import { FindingView } from "../../contract/render/chat.js" */
/** @typedef {Record<string, { label: string, run: () => void } | undefined>} Cures by rule */

const LOOKS = {
  error: ["tt-bad", "Error"],
  warning: ["tt-warn", "Warning"],
  note: ["tt-muted", "Note"],
};

export function severityLabel(/** @type {FindingView["severity"]} */ severity) {
  const [look, word] = LOOKS[severity];
  return h("span", { class: `tt-severity ${look}` }, word);
}

/**
 * @param {object} options
 * @param {(finding: FindingView | null) => void} options.onPoint
 * @param {(finding: FindingView) => void} options.onPick hears of a click
 * @param {Cures} options.cures each gets a button beside its finding
 */
export function createFindings({ onPoint, onPick, cures }) {
  const element = h("ul", { class: "tt-card tt-chat-findings", "aria-label": "Findings" });
  /** @type {FindingView[]} */
  let findings = [];

  function row(/** @type {FindingView} */ { rule, severity, title, message, fix }) {
    const summary = h(
      "summary",
      {},
      severityLabel(severity),
      h("strong", {}, `${title}.`),
      " ",
      h("span", { class: "tt-muted" }, message),
    );
    const cure = cures[rule];
    return h(
      "li",
      {},
      h("details", { class: "tt-chat-finding", "data-rule": rule }, summary, h("p", {}, fix)),
      cure && button(cure.label, null),
    );
  }

  function findingAt(/** @type {Event} */ event) {
    const item = targetOf(event, "li");
    return (item && findings[[...element.children].indexOf(item)]) ?? null;
  }

  for (const name of ["pointerover", "focusin"]) {
    element.addEventListener(name, (event) => {
      event.stopPropagation(); // or the trace view would put the light out
      onPoint(findingAt(event));
    });
  }
  element.addEventListener("click", (event) => {
    const finding = findingAt(event);
    if (finding && targetOf(event, "button")) cures[finding.rule]?.run();
    else if (finding) onPick(finding);
  });

  return {
    element,
    /** With null they are on their way, and the last ones stay, faded. */
    update(/** @type {FindingView[] | null} */ next) {
      element.ariaBusy = String(!next);
      element.hidden = !next && !element.hasChildNodes();
      if (!next) return;
      findings = next;
      patchChildren(
        element,
        findings.length
          ? findings.map(row)
          : h("li", { class: "tt-good" }, "✓ No findings for this conversation."),
      );
    },
  };
}

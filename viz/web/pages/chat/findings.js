// What is worth knowing about the conversation. Pointing at a finding lights its place.

import { h, patchChildren } from "../../lib/dom.js";

const LOOKS = {
  error: ["tt-bad", "Error"],
  warning: ["tt-warn", "Warning"],
  note: ["tt-muted", "Note"],
};

function row(finding) {
  const [look, word] = LOOKS[finding.severity];
  const element = h(
    "details",
    { class: "tt-chat-finding", "data-rule": finding.rule },
    h(
      "summary",
      {},
      h("span", { class: `tt-severity ${look}` }, word),
      h("strong", {}, `${finding.title}.`),
      " ",
      h("span", { class: "tt-muted" }, finding.message),
    ),
    h("p", {}, finding.fix),
  );
  return h("li", {}, element);
}

/** `onPoint(finding)` hears of the one that is pointed at, or null, and `onPick` of a click. */
export function createFindings({ onPoint, onPick }) {
  const element = h("ul", { class: "tt-card tt-chat-findings", "aria-label": "Findings" });
  let findings = [];

  const at = (event) => findings[[...element.children].indexOf(event.target.closest("li"))] ?? null;
  for (const name of ["pointerover", "focusin"]) {
    element.addEventListener(name, (event) => {
      event.stopPropagation(); // or the trace view would put the light out
      onPoint(at(event));
    });
  }
  element.addEventListener("click", (event) => at(event) && onPick(at(event)));

  return {
    element,
    update(next) {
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

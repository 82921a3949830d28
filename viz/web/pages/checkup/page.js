// The Check-up page: the findings, the visitor's own text, and the repaired copy.
// Data: `viz/pages/checkup.py`.

import { h, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { shareMenu } from "../../lib/share.js";
import { linkHover } from "../../tokens/hover.js";
import { headline } from "./findings.js";
import { beforeAndAfter } from "./outcome.js";
import { provenFindings } from "./proofs.js";
import { createRepairs } from "./repairs.js";

/** @import { CheckupView } from "../../contract/pages/checkup.js" */
/** @import { DrawnPage, Page } from "../../shell/page.js" */

/**
 * @param {HTMLElement} root
 * @param {Page<"checkup">} page
 * @returns {DrawnPage<"checkup">}
 */
export function create(root, page) {
  const summary = h("div", { class: "tt-bar tt-verdict" });
  const findings = h("div", { class: "tt-stack" });
  const editor = createEditor({ label: "Your text", onInput: (text) => page.set({ text }) });
  editor.escapes.classList.add("tt-push");
  const result = h("div");
  const trial = h(
    "section",
    { class: "tt-card tt-stack", "aria-label": "Try your own text" },
    h(
      "div",
      { class: "tt-bar" },
      h("h3", { class: "tt-heading" }, "Try your own text"),
      editor.escapes,
    ),
    editor.element,
    result,
  );
  const repairs = createRepairs(page, () => editor.text);
  const side = h("div", { class: "tt-stack", hidden: true }, trial, repairs.element);
  root.append(h("div", { class: "tt-checkup" }, summary, findings, side));
  page.tools.append(shareMenu(page));
  linkHover(root);

  let drawn = "";

  /**
   * @param {CheckupView} view
   * @param {boolean} settled
   */
  function update(view, settled) {
    // Most updates come from typing, and leave the findings as they are.
    const cards = JSON.stringify([view.findings, view.finished, view.copy]);
    if (cards !== drawn) {
      drawn = cards;
      setChildren(summary, headline(view.findings, view.finished));
      setChildren(findings, provenFindings(view, page));
    }
    side.hidden = false;
    repairs.update(view, settled);
    editor.sync(page.options.text ?? "", settled);
    setChildren(result, view.trial && beforeAndAfter(view.trial.before, view.trial.after));
  }
  return { update };
}

// The repaired copy: a box for each repair, what to do with the copy, and its diff.

import { button, checkbox, count, h, number, setChildren } from "../../lib/dom.js";

/** @import { CheckupView } from "../../contract/pages/checkup.js" */
/** @import { CopyView, FindingView } from "../../contract/render/checkup.js" */
/** @import { Page } from "../../shell/page.js" */

/** @type {Record<string, string>} */
const LINE_CLASSES = { "+": "tt-diff-added", "-": "tt-diff-removed", "@": "tt-muted" };

function diffView(/** @type {CopyView} */ { diff, moreLines }) {
  const lines = diff.map((line) => h("div", { class: LINE_CLASSES[line[0]] }, line));
  const rest = h("div", { class: "tt-muted" }, `and ${count(moreLines, "more line")}`);
  const attributes = { dir: "ltr", tabindex: 0, role: "group" };
  return h(
    "div",
    { class: "tt-diff", "aria-label": "The change to the file", ...attributes },
    lines,
    moreLines > 0 && rest,
  );
}

function effect(/** @type {CopyView} */ { rowsBefore: before, rowsAfter: after }) {
  if (before === after) {
    const unchanged = "✓ Every id stays as it is, and there are no new ones.";
    return h("p", { class: "tt-good tt-small" }, unchanged);
  }
  return h(
    "p",
    { class: "tt-notice tt-small" },
    "Existing ids stay as they are. New ones need a larger embedding table: ",
    `${number(after)} rows, up from ${number(before)}.`,
  );
}

function copyDetails(/** @type {CheckupView["copy"]} */ copy) {
  if (!copy) return null;
  if ("refusal" in copy) return h("p", { class: "tt-notice tt-bad" }, copy.refusal);
  return [effect(copy), diffView(copy)];
}

/**
 * `currentText()` goes along to other pages, as each tokenizer would bring an example of its own.
 * @param {Page<"checkup">} page
 * @param {() => string} currentText
 */
export function createRepairs(page, currentText) {
  /** Keep the copy in this browser, and open a page on it. */
  async function openCopy(/** @type {"compare" | "explore" | "checkup"} */ target) {
    const [original, text] = [page.options.tokenizer, currentText()];
    const made = await page.act("made");
    const tokenizer = made && (await page.adopt(made));
    if (!tokenizer) return;
    if (target !== "compare") return page.open(target, { text, tokenizer });
    page.open(target, { text, tokenizers: [original ?? "", tokenizer], view: "text" });
  }

  const folder = button("Download as a folder", () => page.act("folder"), {
    title: "A zip with the roles and the chat template too, for AutoTokenizer",
  });
  const actions = h(
    "div",
    { class: "tt-bar" },
    button("Download the copy", () => page.act("file"), { class: "tt-button tt-primary" }),
    folder,
    button("Compare the two", () => openCopy("compare")),
    button("Explore the copy", () => openCopy("explore")),
    button("Check the copy", () => openCopy("checkup")),
  );
  const choices = h("div", { class: "tt-repairs" });
  const hint = h("p", { class: "tt-muted" });
  const details = h("div", { class: "tt-stack" });
  const element = h(
    "section",
    { class: "tt-card tt-stack", "aria-label": "A repaired copy" },
    h("h3", { class: "tt-heading" }, "A repaired copy"),
    choices,
    hint,
    actions,
    details,
  );

  /** @type {{ box: ReturnType<typeof checkbox>, rules: string[] }[]} */
  let boxes = [];
  let offered = "";
  /** @type {CheckupView["copy"] | undefined} */
  let drawnCopy;

  function sendTicked() {
    const rules = boxes.filter(({ box }) => box.input.checked).flatMap(({ rules }) => rules);
    page.set({ repair: rules.length ? rules : [""] }); // one empty value stands for none
  }

  /** One box for each repair: two findings may have the same one. */
  function offer(/** @type {FindingView[]} */ findings) {
    const bySummary = Map.groupBy(findings, (finding) => finding.repair);
    boxes = [...bySummary].map(([summary, group]) => ({
      box: checkbox(summary, sendTicked),
      rules: group.map((finding) => finding.rule),
    }));
    setChildren(
      choices,
      boxes.map(({ box }) => box),
    );
  }

  /**
   * @param {CheckupView} view
   * @param {boolean} settled
   */
  function update({ findings, finished, chosen, copy }, settled) {
    const repairable = findings.filter((finding) => finished && finding.repair);
    const offers = JSON.stringify(repairable.map(({ rule, repair }) => [rule, repair]));
    const isNew = offers !== offered;
    offered = offers;
    if (isNew) offer(repairable);
    if (settled || isNew)
      for (const { box, rules } of boxes) box.input.checked = chosen.includes(rules[0]);
    element.hidden = !boxes.length;
    hint.hidden = Boolean(copy);
    hint.textContent = chosen.length ? "Making the copy…" : "Tick a repair to make a copy.";
    const made = copy && "diff" in copy ? copy : null;
    actions.hidden = !made;
    folder.hidden = !made?.hasSettings;
    if (copy !== drawnCopy) setChildren(details, copyDetails(copy));
    drawnCopy = copy;
  }
  return { element, update };
}

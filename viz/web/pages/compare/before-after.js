// Before and after: how two tokenizers differ, and why. Data: `viz/pages/compare/before_after.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { chipRow, chips, tokenLabel } from "../../tokens/tokens.js";
import { outcomesOf } from "./outcomes.js";
import { atEnd, card, createPairChoice, notices, smallPrint } from "./parts.js";
import { createRows } from "./rows.js";
import { createSource } from "./source.js";
import { createWord } from "./word.js";

/** @import { ExampleView } from "../../contract/pages/compare/before_after.js" */
/** @import { CauseView, Culprit, DiffView, GroupView } from "../../contract/render/compare/before_after.js" */

const UNRELATED =
  "These two do not look like versions of one tokenizer. Add a tokenizer and your edit or " +
  "conversion of it, or extend one on the Train page.";

const ADVICE =
  "Added tokens are matched inside any word, which makes other text longer. " +
  "New merges never make a text longer.";

function groupItem(/** @type {GroupView} */ { name, headline, before, after, changed, worse }) {
  const [look, sign] = worse ? ["tt-bad", "⚠"] : changed ? [null, "≠"] : ["tt-good", "✓"];
  return h(
    "li",
    {},
    h("span", { class: look }, `${sign} `, h("strong", {}, h("bdi", {}, name)), `: ${headline}`),
    h("span", { class: "tt-muted tt-small" }, `${number(before)} → ${number(after)} tokens`),
  );
}

function culpritLabel(/** @type {Culprit} */ { parts, oldId }) {
  const tokens = parts.map((token, index) => [
    index > 0 && "+",
    h("bdi", { class: "tt-cause-token" }, tokenLabel(token)),
  ]);
  return h("span", {}, tokens, oldId !== null && ` ${oldId} → ${parts[0].id}`);
}

/**
 * @param {CauseView} cause
 * @param {string} unit what `lines` counts
 * @param {() => void} choose
 */
function causeItem({ title, culprits, moreCulprits, edit, lines }, unit, choose) {
  const label = [
    h("span", {}, title, edit && `: ${edit}`),
    culprits.map(culpritLabel),
    moreCulprits > 0 && `and ${number(moreCulprits)} more`,
    h("span", { class: "tt-muted tt-push" }, count(lines, unit)),
  ];
  return h("li", {}, button(label, choose, { class: "tt-button tt-plain" }));
}

function causesScope(/** @type {DiffView} */ { causes, causeCount, allExplained }) {
  const order =
    causeCount > causes.length
      ? `The ${causes.length} most frequent of ${number(causeCount)}`
      : "Most frequent first";
  return order + (allExplained ? "." : ", in each group's first changed lines.");
}

function unusedTokens(/** @type {DiffView} */ { newTokens, unusedCount, unused }) {
  const title = `Never used: ${number(unusedCount)} of ${count(newTokens, "new token")}`;
  return [
    h("summary", { class: "tt-heading" }, title),
    chipRow("New tokens that were never used", chips(unused, { hue: null })),
    unusedCount > unused.length && smallPrint("The Share menu saves all of them as CSV."),
  ];
}

function verdictOf(/** @type {DiffView} */ { verdict, changed, shortest, tried }) {
  const what = tried.map((sentence) => smallPrint(sentence));
  const folded = h("details", {}, h("summary", { class: "tt-small" }, "What was tried"), what);
  return [
    h("p", { class: "tt-diff-verdict", role: "status" }, changed ? "≠ " : "✓ ", verdict),
    shortest && outcomesOf("Shortest example", shortest),
    changed && what.length > 0 ? folded : what,
  ];
}

/** The example of the chosen cause. */
function createExample(/** @type {import("./page.js").Page} */ page) {
  const place = smallPrint();
  const pager = createPager((index) => page.set({ example: index + 1 }));
  const rows = createRows({ onPick: () => word.reveal() });
  const outcomes = h("div", { class: "tt-stack" });
  const word = createWord(page.note);
  const shown = card("Example", [place, atEnd(pager.element)], rows.element, outcomes);
  const element = h("div", { class: "tt-stack" }, shown, word.element);
  return {
    element,
    /** `unit` is what the corpus's line numbers count, or null if there is no corpus. */
    update(/** @type {ExampleView | null} */ example, /** @type {string | null} */ unit) {
      element.hidden = !example;
      rows.element.hidden = !example?.cuts;
      outcomes.hidden = !example?.outcomes;
      word.show(example?.cuts?.firstWord ?? null, "text", page.options);
      if (!example) return;
      setChildren(place, unit && [h("bdi", {}, example.group), `, ${unit} ${example.number}`]);
      pager.update(example.index, example.count);
      setChildren(outcomes, example.outcomes && outcomesOf("Text", example.outcomes));
      rows.mark(example.cuts?.firstWord?.span);
      if (example.cuts) rows.show(example.cuts, "text");
    },
    dispose() {
      rows.dispose();
      word.stop();
    },
  };
}

/**
 * @param {import("./page.js").Page} page
 * @returns {import("./page.js").View}
 */
export function createBeforeAfter(page) {
  /** @type {DiffView | null | undefined} */
  let diff;
  const element = h("div", { class: "tt-stack" });
  const source = createSource(page, element, "Use no corpus");
  const pair = createPairChoice(page);
  const [unrelated, verdict] = [h("div"), h("div", { class: "tt-stack" })];
  const groups = h("ul", { class: "tt-changed-groups", "aria-label": "Groups", tabindex: 0 });
  const changes = card("What changed", pair.element, unrelated, verdict, groups);
  const scope = smallPrint();
  const causes = h("ol", { class: "tt-change-causes" });
  const causesCard = card("Causes", scope, causes);
  const unused = h("details", { class: "tt-card" });
  const example = createExample(page);
  const extendButton = button("Extend it on Train", extend);
  const advice = h("p", { class: "tt-notice tt-bar" }, ADVICE, extendButton);
  const sideBySide = h("div", { class: "tt-side-by-side" }, changes, causesCard);
  element.append(source.element, advice, sideBySide, unused, example.element);
  const saveGroups = button("Save the groups as CSV", () => page.act("save_groups"));
  const saveCauses = button("Save the causes as CSV", () => page.act("save_causes"));
  const saveUnused = button("Save the unused tokens as CSV", () => page.act("save_unused"));

  /** Train gets the old version, the groups that the edit helped, and as many new tokens. */
  async function extend() {
    const from = page.options.before;
    const taken = await page.act("to_extend");
    if (!taken) return;
    const name = `${taken.groups.slice(0, 3).join(", ")}${taken.groups[3] ? " and more" : ""}.txt`;
    const file = await page.keep(new File([taken.corpus], name));
    if (!file) return;
    const texts = { text: taken.sentence, keep: taken.keep || null };
    const merges = diff?.newTokens || null;
    page.open("train", { from, file, file_name: name, form: "text", merges, ...texts });
    if (taken.note) page.notify(taken.note);
  }

  function drawDiff(/** @type {string} */ unit) {
    setChildren(verdict, diff && verdictOf(diff));
    setChildren(groups, diff?.groups.map(groupItem));
    groups.hidden = saveGroups.hidden = !diff?.groups.length;
    causesCard.hidden = saveCauses.hidden = !diff?.causes.length;
    unused.hidden = saveUnused.hidden = !diff?.unusedCount;
    advice.hidden = !diff?.offerExtending;
    if (!diff) return;
    setChildren(
      causes,
      diff.causes.map((cause, at) => causeItem(cause, unit, () => page.set({ cause: at + 1 }))),
    );
    setChildren(scope, causesScope(diff));
    setChildren(unused, unusedTokens(diff));
  }

  return {
    element,
    controls: source.controls,
    saves: [saveGroups, saveCauses, saveUnused],
    update(view, settled) {
      if (view.kind !== "diff" || !settled) return;
      source.update(view.source);
      pair.update(view.compared, view.pair);
      notices(unrelated, [!view.related && UNRELATED]);
      // Drawing the list again would take the focus from the cause that was just chosen.
      if (view.diff !== diff) {
        diff = view.diff;
        drawDiff(view.source.inUse ? "line" : "text");
      }
      for (const [index, each] of causes.querySelectorAll("button").entries()) {
        each.ariaPressed = String(index === view.example?.cause);
      }
      example.update(view.example, view.source.reading?.unit ?? null);
    },
    dispose: example.dispose,
  };
}

// Before and after: what an edit changed on a corpus. Data: `viz/pages/compare/before_after.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { chipRow, chips, tokenLabel } from "../../tokens/tokens.js";
import { atEnd, card, createPairChoice, notices, smallPrint } from "./parts.js";
import { createRows } from "./rows.js";
import { createSource } from "./source.js";
import { createWord } from "./word.js";

const UNRELATED =
  "These two do not look like versions of one tokenizer. Add a tokenizer and your edit of it, " +
  "or extend one on the Train page.";

const ADVICE =
  "Added tokens are matched inside any word, so other text pays for them. New merges do no such harm.";

function groupItem({ name, headline, before, after, changed, worse }) {
  const [look, sign] = worse ? ["tt-bad", "⚠"] : changed ? [null, "≠"] : ["tt-good", "✓"];
  return h(
    "li",
    {},
    h("span", { class: look }, `${sign} `, h("strong", {}, h("bdi", {}, name)), `: ${headline}`),
    h("span", { class: "tt-muted tt-small" }, `${number(before)} → ${number(after)} tokens`),
  );
}

function causeItem({ title, tokens, lines }, choose) {
  const parts = tokens.map((token, index) => [
    index > 0 && "+",
    h("bdi", { class: "tt-cause-token" }, tokenLabel(token)),
  ]);
  const amount = h("span", { class: "tt-muted tt-push" }, count(lines, "line"));
  return h("li", {}, button([title, parts, amount], choose, { class: "tt-button tt-plain" }));
}

function unusedTokens({ newTokens, unusedCount, unused }) {
  const title = `Never used: ${number(unusedCount)} of ${count(newTokens, "new token")}`;
  return [
    h("summary", { class: "tt-heading" }, title),
    chipRow("New tokens that were never used", chips(unused, { hue: null })),
    unusedCount > unused.length && smallPrint("The Share menu saves all of them as CSV."),
  ];
}

/** @returns {import("./page.js").View} */
export function createBeforeAfter(page) {
  const source = createSource(page);
  const pair = createPairChoice(page);
  const [unrelated, error] = [h("div"), h("div")];
  const groups = h("ul", { class: "tt-changed-groups", "aria-label": "Groups", tabindex: 0 });
  const scope = smallPrint();
  const causes = h("ol", { class: "tt-change-causes" });
  const causesCard = card("Causes", scope, causes);
  const unused = h("details", { class: "tt-card" });
  const place = smallPrint();
  const pager = createPager((index) => page.set({ example: index + 1 }));
  const rows = createRows(() => word.reveal());
  const word = createWord(page.note);
  const exampleCard = card("Example", [place, atEnd(pager.element)], rows.element);
  const example = h("div", { class: "tt-stack" }, exampleCard, word.element);
  const changes = card("What changed", pair.element, unrelated, groups);
  const advice = h(
    "p",
    { class: "tt-notice tt-bar" },
    ADVICE,
    button("Extend it on Train", extend),
  );
  let drawn = null;
  let newTokens = 0;

  /** Train gets the old version, the groups that the edit helped, and as many new tokens. */
  async function extend() {
    const from = page.options.before;
    const taken = await page.act("to_extend");
    if (!taken) return;
    const name = `${taken.groups.slice(0, 3).join(", ")}${taken.groups[3] ? " and more" : ""}.txt`;
    const file = await page.keep(new File([taken.corpus], name));
    if (!file) return;
    const texts = { text: taken.sentence, keep: taken.keep || null };
    const merges = newTokens || null;
    page.open("train", { from, file, file_name: name, form: "text", merges, ...texts });
    if (taken.note) page.notify(taken.note);
  }

  function drawResult(result) {
    setChildren(groups, result?.groups.map(groupItem));
    causesCard.hidden = !result?.causes.length;
    advice.hidden = !result?.offerExtending;
    unused.hidden = !result?.unusedCount;
    if (!result) return;
    newTokens = result.newTokens;
    setChildren(
      causes,
      result.causes.map((cause, index) => causeItem(cause, () => page.set({ cause: index + 1 }))),
    );
    const isCut = result.causeCount > result.causes.length;
    setChildren(
      scope,
      isCut
        ? `The ${result.causes.length} most frequent of ${number(result.causeCount)}`
        : "Most frequent first",
      result.allExplained ? "." : ", in each group's first changed lines.",
    );
    setChildren(unused, unusedTokens(result));
  }

  function drawExample(shown, unit) {
    example.hidden = !shown;
    if (!shown) return word.stop();
    for (const [index, each] of causes.querySelectorAll("button").entries()) {
      each.ariaPressed = String(index === shown.cause);
    }
    setChildren(place, h("bdi", {}, shown.group), `, ${unit} ${number(shown.number)}`);
    pager.update(shown.index, shown.count);
    rows.show(shown.text, "text");
    word.show(shown.text.word, "text", page.options);
  }

  return {
    element: h(
      "div",
      { class: "tt-stack" },
      source.element,
      error,
      advice,
      h("div", { class: "tt-halves" }, changes, causesCard),
      unused,
      example,
    ),
    controls: source.controls,
    saves: {
      "Save the groups as CSV": () => page.act("save_groups"),
      "Save the causes as CSV": () => page.act("save_causes"),
      "Save the unused tokens as CSV": () => page.act("save_unused"),
    },
    update(content, settled) {
      if (!settled) return;
      source.update(content.source);
      pair.update(content.names, content.pair);
      notices(unrelated, [!content.related && UNRELATED]);
      notices(error, [content.error], { bad: true });
      // Drawing the list again would take the focus from the cause that was just chosen.
      const key = JSON.stringify(content.result);
      if (key !== drawn) drawResult(content.result);
      drawn = key;
      drawExample(content.example, content.source.unit);
    },
    dispose() {
      rows.dispose();
      word.stop();
    },
  };
}

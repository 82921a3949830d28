// The Explore page: the editor and its controls, round a trace. Data: `viz/pages/explore/`.

import { button, checkbox, h, menu, patchChildren } from "../../lib/dom.js";
import { createExamples } from "../../lib/examples.js";
import { term } from "../../lib/glossary.js";
import { shareMenu } from "../../lib/share.js";
import { createTraceView } from "../../tokens/trace-view.js";
import { createDecodePanel } from "./decode-panel.js";
import { createIntro } from "./intro.js";
import { createTexts } from "./texts.js";
import { createWhatIf } from "./what-if.js";

function hint() {
  const ids = term("id", "ids");
  return ["The small numbers are ", ids, ". Click a token to see how its word was built."];
}

/** An entry of the Options menu, with a few words on what it does. */
function explained(control, words) {
  return h(
    "div",
    { class: "tt-option" },
    control,
    h("span", { class: "tt-muted tt-small" }, words),
  );
}

/** A card that a button of the Options menu opens. `onToggle(open)` hears of the visitor's clicks. */
function createPanel(label, card, onToggle) {
  function toggle(open) {
    opener.closest("details").open = false;
    element.hidden = !open;
    onToggle(open);
  }
  const opener = button(label, () => toggle(true));
  const close = button("×", () => toggle(false), {
    class: "tt-close",
    "aria-label": `Close ${label}`,
  });
  const element = h("div", { class: "tt-panel", hidden: true }, card, close);
  card.hidden = false;
  return { element, opener };
}

/** @param {import("../../shell/main.js").Page} page */
export function create(root, page) {
  // The word in the player is named with each edit, so that its steps come with the answer.
  const texts = createTexts(
    (fields) => page.set({ ...fields, word: trace.state.word }),
    (place) => trace.light(place),
  );
  const footnote = h("p", { class: "tt-footnote tt-muted tt-small" });
  const trace = createTraceView(root, {
    onPage: (number) => page.set({ page: number + 1 }),
    onWord: (word) => page.set({ word }),
    onChange: () => page.note(trace.state),
    onLight: (place) => texts.mark("lit", place ? [place] : []),
    lossAction: button("Check the tokenizer", () => page.open("checkup", { text: texts.text })),
    footnote,
  });
  const intro = createIntro(page, (name) => {
    page.set({ text: texts.text }); // or an example would give way to the other tokenizer's
    page.choose(name);
  });

  const replaceText = (text) => page.push({ text });
  const examples = createExamples(replaceText);
  const special = checkbox("Special tokens", (on) => page.set({ special: on }));
  const whatIf = createWhatIf((fields) => page.set({ ...fields, what_if: true }));
  const whatIfPanel = createPanel("What if", whatIf.element, (open) => page.set({ what_if: open }));
  const decoder = createDecodePanel(page.set, replaceText);
  const decoderPanel = createPanel("Decode ids", decoder.element, (open) =>
    open ? decoder.focus() : decoder.stop(),
  );
  const optionsLabel = h("span", {}, "Options");
  const options = menu(
    optionsLabel,
    explained(texts.pair, "A second text"),
    explained(special, "Add them round the text"),
    explained(texts.escapes, "Read \\r, \\t and \\u{200b}"),
    explained(whatIfPanel.opener, "Fewer merges or stages"),
    explained(decoderPanel.opener, "From ids back to text"),
  );
  options.addEventListener("change", countOptions);

  const exportButton = (label, format) => button(label, () => page.act("export", { format }));
  const saves = [
    exportButton("Save as an HTML page", "html"),
    button("Save the tokens as SVG", trace.savePicture),
    exportButton("Save the tokens as CSV", "csv"),
    exportButton("Save the trace as JSON", "json"),
  ];
  const share = shareMenu(page, { instead: "Save it as an HTML page instead.", extras: saves });
  page.tools.append(examples.element, options, share);

  const changes = h("span");
  const restore = button("Restore", () => page.set({ merges: null, without: [] }));
  const modified = h(
    "p",
    { class: "tt-notice tt-bar", role: "status", hidden: true },
    changes,
    restore,
  );
  const error = h("p", { class: "tt-notice tt-bad", role: "alert", hidden: true });
  const parts = [intro, texts, whatIfPanel, decoderPanel].map((part) => part.element);
  root.append(h("div", { class: "tt-stack tt-explore" }, parts, modified, error));

  let drawn = null; // the page of the trace that is on show

  /** Options that are out of sight should not be out of mind. */
  function countOptions() {
    const changed = [texts.pair.input.checked, !special.input.checked, texts.escapes.input.checked];
    const amount = changed.filter(Boolean).length;
    optionsLabel.textContent = amount ? `Options (${amount})` : "Options";
  }

  function syncControls(view) {
    texts.sync(page.options);
    texts.mark("lost", view.page?.source.filter((segment) => segment.lost) ?? []);
    special.input.checked = page.options.special;
    countOptions();
    whatIfPanel.element.hidden = !view.whatIf.open;
    whatIf.update(view);
  }

  /** A view with neither a page nor an error is waiting for a job. */
  function drawTrace(view) {
    if (view.error) trace.element.remove();
    trace.element.classList.toggle("tt-waiting-trace", !view.page);
    if (!view.page) return;
    if (!trace.element.isConnected) error.after(trace.element);
    patchChildren(footnote, view.promptEnd ?? (view.page.words.length > 0 && hint()));
    if (view.page === drawn?.page && view.summary === drawn.summary) return;
    if (!drawn) decoderPanel.element.hidden &&= !page.options.ids;
    trace.update(view.summary, view.page, drawn ? null : page.options);
    drawn = view;
    if (texts.caret) trace.follow(texts.caret);
  }

  function update(view, settled) {
    if (settled) syncControls(view);
    intro.update(page.options.tokenizer, view.isBundled);
    examples.update(view.examples);
    decoder.update({ ...view, ids: page.options.ids }, settled);
    modified.hidden = !view.whatIf.changes.length;
    changes.textContent = `Modified: this is the tokenizer ${view.whatIf.changes.join(", ")}. The real one may give other ids.`;
    error.hidden = !view.error;
    error.textContent = view.error ?? "";
    for (const save of saves) save.disabled = !view.page;
    drawTrace(view);
  }

  function dispose() {
    trace.stop();
    decoder.stop();
  }

  return { update, dispose };
}

// The Explore page: the editor and its controls, round a trace. Data: `viz/pages/explore/`.

import { createIdsBox } from "../../ids/ids-box.js";
import { button, checkbox, h, menu } from "../../lib/dom.js";
import { createExamples } from "../../lib/examples.js";
import { shareMenu } from "../../lib/share.js";
import { createTextOpener } from "../../lib/text-file.js";
import { createTraceView } from "../../tokens/trace-view.js";
import { createIntro } from "./intro.js";
import { createPanel, explained, placeMenus } from "./menus.js";
import { createPromptEnd } from "./prompt-end.js";
import { createTexts } from "./texts.js";
import { createWhatIf } from "./what-if.js";

/** @import { TraceData } from "../../contract/render/trace_view.js" */
/** @import { DrawnPage, Page, View } from "../../shell/page.js" */

/**
 * @param {HTMLElement} root
 * @param {Page<"explore">} page
 * @returns {DrawnPage<"explore">}
 */
export function create(root, page) {
  const opener = createTextOpener({
    dropOn: root,
    onText(text, name) {
      const returns = text.includes("\r") ? " The box shows its carriage returns as \\r." : "";
      page.replace({ text }, `Opened ${name}.${returns}`);
    },
    onRefuse: (message) => page.notify(message, { bad: true }),
  });
  const texts = createTexts({
    caption: ["Type or paste any text here, or ", opener],
    // The word in the player is named with each edit, so that its steps come with the answer.
    onEdit: (fields) => page.set({ ...fields, word: trace.state.word }),
    onEscapes: (escapes) => page.note({ escapes }),
    onPoint: (place) => trace.light(place),
    onCaret: (place) => trace.follow(place),
  });
  const promptEnd = createPromptEnd();
  const trace = createTraceView(root, {
    loadPage: (number) => page.act("page", { number }),
    loadCode: () => page.actOn("tour", "textbook"),
    onWord: (word) => page.set({ word }),
    onChange: () => page.note(trace.state),
    onLight: (place) => texts.mark("lit", place ? [place] : []),
    lossAction: button("Check the tokenizer", () => page.open("checkup", { text: texts.text })),
    footnote: promptEnd.elements,
  });
  const intro = createIntro(page, (name) => {
    page.set({ text: texts.text }); // or an example would give way to the other tokenizer's
    page.choose(name);
  });

  const examples = createExamples((text) => page.push({ text }));
  const special = checkbox("Special tokens", (on) => page.set({ special: on }));
  const whatIf = createWhatIf((fields) => page.set({ ...fields, what_if: true }));
  const whatIfPanel = createPanel("What if", whatIf.element, (open) => page.set({ what_if: open }));
  const idsBox = createIdsBox({
    onInput: (ids) => page.set({ ids, ids_open: true }),
    onPlace: (place, step) => trace.open(place, step),
    useText: (text) => page.replace({ text }, "The text is now what the ids spell."),
  });
  const idsPanel = createPanel("Paste ids", idsBox.element, (open) => {
    page.set({ ids_open: open });
    if (open) idsBox.focus();
    else idsBox.stop();
  });
  const optionsLabel = h("span", {}, "Options");
  const options = menu(
    optionsLabel,
    explained(texts.pair, "Add a second text"),
    explained(special, "Add BOS, [CLS] and the like"),
    explained(texts.escapes, "Read \\r, \\t and \\u{200b}"),
    explained(whatIfPanel.opener, "Use fewer merges or stages"),
    explained(idsPanel.opener, "Compare or decode them"),
  );
  options.addEventListener("change", countOptions);

  /** @type {(label: string, format: "html" | "csv" | "json") => HTMLButtonElement} */
  const exportButton = (label, format) => button(label, () => page.act("export", { format }));
  const saves = [
    exportButton("Save as an HTML page", "html"),
    button("Save the tokens as SVG", trace.savePicture),
    exportButton("Save the tokens as CSV", "csv"),
    exportButton("Save the trace as JSON", "json"),
  ];
  const share = shareMenu(page, { instead: "Save it as an HTML page instead.", extras: saves });
  const menus = placeMenus(page.tools, [examples.element, options, share]);

  const changes = h("span");
  const restore = button("Restore", () => page.set({ merges: null, without: [] }));
  const modified = h(
    "p",
    { class: "tt-notice tt-bar", role: "status", hidden: true },
    changes,
    restore,
  );
  const error = h("p", { class: "tt-notice tt-bad", role: "alert", hidden: true });
  const parts = [intro, texts, menus, whatIfPanel, idsPanel].map((part) => part.element);
  const element = h("div", { class: "tt-stack tt-explore" }, parts, modified, error);
  root.append(element);

  /** @type {TraceData | null} */
  let drawn = null;

  /** Options that are out of sight should not be out of mind. */
  function countOptions() {
    const changed = [texts.pair.input.checked, !special.input.checked, texts.escapes.input.checked];
    const amount = changed.filter(Boolean).length;
    optionsLabel.textContent = amount ? `Options (${amount})` : "Options";
  }

  function syncControls(/** @type {View<"explore">} */ view) {
    const { page: whole, running } = view.trace ?? {};
    texts.sync(page.options);
    texts.mark("lost", running?.lost ?? whole?.source.filter((segment) => segment.lost) ?? []);
    special.input.checked = page.options.special;
    countOptions();
    whatIfPanel.element.hidden = !view.whatIf.open;
    idsPanel.element.hidden = !(page.options.ids_open ?? page.options.ids);
    whatIf.update(view);
  }

  /** A view with neither a trace nor an error is waiting for a job. */
  function drawTrace(/** @type {View<"explore">} */ view) {
    if (view.error) trace.element.remove();
    trace.element.classList.toggle("tt-waiting-trace", !view.trace);
    if (!view.trace) return;
    if (!trace.element.isConnected) error.after(trace.element);
    element.classList.toggle("tt-reading", Boolean(view.trace.running));
    promptEnd.update(view.promptEnd);
    if (view.trace === drawn) return;
    trace.show(view.trace, drawn ? null : page.options);
    drawn = view.trace;
    const { caret } = texts;
    if (caret) trace.follow(caret);
  }

  function update(/** @type {View<"explore">} */ view, /** @type {boolean} */ settled) {
    if (settled) syncControls(view);
    intro.update(page.options.tokenizer ?? "", view.realModels);
    examples.update(view.examples);
    idsBox.update({ ...view, ids: page.options.ids }, settled);
    modified.hidden = !view.whatIf.changes.length;
    changes.textContent = `Modified: this is the tokenizer ${view.whatIf.changes.join(", ")}. The real one may give other ids.`;
    error.hidden = !view.error;
    error.textContent = view.error ?? "";
    for (const save of saves) save.disabled = !view.trace;
    drawTrace(view);
  }

  function dispose() {
    trace.stop();
    idsBox.stop();
    menus.dispose();
  }

  return { update, dispose };
}

// The Explore page: the editor and its controls, round a trace. Data: `viz/pages/explore.py`.

import { button, checkbox, h } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createExamples } from "../../lib/examples.js";
import { shareMenu } from "../../lib/share.js";
import { createTraceView } from "../../tokens/trace-view.js";
import { createDecodePanel } from "./decode-panel.js";
import { createWhatIf } from "./what-if.js";

/** A button that shows and hides a panel. Its `set(open)` does the same without calling back. */
function panelButton(label, panel, onToggle) {
  const element = button(label, () => {
    set(panel.hidden);
    onToggle(!panel.hidden);
  });
  function set(open) {
    panel.hidden = !open;
    element.setAttribute("aria-pressed", open);
  }
  set(false);
  return Object.assign(element, { set });
}

/** @param {import("../../shell/main.js").Page} page */
export function create(root, page) {
  const send = page.set;
  const onPoint = (sequence) => (span) => trace.light(span && { span, sequence });
  const editor = createEditor({
    label: "Text",
    onInput: (text) => send({ text }),
    onPoint: onPoint(0),
  });
  const pairEditor = createEditor({
    label: "Second text",
    onInput: (pair) => send({ pair }),
    onPoint: onPoint(1),
    escapes: editor.escapes,
  });
  const editors = [editor, pairEditor];
  const pair = checkbox("Pair", (on) => {
    showPair(on);
    send({ pair: on ? pairEditor.text : null });
    if (on) pairEditor.focus();
  });
  const special = checkbox("Special tokens", (on) => send({ special: on }));
  const whatIf = createWhatIf(send);
  const whatIfButton = panelButton("What if", whatIf.element, (open) => send({ what_if: open }));
  const decoder = createDecodePanel(send, editor.set);
  const decoderButton = panelButton(
    "Decode ids",
    decoder.element,
    (open) => open && decoder.focus(),
  );
  const exportButton = (label, format) => button(label, () => page.act("export", { format }));
  const saves = [
    exportButton("Save as an HTML page", "html"),
    exportButton("Save the tokens as CSV", "csv"),
    exportButton("Save the trace as JSON", "json"),
  ];
  const share = shareMenu(page, { instead: "Save it as an HTML page instead.", extras: saves });
  const trace = createTraceView(root, {
    onPage: (number) => send({ page: number + 1 }),
    onChange: () => page.note(trace.state),
    onLight: (item) =>
      editors.forEach((each, sequence) =>
        each.mark("lit", item?.sequence === sequence ? [item.span] : []),
      ),
    lossAction: button("Check the tokenizer", () => page.open("checkup", { text: editor.text })),
  });
  const examples = createExamples((text) => page.push({ text }));
  const texts = h("div", { class: "tt-texts" }, editor.element);
  const changes = h("span");
  const modified = h(
    "p",
    { class: "tt-notice tt-bar", role: "status", hidden: true },
    changes,
    button("Restore", () => send({ merges: null, without: [] })),
  );
  const error = h("p", { class: "tt-notice tt-bad", role: "alert", hidden: true });
  const options = h(
    "span",
    { class: "tt-bar tt-push" },
    pair,
    special,
    editor.escapes,
    whatIfButton,
    decoderButton,
    share,
  );
  root.append(
    h(
      "div",
      { class: "tt-stack" },
      h("div", { class: "tt-bar" }, examples.element, options),
      texts,
      whatIf.element,
      decoder.element,
      modified,
      error,
      trace.element,
    ),
  );

  let view = null;
  let opened = false;

  /** The second editor is on the page only while it is in use. */
  function showPair(on) {
    pair.input.checked = on;
    if (on !== pairEditor.element.isConnected)
      on ? texts.append(pairEditor.element) : pairEditor.element.remove();
  }

  function drawTrace() {
    trace.update(view.summary, view.page, opened ? null : { ...page.options });
    opened = true;
    editors.forEach(({ caret }, sequence) => caret && trace.follow({ span: caret, sequence }));
  }

  function update(next, settled) {
    const previous = view;
    view = next;
    const { options } = page;
    editor.sync(options.text, settled);
    if (settled) {
      showPair(options.pair != null);
      if (options.pair != null) pairEditor.sync(options.pair, settled);
      special.input.checked = options.special;
      whatIfButton.set(view.whatIf.open);
    }
    examples.update(view.examples);
    whatIf.update(view.whatIf, settled);
    decoder.update({ ...view, ids: options.ids }, settled);
    modified.hidden = !view.whatIf.changes.length;
    changes.textContent = `Modified: this is the tokenizer ${view.whatIf.changes.join(", ")}. The real one may give other ids.`;
    error.hidden = !view.error;
    error.textContent = view.error ?? "";
    for (const save of saves) save.disabled = Boolean(view.error);
    if (view.error) trace.element.remove();
    else if (!trace.element.isConnected) error.after(trace.element);
    if (!view.error && view.page !== previous?.page) drawTrace();
    if (settled) {
      const lost = view.page?.source.filter((segment) => segment.lost) ?? [];
      editors.forEach((each, index) =>
        each.mark(
          "lost",
          lost.filter(({ sequence }) => sequence === index).map(({ span }) => span),
        ),
      );
    }
  }

  return { update, dispose: trace.stop };
}

// The Explore page: the editor and its controls, round a trace. Data: `viz/ui/pages/explore.py`.

import { createDecodePanel } from "./decode-panel.js";
import { button, checkbox, download, h, setChildren } from "./dom.js";
import { createEditor } from "./editor.js";
import { createShare } from "./share.js";
import { createTraceView } from "./trace-view.js";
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

export function create(root, send) {
  const editors = ["text", "pair"].map((field, sequence) =>
    createEditor({
      label: sequence ? "Second text" : "Text",
      onInput: (text) => send({ [field]: text }),
      onPoint: (span) => trace.light(span && { span, sequence }),
    }),
  );
  const [editor, pairEditor] = editors;
  const pair = checkbox("Pair", (on) => {
    showPair(on);
    send({ pair: on ? pairEditor.text : null });
    if (on) pairEditor.focus();
  });
  const special = checkbox("Special tokens", (on) => send({ special: on }));
  const whatIf = createWhatIf(send);
  const whatIfButton = panelButton("What if", whatIf.element, (open) => send({ whatIf: open }));
  const decoder = createDecodePanel(send, editor.set);
  const decoderButton = panelButton("Decode ids", decoder.element, (open) => open && decoder.focus());
  const exportButton = (label, format) => button(label, () => send({ export: format, state: { ...trace.state, page: view.page?.number } }));
  const share = createShare({
    instead: "Save it as an HTML page instead.",
    extras: [exportButton("Save as an HTML page", "html"), exportButton("Save the tokens as CSV", "csv"), exportButton("Save the trace as JSON", "json")],
  });
  const trace = createTraceView(root, {
    onPage: (page) => send({ page }),
    onChange: () => share.update(view.link, trace.state),
    onLight: (item) => editors.forEach((each, sequence) => each.mark("lit", item?.sequence === sequence ? [item.span] : [])),
    lossAction: button("Check the tokenizer", () => send({ checkup: true })),
  });
  const examples = h("span", { class: "tt-bar tt-example-list", role: "group", "aria-label": "Examples" });
  const texts = h("div", { class: "tt-texts" }, editor.element);
  const changes = h("span");
  const modified = h("p", { class: "tt-notice tt-bar", role: "status", hidden: true }, changes, button("Restore", () => send({ merges: null, without: [] })));
  const error = h("p", { class: "tt-notice tt-bad", role: "alert", hidden: true });
  const options = h("span", { class: "tt-bar tt-push" }, pair, special, editor.escapes, whatIfButton, decoderButton, share.element);
  root.append(h("div", { class: "tt-stack" }, h("div", { class: "tt-bar" }, examples, options), texts, whatIf.element, decoder.element, modified, error, trace.element));
  editor.escapes.input.addEventListener("change", () => pairEditor.setEscapes(editor.escapes.input.checked));

  let view = null;
  let opened = false;

  /** The second editor is on the page only while it is in use. */
  function showPair(on) {
    pair.input.checked = on;
    if (on !== pairEditor.element.isConnected) on ? texts.append(pairEditor.element) : pairEditor.element.remove();
  }

  function drawExamples() {
    const buttons = Object.entries(view.examples).map(([label, text]) => button(label, () => editor.set(text)));
    setChildren(examples, h("span", { class: "tt-muted tt-small" }, "Try"), buttons);
  }

  function drawTrace() {
    const opening = opened ? null : view.opening;
    trace.update(view.summary, view.page, opening);
    if (opening && Object.values(opening).some(Boolean)) send({ opened: true });
    opened = true;
    editors.forEach(({ caret }, sequence) => caret && trace.follow({ span: caret, sequence }));
  }

  function update(next, settled) {
    const previous = view;
    view = next;
    editor.sync(view.text, settled);
    if (settled) {
      showPair(view.pair !== null);
      if (view.pair !== null) pairEditor.sync(view.pair, settled);
      special.input.checked = view.special;
      whatIfButton.set(view.whatIf.open);
    }
    if (JSON.stringify(view.examples) !== JSON.stringify(previous?.examples)) drawExamples();
    whatIf.update(view.whatIf, settled);
    decoder.update(view, settled);
    modified.hidden = !view.whatIf.changes.length;
    changes.textContent = `Modified: this is the tokenizer ${view.whatIf.changes.join(", ")}. The real one may give other ids.`;
    error.hidden = !view.error;
    error.textContent = view.error ?? "";
    trace.element.hidden = Boolean(view.error);
    if (!view.error && view.stamp !== previous?.stamp) drawTrace();
    if (settled) {
      const lost = view.page?.source.filter((segment) => segment.lost) ?? [];
      editors.forEach((each, index) => each.mark("lost", lost.filter(({ sequence }) => sequence === index).map(({ span }) => span)));
    }
    share.update(view.link, trace.state);
    // A change of theme brings the same view again.
    if (view.download && view.download.id !== previous?.download?.id) download(view.download.name, view.download.type, view.download.content);
  }

  return { update, dispose: trace.stop };
}

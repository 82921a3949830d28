// The Check-up page: the findings, the visitor's own text, and the repaired copy.

import { button, checkbox, count, download, h, number, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { quoted } from "../../lib/text.js";
import { createShare } from "../../shell/share.js";
import { linkHover } from "../../tokens/hover.js";
import { beforeAndAfter } from "./outcome.js";

const SIGNS = { error: "✕", warning: "!", note: "i" };

function badge(severity, text = severity) {
  return h(
    "span",
    { class: `tt-badge tt-badge-${severity}` },
    h("b", { "aria-hidden": "true" }, SIGNS[severity]),
    text,
  );
}

function headline(findings) {
  const sizes = Object.keys(SIGNS).map((severity) => [
    severity,
    findings.filter((f) => f.severity === severity).length,
  ]);
  const [[, errors], [, warnings]] = sizes;
  const verdict = errors
    ? "This tokenizer has errors"
    : warnings
      ? "No errors, but look at these"
      : "No faults found";
  return [
    h("h2", { class: errors + warnings ? "" : "tt-good" }, verdict),
    sizes.map(([severity, size]) => size > 0 && badge(severity, count(size, severity))),
  ];
}

function proof({ example, neverProduced }, after, open) {
  const texts = [
    quoted(example.text),
    example.pair && [" paired with ", quoted(example.pair)],
    neverProduced && " gives other tokens",
  ];
  const explore = button("Open in Explore", open, { class: "tt-button tt-push" });
  const top = h(
    "div",
    { class: "tt-bar" },
    h("span", { class: "tt-example" }, "Example: ", texts),
    explore,
  );
  return h("div", { class: "tt-proof tt-stack" }, top, beforeAndAfter(example, after));
}

function findingCard(finding, index, after, send) {
  const browse = finding.listsTokens && button("Show in Vocabulary", () => send({ tokens: index }));
  const cut =
    finding.unlisted > 0 &&
    `Show in Vocabulary leaves out the ${number(finding.unlisted)} with the highest ids: one search cannot hold them all.`;
  return h(
    "article",
    { class: `tt-card tt-stack tt-finding tt-finding-${finding.severity}` },
    h(
      "div",
      { class: "tt-bar" },
      badge(finding.severity),
      h("h3", {}, finding.title),
      h("span", { class: "tt-push tt-small" }, quoted(finding.place)),
    ),
    h("p", {}, finding.message),
    finding.example && proof(finding, after, () => send({ example: index })),
    h("div", { class: "tt-bar tt-fix" }, h("p", {}, h("strong", {}, "Fix: "), finding.fix), browse),
    cut && h("p", { class: "tt-muted tt-small" }, cut),
  );
}

function healthy() {
  const tried =
    "Every character that was tried has tokens, every token can be produced, the ids are in order, and texts decode back.";
  return h("p", { class: "tt-card" }, tried);
}

function diffView({ diff, moreLines }) {
  const looks = { "+": "tt-diff-added", "-": "tt-diff-removed", "@": "tt-muted" };
  const lines = diff.map((line) => h("div", { class: looks[line[0]] }, line));
  const rest =
    moreLines > 0 && h("div", { class: "tt-muted" }, `and ${count(moreLines, "more line")}`);
  return h(
    "div",
    {
      class: "tt-diff",
      dir: "ltr",
      tabindex: 0,
      role: "group",
      "aria-label": "The change to the file",
    },
    lines,
    rest,
  );
}

function effect([before, after]) {
  if (before === after)
    return h(
      "p",
      { class: "tt-good tt-small" },
      "✓ Every id stays as it is, and there are no new ones.",
    );
  const rows = `${number(after)} rows, up from ${number(before)}`;
  return h(
    "p",
    { class: "tt-notice tt-small" },
    `Existing ids stay as they are. New ones need a larger embedding table: ${rows}.`,
  );
}

function createWorkshop(send) {
  let downloading = false;
  const choices = h("div", { class: "tt-repairs" });
  const details = h("div", { class: "tt-stack" });
  const save = button("Download the copy", () => ((downloading = true), send({ download: true })), {
    class: "tt-button tt-primary",
  });
  const actions = h(
    "div",
    { class: "tt-bar" },
    save,
    button("Compare the two", () => send({ open: "compare" })),
    button("Explore the copy", () => send({ open: "explore" })),
    button("Check the copy", () => send({ open: "checkup" })),
  );
  const heading = h("h3", { class: "tt-heading" }, "A repaired copy");
  const element = h(
    "section",
    { class: "tt-card tt-stack", "aria-label": "A repaired copy" },
    heading,
    choices,
    actions,
    details,
  );

  let boxes = [];
  const ticked = () => boxes.filter((box) => box.input.checked).flatMap((box) => box.indexes);

  /** One box for each repair: two findings may have the same one. */
  function offer(findings) {
    const repairs = Map.groupBy(findings.keys(), (index) => findings[index].repair);
    repairs.delete(null);
    boxes = [...repairs].map(([summary, indexes]) =>
      Object.assign(
        checkbox(summary, () => send({ repairs: ticked() })),
        { indexes },
      ),
    );
    setChildren(choices, boxes);
    element.hidden = !boxes.length;
  }

  function update({ chosen, repair, file }, settled) {
    if (settled) for (const box of boxes) box.input.checked = chosen.includes(box.indexes[0]);
    actions.hidden = !repair?.diff;
    if (file && downloading) {
      downloading = false;
      download(file.name, "application/json", file.content);
    }
    if (!repair)
      setChildren(details, h("p", { class: "tt-muted" }, "Tick a repair to make a copy."));
    else if (repair.refusal)
      setChildren(details, h("p", { class: "tt-notice tt-bad" }, repair.refusal));
    else setChildren(details, effect(repair.rows), diffView(repair));
  }
  return { element, offer, update };
}

export function create(root, send) {
  const share = createShare();
  share.element.classList.add("tt-push");
  const summary = h("div", { class: "tt-bar" });
  const findings = h("div", { class: "tt-stack" });
  const editor = createEditor({ label: "Your text", onInput: (text) => send({ text }) });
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
  const workshop = createWorkshop(send);
  const side = h("div", { class: "tt-stack" }, trial, workshop.element);
  const top = h("div", { class: "tt-bar tt-verdict" }, summary, share.element);
  root.append(h("div", { class: "tt-checkup" }, top, findings, side));
  linkHover(root);

  let [offered, drawn] = [];
  function update(view, settled) {
    if (offered !== (offered = JSON.stringify(view.findings))) {
      setChildren(summary, headline(view.findings));
      workshop.offer(view.findings);
    }
    if (drawn !== (drawn = offered + JSON.stringify(view.repair))) {
      const cards = view.findings.map((finding, index) =>
        findingCard(finding, index, view.repair?.after?.[index], send),
      );
      setChildren(findings, cards.length ? cards : healthy());
    }
    workshop.update(view, settled);
    editor.sync(view.text, settled);
    setChildren(result, beforeAndAfter(view.trial.before, view.trial.after));
    share.update(view.link);
  }
  return { update };
}

// A training file's summary: its lengths, its findings, and the rows behind each.
// Data: `viz/render/chat_file.py`.

import { button, count, h, number, once, setChildren } from "../../lib/dom.js";
import { severityLabel } from "./findings.js";

/** @import { BinView, FileView, GroupView, RowsView } from "../../contract/render/chat_file.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { View } from "../../shell/page.js" */
/** @typedef {{ key: string, about: Child, rows: RowsView }} Selection a bar or a finding */

function binSelection(/** @type {BinView} */ { least, most, rows }) {
  const about = `${number(least)} to ${count(most, "token")}: ${count(rows.count, "row")}`;
  return { key: `${least} ${most}`, about, rows };
}

function groupSelection(/** @type {GroupView} */ { severity, title, message, fix, rows }) {
  const about = [h("strong", {}, `In ${rows.first[0].place}: `), `${message} ${fix}`];
  return { key: `${severity} ${title}`, about, rows };
}

/**
 * @param {object} options
 * @param {(length: number | null) => void} options.onMaxLength
 * @param {(number: number) => void} options.onRow asks for a row to be opened, from 1
 * @param {() => void} options.onClose
 */
export function createFileSummary({ onMaxLength, onRow, onClose }) {
  const name = h("strong");
  /** @type {HTMLInputElement} */
  const maxLength = h("input", {
    type: "number",
    min: 1,
    placeholder: "none",
    oninput: () => onMaxLength(Math.max(Math.floor(maxLength.valueAsNumber), 0) || null),
  });
  const body = h("div", { class: "tt-stack" });
  const picked = h("div", { class: "tt-file-rows", role: "group", "aria-label": "Rows" });
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-file", "aria-label": "Training file", hidden: true },
    h(
      "div",
      { class: "tt-bar" },
      h("h2", { class: "tt-heading" }, "Training file"),
      name,
      h("label", { class: "tt-check tt-push" }, "Maximum length", maxLength),
      button("Close", onClose, { "aria-label": "Close the training file" }),
    ),
    body,
    picked,
  );
  /** @type {View<"chat">["file"]} */
  let drawn;
  /** @type {Map<HTMLElement, Selection>} */
  const pickers = new Map();
  /** @type {string | null} */
  let selectedKey = null;
  /** @type {string | null} */
  let openFile = null;
  /** @type {number | null} */
  let openRow = null;

  /**
   * A button that lists some rows, and opens the first.
   * @param {Selection} selection
   * @param {Child} content
   * @param {Record<string, string | boolean>} attributes
   */
  function picker(selection, content, attributes) {
    function pick() {
      selectedKey = selection.key;
      drawRows();
      onRow(selection.rows.first[0].number);
    }
    const made = button(content, once(pick), attributes);
    pickers.set(made, selection);
    return made;
  }

  function histogram(/** @type {FileView} */ { bins, maxLength }) {
    const tallest = Math.max(...bins.map((bin) => bin.rows.count));
    const end = bins[bins.length - 1].most;
    const bars = bins.map((bin) => {
      const selection = binSelection(bin);
      const fill = h("span", { style: `height: ${(100 * bin.rows.count) / tallest}%` });
      const names = { "aria-label": selection.about, title: selection.about };
      return picker(selection, fill, { class: "tt-length", disabled: !bin.rows.count, ...names });
    });
    const cutOff =
      maxLength !== null &&
      maxLength < end &&
      h("span", { class: "tt-cut-off", style: `left: ${(100 * maxLength) / end}%` }, "cut");
    return h(
      "div",
      { role: "group", "aria-label": "Rows by length" },
      h("div", { class: "tt-lengths" }, bars, cutOff),
      h(
        "div",
        { class: "tt-length-axis tt-muted tt-small" },
        ["0", "tokens in a row", number(end)].map((text) => h("span", {}, text)),
      ),
    );
  }

  function groupList(/** @type {GroupView[]} */ groups) {
    const items = groups.map((group) => {
      const content = [
        severityLabel(group.severity),
        h("span", {}, group.title),
        h("span", { class: "tt-muted tt-push" }, count(group.rows.count, "row")),
      ];
      const attributes = { class: "tt-file-finding", "data-file-rule": group.rule };
      return h("li", {}, picker(groupSelection(group), content, attributes));
    });
    const none = h("li", { class: "tt-good" }, "✓ No findings in any row.");
    return h("ul", { "aria-label": "Findings in the file" }, items.length ? items : none);
  }

  function drawRows() {
    for (const [made, { key }] of pickers) made.ariaPressed = String(key === selectedKey);
    const selection = [...pickers.values()].find(({ key }) => key === selectedKey);
    picked.hidden = !selection?.rows.count;
    if (!selection) return;
    const { first, count: total } = selection.rows;
    const links = first.map(({ number, place }) =>
      button(place, () => onRow(number), { value: number }),
    );
    const more = total > first.length && `and ${number(total - first.length)} more`;
    setChildren(
      picked,
      h("p", { class: "tt-small" }, selection.about),
      h("div", { class: "tt-bar tt-small" }, links, more),
    );
    markOpenRow();
  }

  function markOpenRow() {
    for (const link of picked.querySelectorAll("button"))
      link.ariaPressed = String(Number(link.value) === openRow);
  }

  function draw(/** @type {NonNullable<View<"chat">["file"]>} */ file) {
    pickers.clear();
    if ("error" in file) {
      const message = `The file could not be checked: ${file.error}`;
      setChildren(body, h("p", { class: "tt-notice tt-bad", role: "alert" }, message));
    } else {
      const standIn = file.standIn && " The template is our own, so these are no model's counts.";
      const charts = [file.bins.length > 0 && histogram(file), groupList(file.groups)];
      setChildren(
        body,
        h("p", {}, file.headline, " ", file.cut && h("strong", {}, file.cut), standIn),
        h("div", { class: "tt-file-columns" }, charts),
      );
    }
    drawRows();
  }

  /**
   * @param {{ file: string | null, max_length: number | null, row: number | null }} options
   * @param {string} fileName
   * @param {View<"chat">["file"]} file missing while it is being checked
   */
  function update(options, fileName, file) {
    if (options.file !== openFile) {
      [openFile, selectedKey, drawn] = [options.file, null, undefined];
      setChildren(body, h("p", { class: "tt-muted" }, "Not checked yet."));
      picked.hidden = true;
    }
    element.hidden = !options.file;
    name.textContent = fileName;
    if (!maxLength.matches(":focus")) maxLength.value = String(options.max_length ?? "");
    body.classList.toggle("tt-outdated", !file);
    openRow = options.row;
    if (file && file !== drawn) draw(file);
    drawn = file ?? drawn;
    markOpenRow();
  }

  return { element, update };
}

// The choice of an uploaded table's columns, and the sentences on how it was read.

/** @import { CorpusReading } from "../contract/render/corpus_reading.js" */

import { checkbox, h, menu, setChildren } from "./dom.js";
import { selectBox } from "./select-box.js";

/**
 * The options that a page declares for this choice.
 * @typedef {object} ColumnFields
 * @property {string[]} [columns]
 * @property {string | null} [group_column]
 * @property {boolean} [header]
 * @property {string | null} [only_group]
 */

/**
 * The result has `menu`, `about` for the sentences, and `update(reading, moreNotes)`.
 * With `oneGroup`, the menu also offers to read a single group.
 * @param {(fields: ColumnFields) => void} onChoose
 */
export function createColumnChoice(onChoose, { oneGroup = false } = {}) {
  /** @type {string[]} */
  let names = [];
  const ticks = h("div", { class: "tt-column-ticks", role: "group", "aria-label": "Text columns" });
  const ticking = h("div", {}, h("p", { class: "tt-muted tt-small" }, "Columns with text"), ticks);
  const groupColumn = selectBox("Grouped by", chooseColumns);
  const grouping = h("label", { class: "tt-bar" }, "Grouped by", groupColumn);
  const group = selectBox("Group to read", (name) => onChoose({ only_group: name || null }));
  const narrowing = h("label", { class: "tt-bar" }, "Read", group);
  const header = checkbox("The first line names the columns", (on) => onChoose({ header: on }));
  const element = menu("Columns", ticking, grouping, narrowing, header);
  const about = h("p", { class: "tt-muted tt-small", hidden: true });
  element.hidden = true;

  function chooseColumns() {
    const boxes = [...ticks.querySelectorAll("input")];
    const columns = names.filter((_, index) => boxes[index].checked);
    // With none ticked there is nothing to read yet: another is about to be.
    if (columns.length) onChoose({ columns, group_column: groupColumn.value || null });
  }

  /** @param {CorpusReading} reading */
  function drawMenu({ columns, textColumns, groups, ...chosen }) {
    if (JSON.stringify(columns) !== JSON.stringify(names)) {
      names = columns;
      setChildren(
        ticks,
        names.map((name) => checkbox(h("bdi", {}, name), chooseColumns)),
      );
    }
    for (const [index, box] of ticks.querySelectorAll("input").entries()) {
      box.checked = textColumns.includes(names[index]);
    }
    const others = names.filter((name) => !textColumns.includes(name));
    groupColumn.set([["", "nothing"], ...others], chosen.groupColumn ?? "");
    group.set([["", "every group"], ...groups], chosen.onlyGroup ?? "");
    header.input.checked = Boolean(chosen.header);
    ticking.hidden = names.length < 2;
    grouping.hidden = textColumns.length !== 1 || !others.length;
    narrowing.hidden = !oneGroup || (groups.length < 2 && chosen.onlyGroup === null);
    header.hidden = chosen.header === null;
  }

  return {
    menu: element,
    about,
    /**
     * @param {CorpusReading | null} reading null where there is no upload
     * @param {string[]} moreNotes
     */
    update(reading, moreNotes = []) {
      if (reading) drawMenu(reading);
      element.hidden = !reading || [ticking, narrowing, header].every((part) => part.hidden);
      about.textContent = [...(reading?.notes ?? []), ...moreNotes].join(" ");
      about.hidden = !about.textContent;
    },
  };
}

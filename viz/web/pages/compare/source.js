// The corpus to compare on: the upload button, and the choice of columns.
// Data: `viz/pages/compare/source.py`.

import { button, checkbox, h, menu, setChildren } from "../../lib/dom.js";
import { fileButton } from "../../lib/file-button.js";
import { selectBox } from "../../lib/select-box.js";
import { notices, smallPrint } from "./parts.js";

const FORMATS = "Text, read line by line, or a table as CSV, TSV, JSON, JSON Lines or Parquet";

/** The result has `controls`, `element` for what there is to say, and `update(source, more)`. */
export function createSource(page) {
  let source = null;
  const upload = fileButton("Upload a corpus", take, { title: FORMATS });
  const swap = button("", () => page.set({ sample: !source.isSample }));
  const ticks = h("div", { class: "tt-column-ticks", role: "group", "aria-label": "Text columns" });
  const group = selectBox("Grouped by", chooseColumns);
  const grouping = h("label", { class: "tt-bar" }, "Grouped by", group);
  const header = checkbox("The first line names the columns", (on) => page.set({ header: on }));
  const columns = menu(
    "Columns",
    smallPrint("Tick the columns that hold text."),
    ticks,
    grouping,
    header,
  );
  const about = smallPrint();
  const error = h("div");

  async function take(file) {
    const key = await page.keep(file, source.mostBytes);
    if (key) page.push({ upload: key, upload_name: file.name, sample: null });
  }

  function chooseColumns() {
    const boxes = [...ticks.querySelectorAll("input")];
    const ticked = source.columns.filter((_, index) => boxes[index].checked);
    // With none ticked there is nothing to read yet: another is about to be.
    if (ticked.length) page.set({ columns: ticked, group_column: group.value || null });
  }

  function drawColumns(isNewList) {
    if (isNewList) {
      setChildren(
        ticks,
        source.columns.map((name) => checkbox(h("bdi", {}, name), chooseColumns)),
      );
    }
    for (const [index, box] of ticks.querySelectorAll("input").entries()) {
      box.checked = source.text.includes(source.columns[index]);
    }
    const others = source.columns.filter((name) => !source.text.includes(name));
    group.set([["", "nothing"], ...others], source.group ?? "");
    grouping.hidden = source.text.length !== 1 || !others.length;
    header.hidden = source.header === null;
    header.input.checked = Boolean(source.header);
    columns.hidden = source.columns.length < 2 && header.hidden;
  }

  return {
    controls: [columns, swap, upload],
    element: h("div", { class: "tt-stack" }, about, error),
    update(next, moreNotes = []) {
      const isBeingRead = !next.isSample && !next.error && !next.columns.length;
      const isSameFile = source?.upload === next.upload && !source.isSample;
      const name = next.isSample ? [] : [`Corpus: ${next.upload}.`];
      about.textContent = [...name, ...next.notes, ...moreNotes].join(" ");
      notices(error, [next.error], { bad: true });
      swap.hidden = !next.upload;
      swap.textContent = next.isSample ? "Back to your corpus" : "Back to the sample";
      // While another choice of columns is read, the menu stays as the visitor has set it.
      if (isBeingRead && isSameFile) return;
      const isNewList = JSON.stringify(next.columns) !== JSON.stringify(source?.columns);
      source = next;
      drawColumns(isNewList);
    },
  };
}

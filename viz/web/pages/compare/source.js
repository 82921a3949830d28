// The corpus to compare on: an upload or a kept one, and its columns.
// Data: `viz/pages/compare/source.py`.

import { createColumnChoice } from "../../lib/corpus-columns.js";
import { joinFiles } from "../../lib/corpus-files.js";
import { button } from "../../lib/dom.js";
import { acceptDrops, filesButton } from "../../lib/file-button.js";
import { keptCorpora } from "../../lib/kept-corpora.js";
import { smallPrint } from "./parts.js";

/** @import { SourceView } from "../../contract/pages/compare/source.js" */

const FORMATS =
  "Text, read line by line, or a table as CSV, TSV, JSON, JSON Lines or Parquet. " +
  "Several text files are a group each.";

/**
 * The result's `element` says how the corpus was read. Files may be dropped on `dropOn`.
 * @param {import("./page.js").Page} page
 * @param {HTMLElement} dropOn
 * @param {string} setAside the label of the button that sets the upload aside
 */
export function createSource(page, dropOn, setAside) {
  /** @type {SourceView | null} */
  let source = null;
  const upload = filesButton("Upload a corpus", take, { title: FORMATS });
  const swap = button("", () => page.set({ sample: source?.inUse }));
  const kept = keptCorpora(page, (key) => use(key, page.nameOf(key)));
  const columns = createColumnChoice(({ only_group: _, ...fields }) => page.set(fields));
  const about = smallPrint();
  acceptDrops(dropOn, take);

  function use(/** @type {string} */ key, /** @type {string} */ name) {
    page.push({ upload: key, upload_name: name, sample: null });
  }

  async function take(/** @type {File[]} */ files) {
    const file = joinFiles(files);
    const key = await page.keep(file, source?.mostBytes);
    if (key) use(key, file.name);
  }

  return {
    controls: [columns.menu, swap, kept.element, upload],
    element: about,
    /**
     * @param {SourceView} next
     * @param {string[]} moreNotes
     */
    update(next, moreNotes = []) {
      const isSameFile = source?.inUse && next.inUse && source.upload === next.upload;
      source = next;
      const name = next.inUse ? [`Corpus: ${next.upload}.`] : [];
      about.textContent = [...name, ...(next.reading?.notes ?? []), ...moreNotes].join(" ");
      about.hidden = !about.textContent;
      swap.hidden = !next.upload;
      swap.textContent = next.inUse ? setAside : "Back to your corpus";
      kept.update(page.options.upload);
      // While another choice of columns is read, the menu stays as the visitor has set it.
      if (next.reading || !isSameFile) columns.update(next.reading);
    },
  };
}

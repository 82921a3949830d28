// The corpus: a preset's, typed, or uploaded.

import { button, choice, h, menu, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { fileButton } from "../../lib/file-button.js";

const COUNT_FILES = /\.(csv|tsv|json)$/i;
// What a preset takes the place of.
const PRESET_OPTIONS = [
  ...["corpus", "counts", "typed", "file", "file_name", "form", "text", "keep", "step"],
  ...["from", "merges", "size", "split", "symbols", "suffix", "special"],
];

/**
 * `onRestart()` hears that a preset was chosen, even the one on show.
 * @param {import("../../shell/main.js").Page} page
 */
export function createCorpus(page, onRestart) {
  let limits = null;
  const editor = createEditor({ label: "Corpus", onInput: (typed) => page.set({ typed }) });
  const uploaded = h("p", { class: "tt-train-upload" });
  const form = choice("Corpus is", { text: "Text", counts: "Word counts" }, (value) =>
    page.set({ form: value }),
  );
  const list = h("div", { class: "tt-stack tt-presets" });
  const presets = menu("Preset", list);
  const upload = fileButton("Upload a corpus", take, {
    title: "A UTF-8 text, a table of lines, or word counts as CSV, TSV or JSON",
  });

  /** Back brings back what the preset replaces. */
  function choose(preset, extendsOne) {
    presets.open = false;
    const cleared = Object.fromEntries(PRESET_OPTIONS.map((name) => [name, null]));
    page.push({ ...cleared, preset, ...(extendsOne && { model: null }) });
    onRestart();
  }

  async function take(/** @type {File} */ file) {
    if (file.size > limits.bytes) {
      const limit = `this page's limit of ${limits.bytes / 2 ** 20} MB`;
      page.notify(`${file.name} is over ${limit}. For more, run: ${limits.command}`, { bad: true });
      return;
    }
    const key = await page.keep(file);
    const kind = COUNT_FILES.test(file.name) ? "counts" : "text";
    if (key) page.push({ file: key, file_name: file.name, form: kind });
  }

  function drawUpload(name) {
    const back = button("Type a corpus instead", () =>
      page.push({ file: null, file_name: null, form: null }),
    );
    setChildren(uploaded, h("bdi", {}, name), back);
  }

  return {
    presets,
    element: h("div", { class: "tt-train-corpus" }, editor.element, uploaded, form, upload),
    escapes: editor.escapes,
    /** Only for a view that knows all that the visitor has done. */
    show(view) {
      const { preset, corpus, fileName } = view.settings;
      const { typed } = page.options;
      limits = view.limits;
      if (!list.childElementCount) {
        const entry = ([name, label, extendsOne]) => button(label, () => choose(name, extendsOne));
        setChildren(list, view.presets.map(entry));
      }
      const label = view.presets.find(([name]) => name === preset)?.[1] ?? "Your own corpus";
      presets.firstElementChild.textContent = label;
      presets.firstElementChild.ariaLabel = `Preset: ${label}`;
      form.select(view.settings.form);
      editor.element.hidden = fileName !== null;
      uploaded.hidden = fileName === null;
      if (fileName === null) editor.sync(corpus ?? typed, true);
      else if (uploaded.firstChild?.textContent !== fileName) drawUpload(fileName);
    },
  };
}

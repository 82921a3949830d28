// The corpus: a preset's, typed, or uploaded.

/** @import { ListedPreset, TrainView } from "../../contract/pages/train.js" */
/** @import { Fields, Page } from "../../shell/page.js" */

import { createColumnChoice } from "../../lib/corpus-columns.js";
import { joinFiles } from "../../lib/corpus-files.js";
import { button, choice, h, menu, number, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { acceptDrops, filesButton } from "../../lib/file-button.js";
import { keptCorpora } from "../../lib/kept-corpora.js";

/** @type {(keyof Fields<"train">)[]} what a preset takes the place of */
const PRESET_OPTIONS = [
  "corpus",
  "counts",
  "typed",
  "file",
  "file_name",
  "form",
  "typed_form",
  "text",
  "keep",
  "step",
  "from",
  "merges",
  "size",
  "split",
  "symbols",
  "suffix",
  "special",
  "ties",
];

export function createCorpus(/** @type {Page<"train">} */ page) {
  /** @type {TrainView} */
  let view;

  const editor = createEditor({
    label: "Corpus",
    placeholder: "Type or paste a corpus to learn from",
    onInput: (typed) => page.set({ typed }),
  });
  const escapes = editor.escapes.input;
  escapes.addEventListener("change", () => page.note({ escapes: escapes.checked }));
  const fileName = h("bdi");
  const uploaded = h(
    "p",
    { class: "tt-train-upload" },
    fileName,
    button("Type a corpus instead", leaveUpload),
  );
  const form = choice("Corpus is", { text: "Text", counts: "Word counts" }, (value) =>
    page.set({ form: value }),
  );
  const columns = createColumnChoice(page.set, { oneGroup: true });
  const upload = filesButton("Upload a corpus", take, {
    title: "UTF-8 text, a table of lines, or word counts as CSV, TSV or JSON",
  });
  const element = h(
    "div",
    { class: "tt-train-input" },
    [editor.element, uploaded, columns.menu, form, upload],
    columns.about,
  );
  acceptDrops(element, take);

  const list = h("div", { class: "tt-stack tt-presets" });
  const kept = keptCorpora(page, (key) => useUpload(key, page.nameOf(key)));
  const title = h("span");
  const presets = menu([h("span", { class: "tt-hidden" }, "Corpus: "), title], list, kept.element);

  /**
   * @param {string} preset
   * @param {Fields<"train">} more
   */
  function choosePreset(preset, more = {}) {
    presets.open = false;
    const cleared = Object.fromEntries(PRESET_OPTIONS.map((name) => [name, null]));
    const fields = { ...cleared, preset, ...more };
    if (view.settings.preset) page.push(fields);
    else page.replace(fields, "A preset has taken the place of your corpus.");
  }

  function presetButton(/** @type {ListedPreset} */ preset) {
    const more = preset.extends ? { model: null } : {};
    return button(preset.label, () => choosePreset(preset.name, more));
  }

  async function take(/** @type {File[]} */ files) {
    const file = joinFiles(files);
    const { corpusBytes, command } = view.limits;
    if (file.size > corpusBytes) {
      const limit = `this page's limit of ${corpusBytes / 2 ** 20} MB`;
      page.notify(`${file.name} is over ${limit}. For more, run: ${command}`, { bad: true });
      return;
    }
    const key = await page.keep(file);
    if (key) useUpload(key, file.name);
  }

  /** The typed corpus waits, with its form, for the visitor to come back to it. */
  function useUpload(/** @type {string} */ key, /** @type {string} */ name) {
    presets.open = false;
    const { file, form, typed_form } = page.options;
    page.push({ file: key, file_name: name, form: null, typed_form: file ? typed_form : form });
  }

  function leaveUpload() {
    if (!page.options.file) return; // the second click of two
    page.push({ file: null, file_name: null, form: page.options.typed_form, typed_form: null });
  }

  function showReading() {
    const { reading } = view;
    const groups = reading?.onlyGroup === null ? reading.groups.length : 0;
    const together = `All ${number(groups)} groups are learned together. Choose one under Columns.`;
    columns.update(reading ?? null, groups > 1 ? [together] : []);
  }

  return {
    presets,
    element,
    escapes: editor.escapes,
    choosePreset,
    /** Only for a view that knows all that the visitor has done. */
    show(/** @type {TrainView} */ next) {
      view = next;
      const { settings } = view;
      if (!list.childElementCount) setChildren(list, view.presets.map(presetButton));
      const preset = view.presets.find(({ name }) => name === settings.preset);
      title.textContent = preset?.label ?? "Your own corpus";
      kept.update(page.options.file);
      form.select(settings.form);
      showReading();
      editor.element.hidden = settings.fileName !== null;
      uploaded.hidden = settings.fileName === null;
      fileName.textContent = settings.fileName;
      if (escapes.checked !== page.options.escapes) escapes.click();
      if (settings.fileName === null)
        editor.sync(settings.corpus ?? page.options.typed ?? "", true);
    },
  };
}

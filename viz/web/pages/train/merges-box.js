// Where a student gives their merges for review, and what to do before they have.

/** @import { Limits, TrainView } from "../../contract/pages/train.js" */
/** @import { Fields, Page } from "../../shell/page.js" */

import { button, h } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { acceptDrops, fileButton } from "../../lib/file-button.js";

const EXAMPLE = '[("u", "g"), ("p", "u"), ("u", "n")]';
const STEPS = [
  "Choose your course above, or set the split, symbols and tie rule under Options.",
  "Paste or upload the corpus that you trained on.",
  "Paste or upload your merges: what Python prints, JSON, merges.txt, minbpe's .model or subword-nmt's codes.",
];

/** @returns {Promise<string>} */
function base64Of(/** @type {File} */ file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {Page<"train">} page
 * @param {(preset: string, more: Fields<"train">) => void} choosePreset
 */
export function createMergesBox(page, choosePreset) {
  /** @type {Limits} */
  let limits;

  const editor = createEditor({
    label: "Your merges",
    placeholder: "Paste your merges, such as [(b'u', b'g'), (b'u', b'n')]",
    onInput: (check) => page.set({ check }),
  });
  const element = h(
    "div",
    { class: "tt-train-input tt-train-merges" },
    editor.element,
    fileButton("Upload your merges", take),
  );
  acceptDrops(element, (files) =>
    files.length === 1 ? take(files[0]) : refuse("Drop only the file that has your merges."),
  );
  const guide = h(
    "section",
    { class: "tt-card tt-stack tt-train-guide" },
    h("h2", {}, "Find the first wrong merge of your own BPE trainer"),
    h(
      "ol",
      {},
      STEPS.map((step) => h("li", {}, step)),
    ),
    button("Show an example", () => choosePreset("hug", { check: EXAMPLE })),
  );

  function refuse(/** @type {string} */ message) {
    page.notify(message, { bad: true });
  }

  /** The server reads the file, as it knows the encodings, and can say what a wrong file is. */
  async function take(/** @type {File} */ file) {
    if (file.size > limits.mergesBytes)
      return refuse(`${file.name} is too large for this page. Run: ${limits.command}`);
    const check = await page.act("merges_text", { name: file.name, base64: await base64Of(file) });
    if (check === undefined) return;
    if (!editor.text.trim() || editor.text === check) page.push({ check });
    else page.replace({ check }, `${file.name} has taken the place of your earlier merges.`);
  }

  return {
    element,
    guide,
    /** Only for a view that knows all that the visitor has done. */
    show(/** @type {TrainView} */ view) {
      limits = view.limits;
      element.hidden = view.settings.view !== "check";
      if (!element.hidden) editor.sync(page.options.check, true);
      guide.hidden = element.hidden || Boolean(editor.text.trim());
    },
  };
}

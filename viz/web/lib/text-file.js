// Opening a text file, from a button or by dropping it.

import { acceptDrops, fileButton } from "./file-button.js";

// Far past any text that a page takes, and quick to read.
const MOST_BYTES = 1_000_000;

/**
 * A link for an editor's caption. A file's text reaches `onText` with its carriage returns.
 * @param {object} options
 * @param {HTMLElement} options.dropOn where a file may be dropped
 * @param {(text: string, name: string) => void} options.onText
 * @param {(message: string) => void} options.onRefuse
 */
export function createTextOpener({ dropOn, onText, onRefuse }) {
  async function open(/** @type {File} */ file) {
    if (file.size > MOST_BYTES) {
      return onRefuse(`${file.name} is too long for a page, which takes 200,000 characters.`);
    }
    let text;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return onRefuse(
        `${file.name} is not UTF-8 text. Save it as plain text in UTF-8, and try again.`,
      );
    }
    onText(text, file.name);
  }

  acceptDrops(dropOn, (files) =>
    files.length === 1 ? open(files[0]) : onRefuse("Drop one text file at a time."),
  );
  return fileButton("open a file", open);
}

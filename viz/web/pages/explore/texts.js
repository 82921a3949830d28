// Explore's editors: one for the text, and one for the second text of a pair.

import { checkbox, h } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Fields, Options } from "../../shell/page.js" */
/** @import { Place } from "../../tokens/tokens.js" */

// Past this, the tokens need nearly all of a laptop's screen.
const LONGEST_ROOMY = 1200;

/**
 * @param {object} options
 * @param {Child} options.caption on the first editor's edge
 * @param {(fields: Fields<"explore">) => void} options.onEdit
 * @param {(on: boolean) => void} options.onEscapes
 * @param {(place: Place | null) => void} options.onPoint
 * @param {(place: Place) => void} options.onCaret
 */
export function createTexts({ caption, onEdit, onEscapes, onPoint, onCaret }) {
  /** @returns {Pick<Parameters<typeof createEditor>[0], "onPoint" | "onCaret">} */
  const listeners = (/** @type {number} */ sequence) => ({
    onPoint: (span) => onPoint(span && { span, sequence }),
    onCaret: (span) => onCaret({ span, sequence }),
  });
  const first = createEditor({
    label: "Text",
    placeholder: "",
    caption,
    onInput: (text) => onEdit({ text }),
    ...listeners(0),
  });
  const { escapes } = first;
  const second = createEditor({
    label: "Second text",
    onInput: (pair) => onEdit({ pair }),
    escapes,
    ...listeners(1),
  });
  const editors = [first, second];
  const element = h("div", { class: "tt-texts" }, first.element);
  const pair = checkbox("Pair", togglePair);
  escapes.input.addEventListener("change", () => onEscapes(escapes.input.checked));

  function togglePair(/** @type {boolean} */ on) {
    showPair(on);
    onEdit({ pair: on ? second.text : null });
    if (on) second.focus();
  }

  /** The second editor is on the page only while it is in use. */
  function showPair(/** @type {boolean} */ on) {
    pair.input.checked = on;
    if (!on) second.element.remove();
    else if (!second.element.isConnected) element.append(second.element);
  }

  return {
    element,
    pair,
    escapes,
    get text() {
      return first.text;
    },
    /** The character before the caret, while the visitor is typing. */
    get caret() {
      return editors
        .flatMap(({ caret }, sequence) => (caret ? { span: caret, sequence } : []))
        .at(0);
    },
    /** Take the server's texts. Call it only when the server has seen every key. */
    sync(/** @type {Options<"explore">} */ options) {
      if (options.escapes !== escapes.input.checked) {
        escapes.input.checked = options.escapes;
        for (const editor of editors) editor.display();
      }
      const length = (options.text?.length ?? 0) + (options.pair?.length ?? 0);
      element.classList.toggle("tt-compact", length > LONGEST_ROOMY);
      first.sync(options.text ?? "", true);
      showPair(options.pair != null);
      if (options.pair != null) second.sync(options.pair, true);
    },
    /**
     * Highlight some places.
     * @param {"lost" | "lit"} look
     * @param {Required<Place>[]} places
     */
    mark(look, places) {
      for (const [sequence, editor] of editors.entries()) {
        editor.mark(
          look,
          places.filter((place) => place.sequence === sequence).map((place) => place.span),
        );
      }
    },
  };
}

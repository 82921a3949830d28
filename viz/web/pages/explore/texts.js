// Explore's editors: one for the text, and one for the second text of a pair.

import { checkbox, h } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";

/**
 * @param {(fields: {text?: string, pair?: string | null}) => void} onEdit
 * @param {(place: import("../../tokens/tokens.js").Place | null) => void} onPoint
 */
export function createTexts(onEdit, onPoint) {
  const pointer = (sequence) => (span) => onPoint(span && { span, sequence });
  const first = createEditor({
    label: "Text",
    onInput: (text) => onEdit({ text }),
    onPoint: pointer(0),
  });
  const second = createEditor({
    label: "Second text",
    onInput: (pair) => onEdit({ pair }),
    onPoint: pointer(1),
    escapes: first.escapes,
  });
  const editors = [first, second];
  const element = h("div", { class: "tt-texts" }, first.element);
  const pair = checkbox("Pair", togglePair);

  function togglePair(on) {
    showPair(on);
    onEdit({ pair: on ? second.text : null });
    if (on) second.focus();
  }

  /** The second editor is on the page only while it is in use. */
  function showPair(on) {
    pair.input.checked = on;
    if (!on) second.element.remove();
    else if (!second.element.isConnected) element.append(second.element);
  }

  return {
    element,
    pair,
    escapes: first.escapes,
    get text() {
      return first.text;
    },
    /** The character before the caret, while the visitor is typing. */
    get caret() {
      return editors
        .map((editor, sequence) => ({ span: editor.caret, sequence }))
        .find(({ span }) => span);
    },
    /** Take the server's texts. Call it only when the server has seen every key. */
    sync(options) {
      first.sync(options.text, true);
      showPair(options.pair != null);
      if (options.pair != null) second.sync(options.pair, true);
    },
    /** Highlight some places. `look` is "lost" or "lit". */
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

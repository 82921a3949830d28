// Ids pasted in, and the text that they decode to. Data: `viz/render/decoded_ids.py`.

import { button, h, setChildren } from "../../lib/dom.js";
import { visible } from "../../lib/text.js";
import { tokenRow } from "../../tokens/tokens.js";

export function createDecodePanel(send, useText) {
  const field = h("input", {
    type: "text",
    "aria-label": "Ids to decode",
    placeholder: "Paste ids, such as [12, 7, 40]",
    oninput: () => send({ ids: field.value }),
  });
  const result = h("div", { class: "tt-stack" });
  const element = h(
    "section",
    { class: "tt-card tt-stack", "aria-label": "Decode ids", hidden: true },
    field,
    result,
  );

  function update({ ids, decodedIds }, settled) {
    if (settled && field.value !== ids) field.value = ids;
    result.hidden = !decodedIds;
    if (!decodedIds) return;
    const { error, text, tokens, missing } = decodedIds;
    if (error)
      return setChildren(result, h("p", { class: "tt-notice tt-bad", role: "alert" }, error));
    setChildren(
      result,
      missing.length > 0 &&
        h("p", { class: "tt-notice" }, `Not in the vocabulary, so skipped: ${missing.join(", ")}`),
      h("div", { class: "tt-output" }, tokenRow("The ids' tokens", tokens)),
      h(
        "p",
        {
          class: "tt-output tt-running",
          dir: "auto",
          tabindex: 0,
          role: "group",
          "aria-label": "Decoded text",
        },
        visible(text, true),
      ),
      h(
        "div",
        {},
        button("Use as the text", () => useText(text)),
      ),
    );
  }

  return { element, update, focus: () => field.focus() };
}

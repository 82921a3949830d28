// Ids pasted in: their text, and a player that streams them. Data: `viz/render/decoded_ids.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { visible } from "../../lib/text.js";
import { createPlayer } from "../../player/player.js";
import { chips } from "../../tokens/tokens.js";
import { streamScene } from "./stream-scene.js";

function tokensWithIds(tokens) {
  if (!tokens.length) return "nothing";
  const ids = tokens.map((token) => token.id ?? token.text).join(", ");
  return [chips(tokens), h("span", { class: "tt-muted" }, ` [${ids}]`)];
}

/** Whether encoding the text gives the ids back. `onPlace(index)` hears of a click on a place. */
function roundTrip({ count: given, countAgain, differences }, onPlace) {
  if (!differences) return null;
  if (!differences.length)
    return h("p", { class: "tt-good tt-small" }, "✓ Encoding this text gives the same ids.");
  const rows = differences.map(({ start, given, again }) =>
    h(
      "li",
      {},
      button(`At position ${number(start + 1)}`, () => onPlace(start)),
      " ",
      tokensWithIds(given),
      " comes back as ",
      tokensWithIds(again),
    ),
  );
  return h(
    "div",
    { class: "tt-decode-differences" },
    h(
      "p",
      { class: "tt-warn tt-small" },
      `≠ Encoding this text gives other ids: ${number(countAgain)} in place of ${number(given)}. `,
      "A model may write ids that the tokenizer never would, so keep a reply's ids, not only its text.",
    ),
    h("ul", { "aria-label": "Where the ids differ" }, rows),
  );
}

export function createDecodePanel(send, useText) {
  const field = h("input", {
    type: "text",
    "aria-label": "Ids to decode",
    placeholder: "Paste ids, such as [12, 7, 40]",
    oninput: () => send({ ids: field.value }),
  });
  const result = h("div", { class: "tt-stack" });
  const player = createPlayer();
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-decode", "aria-label": "Decode ids", hidden: true },
    field,
    result,
  );
  let drawn = null;

  function draw(decoded) {
    const { error, text, missing, steps, stopped } = decoded;
    if (error)
      return setChildren(result, h("p", { class: "tt-notice tt-bad", role: "alert" }, error));
    const output = h(
      "p",
      {
        class: "tt-output tt-running",
        dir: "auto",
        tabindex: 0,
        role: "group",
        "aria-label": "Decoded text",
      },
      visible(text, true),
    );
    const cut = steps.length < decoded.count && !stopped;
    setChildren(
      result,
      missing.length > 0 &&
        h("p", { class: "tt-notice" }, `Not in the vocabulary, so skipped: ${missing.join(", ")}`),
      h(
        "div",
        { class: "tt-decode-text" },
        output,
        button("Use as the text", () => useText(text)),
      ),
      roundTrip(decoded, (index) => player.go(index + 1)),
      steps.length > 0 && player.element,
      stopped && h("p", { class: "tt-notice" }, `Streaming stops here: ${stopped}.`),
      cut && h("p", { class: "tt-muted tt-small" }, `The first ${count(steps.length, "id")}.`),
    );
    player.load(streamScene(decoded, player.go));
  }

  function update({ ids, decodedIds }, settled) {
    if (settled && field.value !== ids) field.value = ids;
    result.hidden = !decodedIds;
    if (decodedIds === drawn) return;
    drawn = decodedIds;
    player.stop();
    if (decodedIds) draw(decodedIds);
    else setChildren(result);
  }

  return { element, update, focus: () => field.focus(), stop: player.stop };
}

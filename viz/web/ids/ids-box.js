// The box for pasted ids, on Explore and Chat: how they differ from the text's, what they spell,
// and a player that decodes them one at a time. Data: `viz/render/decoded_ids.py`.

/** @import { CheckedIds, DecodedIds, Decoding, DifferenceView } from "../contract/render/decoded_ids.js" */

import { button, count, h, setChildren } from "../lib/dom.js";
import { visible } from "../lib/text.js";
import { createPlayer } from "../player/player.js";
import { streamScene } from "./stream-scene.js";
import { verdict } from "./verdict.js";

function refusal(/** @type {string} */ message) {
  return h("p", { class: "tt-notice tt-bad", role: "alert" }, message);
}

/**
 * @param {object} options
 * @param {(ids: string) => void} options.onInput
 * @param {(place: { span: [number, number], sequence: number }, step: number) => void} options.onPlace
 *   opens the page's own player there
 * @param {(text: string) => void} [options.useText] puts the decoded text in the page's editor
 */
export function createIdsBox({ onInput, onPlace, useText }) {
  /** @type {HTMLInputElement} */
  const field = h("input", {
    type: "text",
    spellcheck: "false",
    placeholder: "Paste ids or labels: a list, a tensor, a tokenizer's output or a line of a log",
    oninput: () => onInput(field.value),
    onpaste: pasteLines,
  });
  const label = h(
    "label",
    { class: "tt-ids-field" },
    h("span", { class: "tt-heading" }, "Your ids"),
    field,
  );
  const compared = h("div", { class: "tt-stack", hidden: true });
  const decoding = h("div", { class: "tt-stack", hidden: true });
  const player = createPlayer();
  const streamed = h("div", { class: "tt-stack" });
  const streaming = h("details", {}, h("summary", {}, "Decode one id at a time"), streamed);
  const attributes = { class: "tt-card tt-stack tt-ids", "aria-label": "Compare and decode ids" };
  const element = h("section", attributes, label, compared, decoding);

  /** @type {DecodedIds | undefined} */
  let drawnText;
  /** @type {CheckedIds | undefined} */
  let drawnCheck;

  /** A field of one line would join the last id of each line to the first of the next. */
  function pasteLines(/** @type {ClipboardEvent} */ event) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    document.execCommand("insertText", false, pasted.replace(/[\r\n]+/g, " "));
  }

  function drawText(/** @type {Decoding} */ decoded) {
    const { text, missing, steps, stopped } = decoded;
    const output = { class: "tt-output tt-running", dir: "auto", tabindex: 0, role: "group" };
    setChildren(
      decoding,
      missing.length > 0 &&
        h("p", { class: "tt-notice" }, `Not in the vocabulary, so skipped: ${missing.join(", ")}`),
      h(
        "div",
        { class: "tt-ids-text" },
        h("span", { class: "tt-heading" }, "They spell"),
        h("p", { ...output, "aria-label": "Decoded text" }, visible(text, true)),
        useText && text && button("Use as the text", () => useText(text)),
      ),
      steps.length > 0 && streaming,
    );
    const cut = steps.length < decoded.count && !stopped;
    setChildren(
      streamed,
      player.element,
      stopped && h("p", { class: "tt-notice" }, `Streaming stops here: ${stopped}.`),
      cut && h("p", { class: "tt-muted tt-small" }, `The first ${count(steps.length, "id")}.`),
    );
    player.load(streamScene(steps, player.go));
  }

  function drawCheck(/** @type {CheckedIds} */ check) {
    if ("error" in check) return setChildren(compared, refusal(check.error));
    /** With no text on screen there are only the pasted ids to show. */
    const show = (/** @type {DifferenceView} */ { span, sequence, step, start }) => {
      if (check.withText) return onPlace({ span, sequence }, step ?? 0);
      streaming.open = true;
      player.go(start + 1);
    };
    setChildren(compared, verdict(check, show));
  }

  /**
   * @param {{ ids: string, decodedIds?: DecodedIds, checkedIds?: CheckedIds }} view
   * @param {boolean} settled
   */
  function update({ ids, decodedIds, checkedIds }, settled) {
    if (settled && field.value !== ids) field.value = ids.replace(/[\r\n]+/g, " ");
    const text = decodedIds && !("error" in decodedIds) ? decodedIds : undefined;
    const check = decodedIds && "error" in decodedIds ? decodedIds : checkedIds;
    decoding.hidden = !text;
    compared.hidden = !check;
    if (text !== drawnText) player.stop();
    if (text && text !== drawnText) drawText(text);
    if (check && check !== drawnCheck) drawCheck(check);
    [drawnText, drawnCheck] = [text, check];
  }

  return { element, update, focus: () => field.focus(), stop: player.stop };
}

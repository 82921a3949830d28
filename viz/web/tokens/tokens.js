// The token renderer. Its data comes from `viz/render/tokens.py`.

import { h } from "../lib/dom.js";
import { direction, plain, visible } from "../lib/text.js";
import { breaksAfter, directionIn, rightToLeftStretches } from "./reading-order.js";

/**
 * A part of one of the user's texts.
 * @typedef {object} Place
 * @property {[number, number]} [span] in code points
 * @property {number} [sequence] 1 for the second text of a pair
 */
/**
 * A token, or a character that is split over the `tokens` under it.
 * @typedef {Place & TokenFields} Token
 * @typedef {object} TokenFields
 * @property {string} text what it stands for; a stray byte is a surrogate
 * @property {string} [spelling] as in the file
 * @property {string} [bytes] in hexadecimal
 * @property {number | null} [id]
 * @property {string} [kind] "special", "added", "unknown", "padding" or "untouched"
 * @property {[string, string]} [markers] a prefix such as ##, and a suffix
 * @property {string[]} [roles] such as "eos"
 * @property {boolean} [inserted] it is not from the user's text
 * @property {string} [classes] more classes for its chip, as a page may add
 * @property {[string, any][]} [facts] more rows for its card, likewise
 * @property {string} [lineEnds] the newlines after it that made no token
 * @property {Token[]} [tokens]
 * @property {boolean} [broken] one of the character's bytes was lost
 */
/**
 * @typedef {object} ChipOptions
 * @property {string} [mode] a key of MODES
 * @property {number | null} [hue] the first colour; null for grey
 * @property {boolean} [final] the tokens are the result, and get `data-token-id`
 * @property {boolean} [ids] each token has its id under it
 */

const HUES = 6;

export const MODES = { text: "Text", spelling: "Spelling", bytes: "Bytes", id: "Ids" };

/** What a token says in one of the MODES. */
export function tokenLabel(token, mode = "text") {
  if (mode === "id" && token.id != null) return String(token.id);
  if (mode === "bytes" && token.bytes) return token.bytes;
  if (mode === "spelling" && token.spelling) return visible(token.spelling);
  const [prefix, suffix] = (token.markers ?? []).map(
    (marker) => marker && h("span", { class: "tt-marker" }, marker),
  );
  return [prefix, visible(token.text), suffix];
}

/** A token's text with its markers, such as `##ing`. */
export function withMarkers(token) {
  return token.markers ? token.markers.join(token.text) : token.text;
}

/** The same as `tokenLabel`, as one string. */
export function tokenText(token, mode = "text") {
  if (mode === "id" && token.id != null) return String(token.id);
  if (mode === "bytes" && token.bytes) return token.bytes;
  return plain(mode === "spelling" ? token.spelling : withMarkers(token));
}

/**
 * Tie an element to the part of the text that `item` came from, for `hover.js`.
 * @template {Element} E
 * @param {E} element
 * @param {Place} item
 */
export function linked(element, item) {
  if (item.span) element.classList.add("tt-linked");
  return Object.assign(element, { item });
}

/** What `linked` tied to an element. */
export function itemOf(element) {
  return element?.item;
}

/** The class that gives a token its colour and outline. */
export function lookOf(token, hue) {
  if (token.kind) return `tt-${token.kind}`;
  return hue === null ? "" : `tt-hue-${hue % HUES}`;
}

/**
 * One token.
 * @param {Token} token
 * @param {ChipOptions} options
 */
export function chip(token, { mode = "text", hue = null, final = false } = {}) {
  const attributes = {
    class: `tt-chip ${lookOf(token, hue)} ${token.classes ?? ""}`,
    dir: directionIn(mode, token.text),
    tabindex: -1,
    "data-token-id": final && token.id,
  };
  return linked(h("span", attributes, tokenLabel(token, mode)), token);
}

/**
 * An element for each view. A character that is split over tokens shows once, above its bytes.
 * @param {Token[]} views
 * @param {ChipOptions} options
 */
export function chips(views, { hue = 0, ids = false, ...options } = {}) {
  function next(token) {
    const element = chip(token, { ...options, hue: hue === null || token.inserted ? null : hue++ });
    if (!ids) return element;
    return h("span", { class: "tt-numbered" }, element, h("span", { class: "tt-id" }, token.id));
  }
  return views.map((view) => {
    if (!view.tokens) return next(view);
    const character = h(
      "span",
      { class: "tt-character", dir: direction(view.text) },
      visible(view.text),
    );
    return h(
      "span",
      { class: view.broken ? "tt-cluster tt-broken" : "tt-cluster" },
      linked(character, view),
      h("span", { dir: directionIn(options.mode ?? "text", view.text) }, view.tokens.map(next)),
    );
  });
}

/** Lay elements out as their `texts` read: in lines, with Arabic or Hebrew from the right. */
export function inReadingOrder(elements, texts, mode = "text") {
  const slots = elements.map((element, index) => [
    element,
    Array.from({ length: breaksAfter(texts[index]) }, () => h("br")),
  ]);
  const stretches = mode === "text" ? rightToLeftStretches(texts) : [];
  for (const [first, end] of stretches.reverse()) {
    slots.splice(first, end - first, h("span", { dir: "rtl" }, slots.slice(first, end)));
  }
  return slots;
}

/** A wrapping row of chips that is one stop for the Tab key; the arrow keys move along it. */
export function chipRow(label, elements) {
  const row = h(
    "div",
    { class: "tt-chips", role: "group", "aria-label": label, onkeydown: press },
    elements,
  );
  row.querySelector(".tt-chip")?.setAttribute("tabindex", "0");
  return row;
}

function press(event) {
  const all = [...event.currentTarget.querySelectorAll(".tt-chip")];
  const at = all.indexOf(event.target);
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 };
  const target = all[moves[event.key]];
  if (event.key === "Enter" || event.key === " ") event.target.click();
  else if (target) target.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * The usual way to show some tokens.
 * @param {string} label
 * @param {Token[]} views
 * @param {ChipOptions} options
 */
export function tokenRow(label, views, options = {}) {
  return chipRow(label, laidOut(views, options));
}

/**
 * What a row holds. Ids under right-to-left text would read backwards, so there they get a line of
 * their own.
 * @param {Token[]} views
 * @param {ChipOptions} options
 */
export function laidOut(views, { ids = false, ...options }) {
  const mode = options.mode ?? "text";
  const texts = views.map((view) => view.text + (view.lineEnds ?? ""));
  const apart = ids && mode === "text" && rightToLeftStretches(texts).length > 0;
  const elements = chips(views, { ...options, ids: ids && !apart && mode !== "id" });
  return [inReadingOrder(elements, texts, mode), apart && idLine(views)];
}

function idLine(views) {
  const ids = views
    .flatMap((view) => view.tokens ?? view)
    .map((token) => [" ", linked(h("span", {}, token.id), token)]);
  return h(
    "span",
    { class: "tt-id-line" },
    "Arabic and Hebrew run from the right. The ids, in the model's order:",
    ids,
  );
}

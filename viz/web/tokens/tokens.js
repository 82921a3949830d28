// The token renderer. Its data comes from `viz/render/tokens.py`.

import { h } from "../lib/dom.js";
import { direction, plain, visible } from "../lib/text.js";
import { breaksAfter, directionIn, rightToLeftStretches } from "./reading-order.js";

/** @import { TokenView } from "../contract/render/tokens.js" */
/** @import { Child } from "../lib/dom.js" */

/**
 * A part of one of the user's texts.
 * @typedef {object} Place
 * @property {[number, number]} [span] in code points
 * @property {number} [sequence] 1 for the second text of a pair
 */
/**
 * What a page may add to a token.
 * @typedef {object} Decoration
 * @property {string} [classes] more classes for its element
 * @property {[string, Child][]} [facts] more rows for its card
 */
/**
 * A token, or a character that is split over the `tokens` under it. `lineEnds` are the newlines
 * after it that made no token, and `index` is its place among a trace's ids.
 * @typedef {TokenView & Decoration & { lineEnds?: string, index?: number }} Token
 */
/** @typedef {keyof typeof MODES} Mode */
/**
 * @typedef {object} ChipOptions
 * @property {Mode} [mode]
 * @property {number | null} [hue] the first colour; null for grey
 * @property {boolean} [final] the tokens are the result, and get `data-token-id`
 * @property {boolean} [ids] each token has its id under it
 */

const HUES = 6;

export const MODES = { text: "Text", spelling: "Spelling", bytes: "Bytes", id: "Ids" };

/** The mode that a link's `show` names. */
export function modeOf(/** @type {string | null | undefined} */ name) {
  return name && Object.hasOwn(MODES, name) ? /** @type {Mode} */ (name) : "text";
}

/**
 * What a token says in one of the MODES.
 * @param {Token} token
 * @param {Mode} mode
 * @returns {Child}
 */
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
export function withMarkers(/** @type {Token} */ token) {
  return token.markers ? token.markers.join(token.text) : token.text;
}

/**
 * The same as `tokenLabel`, as one string.
 * @param {Token} token
 * @param {Mode} mode
 */
export function tokenText(token, mode = "text") {
  if (mode === "id" && token.id != null) return String(token.id);
  if (mode === "bytes" && token.bytes) return token.bytes;
  return plain(mode === "spelling" && token.spelling ? token.spelling : withMarkers(token));
}

/**
 * Tie an element to the part of the text that `item` came from, for `hover.js`.
 * @template {Element} E
 * @template {Place} Item
 * @param {E} element
 * @param {Item} item
 */
export function linked(element, item) {
  if (item.span) element.classList.add("tt-linked");
  return Object.assign(element, { item });
}

/**
 * What `linked` tied to an element.
 * @param {(EventTarget & { item?: Partial<Token> }) | null | undefined} element
 */
export function itemOf(element) {
  return element?.item;
}

/**
 * The nearest element round an event's target that matches `selector`.
 * @param {Event} event
 * @param {string} selector
 */
export function targetOf(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * The class that gives a token its colour and outline.
 * @param {Token} token
 * @param {number | null} hue
 */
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
  function next(/** @type {Token} */ token) {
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

/**
 * Lay elements out as their `texts` read: in lines, with Arabic or Hebrew from the right.
 * @param {Child[]} elements
 * @param {string[]} texts
 * @param {Mode} mode
 */
export function inReadingOrder(elements, texts, mode = "text") {
  /** @type {Child[]} */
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

/**
 * A wrapping row of chips that is one stop for the Tab key; the arrow keys move along it.
 * @param {string} label
 * @param {Child} elements
 */
export function chipRow(label, elements) {
  const row = h("div", { class: "tt-chips", role: "group", "aria-label": label }, elements);
  row.addEventListener("keydown", (event) => press(row, event));
  row.querySelector(".tt-chip")?.setAttribute("tabindex", "0");
  return row;
}

function press(/** @type {HTMLElement} */ row, /** @type {KeyboardEvent} */ event) {
  const all = [...row.querySelectorAll("span")].filter((span) => span.matches(".tt-chip"));
  const at = all.findIndex((each) => each.matches(":focus"));
  /** @type {Record<string, number>} */
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 };
  const target = all[moves[event.key]];
  if (event.key === "Enter" || event.key === " ") all[at]?.click();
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

function idLine(/** @type {Token[]} */ views) {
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

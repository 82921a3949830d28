// The token renderer. Its data comes from `viz/render/tokens.py`.

import { h } from "../lib/dom.js";
import { direction, visible } from "../lib/text.js";

const HUES = 6;

export const MODES = { text: "Text", spelling: "Vocabulary", bytes: "Bytes", id: "Ids" };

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

/** Tie an element to the part of the text that `item` came from, for `hover.js`. */
export function linked(element, item) {
  element.item = item;
  if (item.span) element.classList.add("tt-linked");
  return element;
}

/** One token. `final` marks it as part of the result; with no `hue` it is grey. */
export function chip(token, { mode = "text", hue = null, final = false } = {}) {
  const look = token.kind ? `tt-${token.kind}` : hue === null ? "" : `tt-hue-${hue % HUES}`;
  const attributes = {
    class: `tt-chip ${look}`,
    dir: mode === "text" ? direction(token.text) : "ltr",
    tabindex: -1,
    "data-token-id": final && token.id,
  };
  return linked(h("span", attributes, tokenLabel(token, mode)), token);
}

/**
 * An element for each view. A character that is split over tokens shows once, above its bytes.
 * With `hue`, the tokens' colours count up from there.
 */
export function chips(views, { hue = 0, ...options } = {}) {
  const next = (token) =>
    chip(token, { ...options, hue: hue === null || token.inserted ? null : hue++ });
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
      h("span", { dir: "ltr" }, view.tokens.map(next)),
    );
  });
}

/** Put each stretch of Arabic or Hebrew in its reading order. `texts` has each element's text. */
export function inReadingOrder(elements, texts) {
  const ordered = [];
  let stretch = null;
  let undecided = []; // spaces and digits join a stretch only if more of it follows
  elements.forEach((element, index) => {
    const heading = direction(texts[index]);
    if (heading === "rtl") {
      if (!stretch) ordered.push((stretch = h("span", { dir: "rtl" })));
      stretch.append(...undecided, element);
    } else if (stretch && !heading && !texts[index].includes("\n")) {
      return undecided.push(element);
    } else {
      ordered.push(...undecided, element);
      stretch = null;
    }
    undecided = [];
  });
  return [...ordered, ...undecided];
}

/** A wrapping row of chips that is one stop for the Tab key; the arrow keys move along it. */
export function chipRow(label, elements) {
  const row = h("div", { class: "tt-chips", role: "group", "aria-label": label }, elements);
  row.querySelector(".tt-chip")?.setAttribute("tabindex", 0);
  row.addEventListener("keydown", (event) => {
    const all = [...row.querySelectorAll(".tt-chip")];
    const at = all.indexOf(event.target);
    const target =
      all[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key]];
    if (event.key === "Enter" || event.key === " ") event.target.click();
    else if (target) target.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  return row;
}

/** The usual way to show some tokens. `options` are those of `chips`. */
export function tokenRow(label, views, options = {}) {
  const texts = views.map((view) => view.text);
  return chipRow(label, inReadingOrder(chips(views, options), texts));
}

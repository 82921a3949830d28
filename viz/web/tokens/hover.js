// Pointing at or focusing anything lights all that came from the same characters.

import { h, setChildren } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { roleText } from "./roles.js";
import { itemOf, targetOf } from "./tokens.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Place, Token } from "./tokens.js" */

/** @type {Record<string, string>} */
const KINDS = {
  special: "special token",
  added: "added token",
  unknown: "stands for text that the vocabulary lacks",
  padding: "padding",
};

export function overlaps(/** @type {Place | undefined} */ a, /** @type {Place | undefined} */ b) {
  if (!a?.span || !b?.span) return false;
  return a.sequence === b.sequence && a.span[0] < b.span[1] && b.span[0] < a.span[1];
}

function facts(/** @type {Partial<Token>} */ token) {
  /** @type {[string, Child][]} */
  const rows = [
    ["Id", token.id],
    ["Spelled", token.spelling && quoted(token.spelling)],
    ["Bytes", token.bytes],
    [
      "Span",
      token.span ? `${token.span[0]}–${token.span[1]}` : token.inserted ? "none: inserted" : null,
    ],
    ["Text", token.sequence === 1 ? "second" : null],
    ["Kind", token.kind && KINDS[token.kind]],
    ["Role", token.roles?.map(roleText).join("; ")],
    ...(token.facts ?? []),
  ];
  return rows
    .filter(([, value]) => value != null)
    .map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
}

/**
 * Watch the elements under `root` that `linked` has marked, and show a card for a token.
 * `onLight` hears of each item that is lit, or null. Returns `light(item)`, to light one or several from outside.
 * @param {HTMLElement} root
 * @param {(item: Required<Place> | null) => void} onLight
 */
export function linkHover(root, onLight = () => {}) {
  const card = h("dl", { class: "tt-facts", hidden: true });
  root.append(h("div", { role: "status" }, card));
  /** @type {Element[]} */
  let lit = [];

  function light(/** @type {Place | Place[] | null | undefined} */ item) {
    for (const element of lit) element.classList.remove("tt-lit");
    const places = [item]
      .flat()
      .flatMap((each) => (each?.span ? { span: each.span, sequence: each.sequence ?? 0 } : []));
    const candidates = places.length ? [...root.querySelectorAll(".tt-linked")] : [];
    lit = candidates.filter((element) => places.some((place) => overlaps(itemOf(element), place)));
    for (const element of lit) element.classList.add("tt-lit");
    card.hidden = true;
    onLight(places[0] ?? null);
  }

  function showCard(/** @type {Element} */ element, /** @type {Partial<Token>} */ token) {
    setChildren(card, facts(token));
    card.hidden = false;
    card.style.left = "0"; // so that it is measured with the whole width to use
    const box = element.getBoundingClientRect();
    const above = box.top - card.offsetHeight - 5;
    card.style.left = `${Math.max(4, Math.min(box.left, innerWidth - card.offsetWidth - 12))}px`;
    card.style.top = `${above > 60 ? above : box.bottom + 5}px`;
  }

  function point(/** @type {Event} */ event) {
    const element = targetOf(event, ".tt-linked, .tt-chip, .tt-token");
    const item = itemOf(element);
    light(item);
    if (element && item?.id != null) showCard(element, item);
  }

  root.addEventListener("pointerover", point);
  root.addEventListener("focusin", point);
  root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && light(null));
  root.addEventListener("focusout", () => light(null));
  root.addEventListener("keydown", (event) => event.key === "Escape" && light(null));
  return light;
}

// The roles that a model gives its tokens, such as BOS and EOS.

import { h } from "../../lib/dom.js";
import { chip } from "../../tokens/tokens.js";

const MEANINGS = {
  bos: "begins a sequence",
  eos: "ends a sequence",
  unk: "stands for text that is not in the vocabulary",
  pad: "fills a batch's shorter sequences",
  sep: "separates two texts",
  cls: "opens the input, and stands for all of it",
  mask: "hides a token for the model to guess",
};

/** Such as "EOS: ends a sequence". A model may name roles of its own, which have no meaning here. */
export function roleText(role) {
  const name = role.toUpperCase();
  return Object.hasOwn(MEANINGS, role) ? `${name}: ${MEANINGS[role]}` : name;
}

export function roleBadges(token) {
  return (token.roles ?? []).map((role) =>
    h("span", { class: "tt-role", title: roleText(role) }, role.toUpperCase()),
  );
}

/** A button for each token that has a role. `select(id)` shows its card. */
export function roleRow(tokens, select) {
  const holder = (token) =>
    h(
      "button",
      { type: "button", onclick: () => select(token.id) },
      roleBadges(token),
      " ",
      chip(token),
    );
  const attributes = { class: "tt-bar tt-push tt-roles", role: "group", "aria-label": "Roles" };
  return tokens.length > 0 && h("div", attributes, tokens.map(holder));
}

// The roles that a model gives its tokens, such as BOS and EOS.

import { h } from "../../lib/dom.js";
import { roleText } from "../../tokens/roles.js";
import { chip } from "../../tokens/tokens.js";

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

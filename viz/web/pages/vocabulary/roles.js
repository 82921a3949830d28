// The roles that a model gives its tokens, such as BOS and EOS.

import { h } from "../../lib/dom.js";
import { roleText } from "../../tokens/roles.js";
import { chip } from "../../tokens/tokens.js";

/** @import { TokenView } from "../../contract/render/tokens.js" */
/** @typedef {(token: { id?: number | null }) => void} Select shows a token's card */

export function roleBadges(/** @type {TokenView} */ token) {
  return (token.roles ?? []).map((role) =>
    h("span", { class: "tt-role", title: roleText(role) }, role.toUpperCase()),
  );
}

/**
 * A button for each token that has a role.
 * @param {TokenView[]} tokens
 * @param {Select} select
 */
export function roleRow(tokens, select) {
  const holder = (/** @type {TokenView} */ token) =>
    h(
      "button",
      { type: "button", onclick: () => select(token) },
      roleBadges(token),
      " ",
      chip(token),
    );
  const attributes = { class: "tt-bar tt-push tt-roles", role: "group", "aria-label": "Roles" };
  return tokens.length > 0 && h("div", attributes, tokens.map(holder));
}

// An extension's new tokens, and the embedding rows that they need.
// Data: `viz/render/train/results.py`.

/** @import { NewTokenRow, NewTokens } from "../../contract/render/train/results.js" */

import { count, h, number } from "../../lib/dom.js";
import { tokenChip } from "./chips.js";

function newTokenRow(/** @type {NewTokenRow} */ { token, pieces, piecesLeftOut }) {
  const numbered = pieces.map((piece) =>
    h("span", { class: "tt-numbered" }, tokenChip(piece), h("span", { class: "tt-id" }, piece.id)),
  );
  return h(
    "tr",
    {},
    h("td", {}, token.id),
    h("td", {}, tokenChip(token)),
    h("td", {}, numbered, piecesLeftOut > 0 && ` and ${number(piecesLeftOut)} more`),
  );
}

export function newTokensView(/** @type {NewTokens} */ { base, oldRows, rows, listed }) {
  const added = rows - oldRows;
  const headings = ["Id", "New token", "Its old pieces"].map((text) => h("th", {}, text));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, listed.map(newTokenRow)),
  );
  const rest = `These are the first ${number(listed.length)}. The saved folder lists them all, in new_tokens.json.`;
  return h(
    "div",
    { class: "tt-train-new tt-stack" },
    h(
      "p",
      {},
      h("strong", {}, `The embedding table needs ${number(rows)} rows: `),
      `${number(oldRows)} for ${base}, whose ids all stay, and ${count(added, "new token")}. `,
      "A new row is often started from the mean of its old pieces' rows.",
    ),
    h("div", { role: "group", "aria-label": "New tokens", tabindex: 0 }, table),
    listed.length < added && h("p", { class: "tt-muted tt-small" }, rest),
  );
}

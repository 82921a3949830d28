// The curve of tokens against size, and an extension's new tokens.
// Data: `viz/render/train/results.py`.

import { createChart } from "../../lib/chart.js";
import { count, h, number, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { tokenChip } from "./chips.js";

const HOW =
  "This trains again without every tenth line, and counts those lines' tokens. Word counts and one-line texts are measured on the test sentence. Choose a size where the curve flattens.";

/** @param {import("../../shell/main.js").Page} page */
export function createSizes(page) {
  const chart = createChart({ label: "Tokens against vocabulary size", fileName: "sizes.svg" });
  const findings = h("div", { class: "tt-train-findings" });
  const keep = createEditor({
    label: "Another text, such as one that should stay as it is",
    onInput: (text) => page.set({ keep: text }),
  });
  const how = h("p", { class: "tt-muted tt-small" }, HOW);
  const heading = h("h2", { class: "tt-heading" }, "The other text");
  const side = h("div", { class: "tt-stack" }, findings, how, heading, keep.element);
  const figure = h("div", {}, chart.element, chart.save);
  return {
    element: h("div", { class: "tt-train-sizes" }, figure, side),
    show({ sizes, settings }, settled) {
      keep.sync(settings.keep, settled);
      chart.save.disabled = !sizes;
      for (const part of [figure, findings]) part.classList.toggle("tt-outdated", !sizes);
      if (!sizes) return;
      chart.draw(sizes.figure);
      setChildren(
        findings,
        sizes.findings.map((finding) => h("p", {}, finding)),
      );
    },
    dispose: chart.dispose,
  };
}

function newTokenRow([token, pieces, piecesLeftOut]) {
  const numbered = (piece) =>
    h("span", { class: "tt-numbered" }, tokenChip(piece), h("span", { class: "tt-id" }, piece.id));
  return h(
    "tr",
    {},
    h("td", {}, token.id),
    h("td", {}, tokenChip(token)),
    h("td", {}, pieces.map(numbered), piecesLeftOut > 0 && ` and ${number(piecesLeftOut)} more`),
  );
}

export function createNewTokens() {
  const element = h("div", { class: "tt-train-new tt-stack" });
  let shown = null;
  return {
    element,
    show({ newTokens }) {
      if (!newTokens || newTokens === shown) return;
      shown = newTokens;
      const { base, oldRows, rows, listed } = newTokens;
      const added = count(rows - oldRows, "new token");
      const headings = ["Id", "New token", "Its old pieces"].map((text) => h("th", {}, text));
      const table = h(
        "table",
        {},
        h("thead", {}, h("tr", {}, headings)),
        h("tbody", {}, listed.map(newTokenRow)),
      );
      const some =
        listed.length < rows - oldRows ? `These are the first ${number(listed.length)}. ` : "";
      setChildren(
        element,
        h(
          "p",
          {},
          h("strong", {}, `The embedding table needs ${number(rows)} rows: `),
          `${number(oldRows)} for ${base}, whose ids all stay, and ${added}. `,
          "A new row is often started from the mean of its old pieces' rows.",
        ),
        h("div", { role: "group", "aria-label": "New tokens", tabindex: 0 }, table),
        h(
          "p",
          { class: "tt-muted tt-small" },
          `${some}The zip lists them all, in new_tokens.json.`,
        ),
      );
    },
  };
}

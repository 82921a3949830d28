// Rows of tokens as a picture, for slides.

import { h, svg } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { breaksAfter, rightToLeftStretches } from "./reading-order.js";
import { FIGURE_FONT, saveSvg, textWidth } from "./svg.js";
import { lookOf, tokenText } from "./tokens.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Mode, Token } from "./tokens.js" */
/** @typedef {ReturnType<typeof measure>[number]} Block */

const [SIZE, SMALL, CHIP, NOTE, GAP, MARGIN, LINE_WIDTH] = [18, 12, 30, 18, 4, 10, 960];

/**
 * What each view says, and how wide it is. A split character is one block of several chips.
 * @param {Token[]} views
 * @param {Mode} mode
 * @param {boolean} ids
 */
function measure(views, mode, ids) {
  let hue = 0;
  return views.map((view) => {
    const chips = (view.tokens ?? [view]).map((token) => {
      const label = tokenText(token, mode);
      const id = ids && token.id != null ? String(token.id) : "";
      const width = Math.max(textWidth(label, SIZE) + 12, textWidth(id, SMALL) + 4);
      return { label, id, width, look: lookOf(token, token.inserted ? null : hue++) };
    });
    const width = chips.reduce((sum, chip) => sum + chip.width + GAP, 0);
    const text = view.text + (view.lineEnds ?? "");
    return { text, caption: view.tokens && plain(view.text), chips, width };
  });
}

function wrap(/** @type {Block[]} */ blocks) {
  /** @type {Block[][]} */
  const lines = [[]];
  let used = 0;
  for (const block of blocks) {
    if (used && used + block.width > LINE_WIDTH) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1)?.push(block);
    used = breaksAfter(block.text) ? Infinity : used + block.width;
  }
  return lines;
}

function turnRightToLeft(/** @type {Block[]} */ line) {
  for (const [first, end] of rightToLeftStretches(line.map((block) => block.text))) {
    const turned = line.slice(first, end).reverse();
    for (const block of turned) block.chips.reverse();
    line.splice(first, end - first, ...turned);
  }
}

/**
 * @param {Block} block
 * @param {number} left
 * @param {number} top
 */
function drawBlock({ caption, chips, width }, left, top) {
  /** @type {Child[]} */
  const shapes = [];
  if (caption) {
    shapes.push(
      svg("text", { x: left + (width - GAP) / 2, y: top - CHIP / 2 - 2 }, caption),
      svg("path", { d: `M${left} ${top - 4}h${width - GAP}` }),
    );
  }
  for (const { label, id, width, look } of chips) {
    const x = left + width / 2;
    shapes.push(
      svg("rect", { class: look, x: left, y: top, width, height: CHIP, rx: 6 }),
      svg("text", { x, y: top + CHIP / 2 }, label),
      id && svg("text", { class: "tt-under", x, y: top + CHIP + NOTE / 2, "font-size": SMALL }, id),
    );
    left += width + GAP;
  }
  return shapes;
}

/**
 * Ids under right-to-left text would read backwards, so there they get a row of their own.
 * @param {{label?: string, tokens: Token[]}} row
 * @param {Mode} mode
 * @param {boolean} ids
 * @returns {{label?: string, tokens: Token[], mode: Mode, numbered: boolean}[]}
 */
function withIds(row, mode, ids) {
  const texts = row.tokens.map((token) => token.text);
  const apart = ids && mode === "text" && rightToLeftStretches(texts).length > 0;
  const first = { ...row, mode, numbered: ids && !apart && mode !== "id" };
  if (!apart) return [first];
  const tokens = row.tokens.flatMap((view) => view.tokens ?? view);
  return [first, { label: "The ids, in the model's order", tokens, mode: "id", numbered: false }];
}

/**
 * Download rows of tokens as SVG. `note` is a line to write under them.
 * @param {string} name
 * @param {{label?: string, tokens: Token[]}[]} rows
 * @param {{mode?: Mode, ids?: boolean, note?: string | null}} options
 */
export function saveTokenRows(name, rows, { mode: wanted = "text", ids = false, note } = {}) {
  /** @type {Child[]} */
  const shapes = [];
  let [y, right] = [MARGIN, 0];
  for (const { label, tokens, mode, numbered } of rows.flatMap((row) =>
    withIds(row, wanted, ids),
  )) {
    if (label) {
      const text = label.split(" ").map(plain).join(" ");
      shapes.push(
        svg("text", { class: "tt-title", x: MARGIN, y: y + NOTE / 2, "font-size": 14 }, text),
      );
      right = Math.max(right, MARGIN + textWidth(text, 14));
      y += NOTE + GAP;
    }
    for (const line of wrap(measure(tokens, mode, numbered))) {
      if (mode === "text") turnRightToLeft(line);
      if (line.some((block) => block.caption)) y += CHIP;
      let x = MARGIN;
      for (const block of line) {
        shapes.push(drawBlock(block, x, y));
        x += block.width;
      }
      right = Math.max(right, x);
      y += CHIP + GAP + (numbered ? NOTE : 0);
    }
    y += MARGIN;
  }
  const [width, height] = [Math.ceil(right + MARGIN), y];
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height };
  const type = { "font-family": FIGURE_FONT, "font-size": SIZE };
  const figure = svg("svg", { class: "tt-token-picture", ...frame, ...type }, shapes);

  // The stylesheet gives its colours only while it is on the page.
  const holder = h("div", { class: "tt", hidden: true }, figure);
  document.body.append(holder);
  saveSvg(name, figure, note);
  holder.remove();
}

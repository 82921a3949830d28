// The candidates at a step: as bars, as buttons to pick from, or as a picture.

/** @import { TrainToken } from "../../contract/render/train/tokens.js" */

import { button, h, setChildren, svg } from "../../lib/dom.js";
import { FIGURE_FONT, saveSvg, textWidth } from "../../tokens/svg.js";
import { tokenText } from "../../tokens/tokens.js";
import { chipLine } from "./chips.js";

/**
 * @typedef {object} Row
 * @property {TrainToken[]} tokens a pair, or one piece
 * @property {number} share of the longest bar
 * @property {string} value
 * @property {string} [working] how the value comes about
 * @property {string} [remark] stands before the value
 * @property {keyof typeof LOOKS} [tag]
 * @property {boolean} [afterGap] some candidates before this one are left out
 */
/** @typedef {{tokens: TrainToken[], hint?: string, pick: () => void}} Choice */

const LOOKS = {
  next: "tt-winner",
  goes: "tt-winner",
  expected: "tt-winner",
  tied: "tt-tied",
  yours: "tt-yours",
};
const [TYPE_SIZE, ROW_HEIGHT, BAR_LENGTH, GAP] = [16, 30, 240, 12];

function nameOf(/** @type {Row | Choice} */ { tokens }) {
  return tokens.map((token) => tokenText(token)).join(" + ");
}

const lookOf = (/** @type {Row} */ { tag }) => (tag ? LOOKS[tag] : "");
const beforeValue = (/** @type {Row} */ { working, remark }) => (working ? `${working} =` : remark);

function barRow(/** @type {Row} */ row) {
  const { tokens, share, value, tag, afterGap } = row;
  return h(
    "div",
    { class: `tt-bar-row ${lookOf(row)} ${afterGap ? "tt-after-gap" : ""}` },
    chipLine(tokens),
    h("span", { class: "tt-bar-track" }, h("span", { style: `width: ${100 * share}%` })),
    h("span", { class: "tt-bar-working" }, beforeValue(row)),
    h("span", { class: "tt-bar-value" }, value),
    h("span", { class: "tt-bar-tag" }, tag),
  );
}

/**
 * @param {string} title
 * @param {Row[]} rows
 */
function picture(title, rows) {
  const widest = (/** @type {string[]} */ texts) =>
    Math.max(0, ...texts.map((text) => textWidth(text, TYPE_SIZE)));
  const values = rows.map((row) =>
    [beforeValue(row), row.value, row.tag].filter(Boolean).join(" "),
  );
  const left = widest(rows.map(nameOf)) + 2 * GAP;
  const width = Math.max(left + BAR_LENGTH + widest(values), widest([title])) + 2 * GAP;
  const height = ROW_HEIGHT * (rows.length + 1) + GAP;
  const shapes = rows.map((row, index) => {
    const y = ROW_HEIGHT * (index + 1.7);
    const length = Math.max(2, BAR_LENGTH * row.share);
    return [
      svg("text", { x: GAP, y }, nameOf(row)),
      svg("rect", { class: lookOf(row), x: left, y: y - 15, width: length, height: 20, rx: 3 }),
      svg("text", { x: left + length + GAP, y }, values[index]),
    ];
  });
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height };
  const type = { "font-family": FIGURE_FONT, "font-size": TYPE_SIZE };
  const heading = svg("text", { x: GAP, y: ROW_HEIGHT * 0.7, "font-weight": 700 }, title);
  return svg("svg", { class: "tt-bar-picture", ...frame, ...type }, heading, shapes);
}

export function createBars() {
  const element = h("div", { class: "tt-bars" });
  /** @type {Row[] | null} null while the student is asked */
  let shown = null;
  return {
    element,
    /** @param {Row[]} rows @param {string} none what to say if there are no rows */
    draw(rows, none) {
      shown = rows;
      setChildren(element, rows.length ? rows.map(barRow) : h("p", { class: "tt-muted" }, none));
    },
    /** Offer choices, in an order that gives nothing away. */
    ask(/** @type {Choice[]} */ choices) {
      shown = null;
      const buttons = choices
        .toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)))
        .map(({ tokens, hint, pick }) =>
          button([chipLine(tokens, " + "), hint && h("small", {}, hint)], pick),
        );
      setChildren(element, h("div", { class: "tt-picks" }, buttons));
    },
    get canSave() {
      return Boolean(shown?.length);
    },
    save(/** @type {string} */ title) {
      const figure = picture(title, shown ?? []);
      element.append(figure); // for the stylesheet's colours
      saveSvg("candidates.svg", figure);
      figure.remove();
    },
  };
}

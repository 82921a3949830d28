// The merge tree of a "merges" script, as SVG. The leaves are at the top, and it grows down.

/** @import { MergesScript } from "../contract/render/merge_script.js" */
/** @import { TokenView } from "../contract/render/tokens.js" */
/** @import { Mode } from "../tokens/tokens.js" */

import { svg } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { directionIn } from "../tokens/reading-order.js";
import { FIGURE_FONT, textWidth } from "../tokens/svg.js";
import { tokenText } from "../tokens/tokens.js";
import { priorityText } from "./wording.js";

/**
 * @typedef {object} Branch
 * @property {TokenView} token
 * @property {number} first its first leaf
 * @property {number} size in leaves
 * @property {number} height
 * @property {number} born the event that makes it; -1 for a leaf
 * @property {number} merged the event that merges it into another
 * @property {{left: Branch, right: Branch, rank: number}} [parts]
 */
/** @typedef {{x: number, y: number}} Point */

const [FONT_SIZE, BOX, LEVEL, GAP, MARGIN, CAPTION] = [17, 27, 47, 6, 6, 30];
/** A longer word shows the trees round the step, until all of it is asked for. */
export const MOST_LEAVES = 40;

/** One tree for each final token. */
function grow(/** @type {MergesScript} */ script) {
  /** @type {Branch[]} */
  const branches = script.nodes.map((token, index) => ({
    token,
    first: index,
    size: 1,
    height: 0,
    born: -1,
    merged: Infinity,
  }));
  for (const [born, event] of script.events.entries()) {
    if (event.kind !== "merge") continue;
    const [left, right] = event.from.map((index) => branches[index]);
    const branch = branches[event.to[0]];
    branch.parts = { left, right, rank: event.rank };
    branch.born = born;
    branch.first = left.first;
    branch.size = left.size + right.size;
    branch.height = Math.max(left.height, right.height) + 1;
    left.merged = born;
    right.merged = born;
  }
  const roots = branches.filter(
    (branch, index) => branch.merged === Infinity && (branch.parts || index < script.leaves),
  );
  return roots.sort((a, b) => a.first - b.first);
}

/**
 * The trees round leaf `focus` that have at most `room` leaves together.
 * @param {Branch[]} roots
 * @param {number} focus
 * @param {number} room
 */
function near(roots, focus, room) {
  /** @type {Branch[]} */
  let group = [];
  let size = 0;
  for (const root of roots) {
    if (group.length && size + root.size > room) {
      if (root.first > focus) break;
      [group, size] = [[], 0];
    }
    group.push(root);
    size += root.size;
  }
  return group;
}

/** The attributes that make a node a button. */
function pickable(/** @type {string} */ label, /** @type {() => void} */ pick) {
  function press(/** @type {KeyboardEvent} */ event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick();
  }
  return { role: "button", tabindex: 0, "aria-label": label, onclick: pick, onkeydown: press };
}

/**
 * @param {MergesScript} script
 * @param {object} options
 * @param {number} [options.step] how many events have happened
 * @param {boolean} [options.hint] sketch the next merge in
 * @param {number} [options.focus] a long word shows only the part round this leaf
 * @param {boolean} [options.whole] show all of a long word
 * @param {Mode} [options.mode]
 * @param {(token: TokenView) => void} [options.onPick] for a click on a node
 */
export function mergeTree(
  script,
  { step = Infinity, focus = 0, mode = "text", hint = false, whole = false, onPick } = {},
) {
  const roots = near(grow(script), focus, whole ? Infinity : MOST_LEAVES);
  const from = roots[0]?.first ?? 0;
  const to = from + roots.reduce((sum, root) => sum + root.size, 0);
  const captions = script.splitCharacters.filter(
    ({ first, size }) => from <= first && first + size <= to,
  );
  const top = MARGIN + (captions.length ? CAPTION : 0);
  /** @type {SVGElement[][]} */
  const [lines, boxes] = [[], []];
  /** @type {{start: number, end: number}[]} */
  const leaves = [];
  // A word in Arabic or Hebrew is laid out towards negative x, so that it reads from the right.
  const side = directionIn(mode, script.text) === "rtl" ? -1 : 1;
  let cursor = MARGIN;

  /** @returns {Point} */
  function place(/** @type {Branch} */ branch) {
    const label = tokenText(branch.token, mode);
    const width = Math.max(BOX, textWidth(label, FONT_SIZE) + 12);
    const y = top + branch.height * LEVEL;
    let x;
    if (branch.parts) {
      const edge = cursor;
      const [left, right] = [place(branch.parts.left), place(branch.parts.right)];
      x = Math.max((side * (left.x + right.x)) / 2, edge + width / 2);
      cursor = Math.max(cursor, x + width / 2 + GAP);
      if (branch.born < step || (hint && branch.born === step))
        join({ x: side * x, y }, left, right, branch.parts.rank, branch.born === step);
    } else {
      x = cursor + width / 2;
      leaves[branch.first] = { start: side * cursor, end: side * (cursor + width) };
      cursor += width + GAP;
    }
    x *= side;
    if (branch.born < step) boxes.push(node(branch, label, { x, y }, width));
    return { x, y };
  }

  /**
   * @param {Branch} branch
   * @param {string} label
   * @param {Point} at
   * @param {number} width
   */
  function node({ token, merged, parts, born }, label, { x, y }, width) {
    const element = svg(
      "g",
      { class: "tt-node", ...(onPick && token.id != null && pickable(label, () => onPick(token))) },
      svg("rect", { x: x - width / 2, y, width, height: BOX, rx: 6 }),
      svg("text", { x, y: y + BOX / 2 }, label),
    );
    if (merged >= step) element.classList.add("tt-current");
    if (parts && born === step - 1) element.classList.add("tt-fresh");
    return element;
  }

  /**
   * @param {Point} at
   * @param {Point} left
   * @param {Point} right
   * @param {number} rank
   * @param {boolean} isNext
   */
  function join({ x, y }, left, right, rank, isNext) {
    const bar = y - (LEVEL - BOX) / 2;
    const label = priorityText(script, rank);
    const pill = 8 + 6.6 * label.length;
    lines.push(
      svg(
        "g",
        { class: isNext ? "tt-join tt-next tt-action" : "tt-join" },
        svg("path", {
          d: `M${left.x} ${left.y + BOX}V${bar}H${right.x}V${right.y + BOX}M${x} ${bar}V${y}`,
        }),
        svg("rect", { x: x - pill / 2, y: bar - 7, width: pill, height: 14, rx: 7 }),
        svg("text", { x, y: bar }, label),
      ),
    );
  }

  roots.forEach(place);
  for (const { first, size, text } of captions) {
    const [left, right] = [leaves[first].start, leaves[first + size - 1].end];
    lines.push(
      svg("path", { d: `M${left} ${top - 3}v-4H${right}v4` }),
      svg("text", { x: (left + right) / 2, y: top - 20 }, plain(text)),
    );
  }
  const width = Math.ceil(cursor + MARGIN);
  const height = top + Math.max(0, ...roots.map((root) => root.height)) * LEVEL + BOX + MARGIN;
  const attributes = {
    class: "tt-tree",
    role: onPick ? "group" : "img",
    "aria-label": `Merge tree of ${plain(script.text)}`,
    viewBox: `${Math.min(0, side * width)} 0 ${width} ${height}`,
    width,
    height,
    "font-family": FIGURE_FONT,
    "font-size": FONT_SIZE,
  };
  return svg("svg", attributes, lines, boxes);
}

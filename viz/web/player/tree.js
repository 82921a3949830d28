// The merge tree of a "symbols" script, as SVG. The leaves are at the top, and it grows down.

import { svg } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { directionIn } from "../tokens/reading-order.js";
import { FIGURE_FONT, textWidth } from "../tokens/svg.js";
import { tokenText } from "../tokens/tokens.js";
import { priorityText } from "./wording.js";

const [FONT_SIZE, BOX, LEVEL, GAP, MARGIN, CAPTION] = [17, 27, 47, 6, 6, 30];
const MOST_LEAVES = 40;

/** One tree for each final token. A branch is made by event `born`; a leaf has `born` -1. */
function grow(script) {
  const branches = script.nodes.map((token, index) => ({
    token,
    first: index,
    size: 1,
    height: 0,
    born: -1,
  }));
  for (const [born, { kind, from, to, rank }] of script.events.entries()) {
    if (kind !== "merge") continue;
    const [left, right] = from.map((index) => branches[index]);
    const branch = Object.assign(branches[to[0]], { left, right, rank, born, first: left.first });
    branch.size = left.size + right.size;
    branch.height = Math.max(left.height, right.height) + 1;
    left.parent = branch;
    right.parent = branch;
  }
  const roots = branches.filter(
    (branch, index) => !branch.parent && (branch.left || index < script.leaves),
  );
  return roots.sort((a, b) => a.first - b.first);
}

/** The trees round leaf `focus` that fit on screen together. */
function near(roots, focus, room) {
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
function pickable(label, pick) {
  function press(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick();
  }
  return { role: "button", tabindex: 0, "aria-label": label, onclick: pick, onkeydown: press };
}

const forests = new WeakMap();

/**
 * @param {any} script
 * @param {object} options
 * @param {number} [options.step] how many events have happened
 * @param {boolean} [options.hint] sketch the next merge in
 * @param {number} [options.focus] a long word shows only the part round this leaf
 * @param {boolean} [options.whole] show all of a long word
 * @param {string} [options.mode]
 * @param {(token: import("../tokens/tokens.js").Token) => void} [options.onPick] for a click on a node
 */
export function mergeTree(
  script,
  { step = Infinity, focus = 0, mode = "text", hint = false, whole = false, onPick } = {},
) {
  if (!forests.has(script)) forests.set(script, grow(script));
  const roots = near(forests.get(script), focus, whole ? Infinity : MOST_LEAVES);
  const [from, to] = [roots[0]?.first, roots.at(-1)?.first + roots.at(-1)?.size];
  const captions = script.captions.filter(([first, size]) => from <= first && first + size <= to);
  const top = MARGIN + (captions.length ? CAPTION : 0);
  const [lines, boxes, leaves] = [[], [], new Map()];
  // A word in Arabic or Hebrew is laid out towards negative x, so that it reads from the right.
  const side = directionIn(mode, script.text) === "rtl" ? -1 : 1;
  let cursor = MARGIN;

  function place(branch) {
    const label = tokenText(branch.token, mode);
    const width = Math.max(BOX, textWidth(label, FONT_SIZE) + 12);
    const y = top + branch.height * LEVEL;
    let x;
    if (branch.left) {
      const edge = cursor;
      const [left, right] = [place(branch.left), place(branch.right)];
      x = Math.max((side * (left.x + right.x)) / 2, edge + width / 2);
      cursor = Math.max(cursor, x + width / 2 + GAP);
      if (branch.born < step || (hint && branch.born === step))
        join(branch, side * x, y, left, right);
    } else {
      x = cursor + width / 2;
      leaves.set(branch.first, [side * cursor, side * (cursor + width)]);
      cursor += width + GAP;
    }
    x *= side;
    if (branch.born < step) boxes.push(node(branch, label, x, y, width));
    return { x, y };
  }

  function node({ token, parent, left, born }, label, x, y, width) {
    const element = svg(
      "g",
      { class: "tt-node", ...(onPick && token.id != null && pickable(label, () => onPick(token))) },
      svg("rect", { x: x - width / 2, y, width, height: BOX, rx: 6 }),
      svg("text", { x, y: y + BOX / 2 }, label),
    );
    if (!parent || parent.born >= step) element.classList.add("tt-current");
    if (left && born === step - 1) element.classList.add("tt-fresh");
    return element;
  }

  function join(branch, x, y, left, right) {
    const bar = y - (LEVEL - BOX) / 2;
    const label = priorityText(script, branch.rank);
    const pill = 8 + 6.6 * label.length;
    lines.push(
      svg(
        "g",
        { class: branch.born === step ? "tt-join tt-next" : "tt-join" },
        svg("path", {
          d: `M${left.x} ${left.y + BOX}V${bar}H${right.x}V${right.y + BOX}M${x} ${bar}V${y}`,
        }),
        svg("rect", { x: x - pill / 2, y: bar - 7, width: pill, height: 14, rx: 7 }),
        svg("text", { x, y: bar }, label),
      ),
    );
  }

  roots.forEach(place);
  for (const [first, size, text] of captions) {
    const [left, right] = [leaves.get(first)[0], leaves.get(first + size - 1)[1]];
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
    // Any smaller could not be read, so the tree's frame must scroll instead.
    style: whole && `min-width: ${Math.round(0.4 * width)}px`,
  };
  return svg("svg", attributes, lines, boxes);
}

// The merge tree of a "symbols" script, as SVG that also stands alone in a file.

import { svg } from "../lib/dom.js";
import { direction, plain } from "../lib/text.js";

const FONT = '"Source Code Pro", ui-monospace, Menlo, Consolas, monospace';
const [FONT_SIZE, BOX, LEVEL, GAP, MARGIN, CAPTION] = [17, 27, 47, 6, 6, 30];
const MOST_LEAVES = 40;
// Attributes, for a saved file. On the page, the stylesheet overrides them to follow the theme.
const PAPER = {
  ink: "#1b2130",
  line: "#7b849a",
  box: "#f2f0ea",
  current: "#d7e6ff",
  accent: "#4338ca",
};

let ruler;

function widthOf(label) {
  ruler ??= document.createElement("canvas").getContext("2d");
  ruler.font = `${FONT_SIZE}px ${FONT}`;
  return Math.max(BOX, ruler.measureText(label).width + 12);
}

export function symbolText(token, mode = "text") {
  if (mode === "id" && token.id != null) return String(token.id);
  if (mode === "bytes") return token.bytes;
  if (mode === "spelling") return plain(token.spelling);
  const [prefix, suffix] = token.markers ?? ["", ""];
  return plain(prefix + token.text + suffix);
}

/** One tree for each final token. A branch is made by event `born`; a leaf has `born` -1. */
function grow(script) {
  const branches = script.nodes.map((token, index) => ({
    token,
    first: index,
    size: 1,
    height: 0,
    born: -1,
  }));
  script.events.forEach(({ kind, from, to, rank }, born) => {
    if (kind !== "merge") return;
    const [left, right] = from.map((index) => branches[index]);
    const branch = Object.assign(branches[to[0]], { left, right, rank, born, first: left.first });
    branch.size = left.size + right.size;
    branch.height = Math.max(left.height, right.height) + 1;
    left.parent = right.parent = branch;
  });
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

const forests = new WeakMap();

/**
 * The tree after `step` events, with the next merge sketched in if `hint` is set.
 * A long word shows only the part round leaf `focus`, unless `whole` is set.
 */
export function mergeTree(
  script,
  { step = Infinity, focus = 0, mode = "text", hint = false, whole = false } = {},
) {
  if (!forests.has(script)) forests.set(script, grow(script));
  const roots = near(forests.get(script), focus, whole ? Infinity : MOST_LEAVES);
  const [from, to] = [roots[0]?.first, roots.at(-1)?.first + roots.at(-1)?.size];
  const captions = script.captions.filter(([first, size]) => from <= first && first + size <= to);
  const top = MARGIN + (captions.length ? CAPTION : 0); // the leaves are here, and it grows down
  const [lines, boxes, leaves] = [[], [], new Map()];
  const words = (x, y, text, more) =>
    svg(
      "text",
      { x, y, "text-anchor": "middle", "dominant-baseline": "central", fill: PAPER.ink, ...more },
      text,
    );
  // A word in Arabic or Hebrew is laid out towards negative x, so that it reads from the right.
  const side = direction(script.text) === "rtl" ? -1 : 1;
  let cursor = MARGIN;

  function place(branch) {
    const label = symbolText(branch.token, mode);
    const width = widthOf(label);
    const y = top + branch.height * LEVEL;
    let x;
    if (branch.left) {
      const edge = cursor;
      const children = [place(branch.left), place(branch.right)];
      x = Math.max((side * (children[0].x + children[1].x)) / 2, edge + width / 2);
      cursor = Math.max(cursor, x + width / 2 + GAP);
      if (branch.born < step || (hint && branch.born === step)) join(branch, side * x, y, children);
    } else {
      x = cursor + width / 2;
      leaves.set(branch.first, [side * cursor, side * (cursor + width)]);
      cursor += width + GAP;
    }
    x *= side;
    if (branch.born < step) {
      const current = !branch.parent || branch.parent.born >= step;
      const look = `${current ? "tt-current" : ""} ${branch.left && branch.born === step - 1 ? "tt-fresh" : ""}`;
      const fill = current ? PAPER.current : PAPER.box;
      const box = svg("rect", {
        x: x - width / 2,
        y,
        width,
        height: BOX,
        rx: 6,
        fill,
        stroke: PAPER.line,
      });
      boxes.push(svg("g", { class: `tt-node ${look}` }, box, words(x, y + BOX / 2, label)));
    }
    return { x, y };
  }

  function join(branch, x, y, [left, right]) {
    const bar = y - (LEVEL - BOX) / 2;
    const next = branch.born === step;
    const pill = 8 + 6.6 * String(branch.rank).length;
    const d = `M${left.x} ${left.y + BOX}V${bar}H${right.x}V${right.y + BOX}M${x} ${bar}V${y}`;
    const stroke = {
      stroke: next ? PAPER.accent : PAPER.line,
      "stroke-width": 1.5,
      "stroke-dasharray": next && "4 3",
    };
    lines.push(
      svg("path", { d, fill: "none", class: next ? "tt-next" : null, ...stroke }),
      svg(
        "g",
        { class: next ? "tt-rank-label tt-next" : "tt-rank-label" },
        svg("rect", {
          x: x - pill / 2,
          y: bar - 7,
          width: pill,
          height: 14,
          rx: 7,
          fill: "white",
          stroke: stroke.stroke,
        }),
        words(x, bar, branch.rank, { "font-size": 11 }),
      ),
    );
  }

  roots.forEach(place);
  for (const [first, size, text] of captions) {
    const [left, right] = [leaves.get(first)[0], leaves.get(first + size - 1)[1]];
    lines.push(
      svg("path", { d: `M${left} ${top - 3}v-4H${right}v4`, fill: "none", stroke: PAPER.line }),
      words((left + right) / 2, top - 20, plain(text)),
    );
  }
  const width = Math.ceil(cursor + MARGIN);
  const height = top + Math.max(0, ...roots.map((root) => root.height)) * LEVEL + BOX + MARGIN;
  const frame = {
    viewBox: `${Math.min(0, side * width)} 0 ${width} ${height}`,
    width,
    height,
    "font-family": FONT,
    "font-size": FONT_SIZE,
  };
  return svg(
    "svg",
    {
      class: "tt-tree",
      role: "img",
      "aria-label": `Merge tree of ${plain(script.text)}`,
      ...frame,
    },
    lines,
    boxes,
  );
}

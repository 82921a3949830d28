// The number of tokens by the number of merges used. Data: `viz/analysis/merge_curve.py`.

import { count, number, svg } from "../../lib/dom.js";

/** @import { CurvePoint } from "../../contract/pages/explore.js" */

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [560, 104, 44, 10, 20];
const MOST_LINEAR = 1000;

/**
 * Between N and a position from 0 to 1. Early merges do most of the work, so with many of them
 * the scale is logarithmic.
 */
export function scaleFor(/** @type {number} */ total) {
  const linear = total <= MOST_LINEAR;
  return {
    linear,
    stops: Math.min(total, MOST_LINEAR),
    toPosition: (/** @type {number} */ merges) =>
      linear ? merges / total : Math.log1p(merges) / Math.log1p(total),
    toMerges: (/** @type {number} */ position) =>
      Math.round(linear ? position * total : Math.expm1(position * Math.log1p(total))),
  };
}

/**
 * @param {CurvePoint[]} curve
 * @param {number} total
 * @param {number} merges
 */
export function curvePlot(curve, total, merges) {
  const scale = scaleFor(total);
  const most = Math.max(curve[0].tokens, 1);
  const x = (/** @type {number} */ at) => LEFT + scale.toPosition(at) * (WIDTH - LEFT - 10);
  const y = (/** @type {number} */ tokens) =>
    HEIGHT - BOTTOM - (tokens / most) * (HEIGHT - TOP - BOTTOM);
  const tokens = (curve.findLast((point) => point.merges <= merges) ?? curve[0]).tokens;
  const line = `M${LEFT} ${y(curve[0].tokens)}${curve.map((point) => `H${x(point.merges)}V${y(point.tokens)}`).join("")}H${x(total)}`;
  /** @type {(x: number, y: number, anchor: string, content: string) => SVGTextElement} */
  const text = (atX, atY, anchor, content) =>
    svg("text", { x: atX, y: atY, "text-anchor": anchor }, content);
  const nearEnd = scale.toPosition(merges) > 0.8;
  return svg(
    "svg",
    {
      class: "tt-curve",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${count(tokens, "token")} with ${count(merges, "merge")}`,
    },
    svg("path", { class: "tt-area", d: `${line}V${y(0)}H${LEFT}Z` }),
    svg("path", { class: "tt-line", d: line }),
    svg("circle", { cx: x(merges), cy: y(tokens), r: 4.5 }),
    text(
      x(merges) + (nearEnd ? -6 : 8),
      Math.max(y(tokens) - 7, 9),
      nearEnd ? "end" : "start",
      count(tokens, "token"),
    ),
    text(LEFT - 8, y(most) + 4, "end", number(most)),
    text(LEFT - 8, y(0), "end", "0"),
    text(LEFT, HEIGHT - 4, "middle", "0"),
    text(
      (LEFT + WIDTH) / 2,
      HEIGHT - 4,
      "middle",
      scale.linear ? "merges used" : "merges used (log scale)",
    ),
    text(WIDTH - 4, HEIGHT - 4, "end", number(total)),
  );
}

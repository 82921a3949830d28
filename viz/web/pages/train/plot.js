// A value over the steps of training, such as the corpus's length, with the current step marked.

import { number, svg } from "../../lib/dom.js";
import { saveSvg } from "../../tokens/svg.js";

const MOST_POINTS = 200;
const [WIDTH, HEIGHT, TOP, BOTTOM, RIGHT, DIGIT] = [280, 124, 8, 104, 272, 7];

/**
 * @param {string} name
 * @param {number[]} values one for each step
 * @param {string} unit what a step is called
 */
export function createPlot(name, values, unit) {
  const last = values.length - 1;
  const highest = Math.ceil(values.reduce((a, b) => Math.max(a, b), 1));
  const left = DIGIT * number(highest).length + 8;
  const x = (/** @type {number} */ step) => left + ((RIGHT - left) * step) / (last || 1);
  const y = (/** @type {number} */ step) => BOTTOM - ((BOTTOM - TOP) * values[step]) / highest;

  function stepsUpTo(/** @type {number} */ end) {
    if (end <= MOST_POINTS) return Array.from({ length: end + 1 }, (_, step) => step);
    // Squared, because the first steps are where the curve bends.
    return Array.from({ length: MOST_POINTS + 1 }, (_, point) =>
      Math.round(end * (point / MOST_POINTS) ** 2),
    );
  }

  const points = (/** @type {number} */ end) =>
    stepsUpTo(end)
      .map((step) => `${x(step)},${y(step)}`)
      .join(" ");
  /** @type {(text: string, across: number, down: number, anchor: string) => SVGElement} */
  const label = (text, across, down, anchor) =>
    svg("text", { x: across, y: down, "text-anchor": anchor }, text);
  const area = svg("polygon");
  const line = svg("polyline", { class: "tt-plot-done" });
  const dot = svg("circle", { r: 4.5 });
  const element = svg(
    "svg",
    { class: "tt-plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" },
    area,
    svg("path", { d: `M${left} ${TOP}V${BOTTOM}H${RIGHT}` }),
    svg("polyline", { points: points(last) }),
    line,
    dot,
    label(number(highest), left - 6, TOP + 6, "end"),
    label("0", left - 6, BOTTOM, "end"),
    label("0", left, HEIGHT - 4, "start"),
    label(`${name}, by ${unit}`, (left + RIGHT) / 2, HEIGHT - 4, "middle"),
    label(number(last), RIGHT, HEIGHT - 4, "end"),
  );

  return {
    element,
    draw(/** @type {number} */ step) {
      const done = points(step);
      line.setAttribute("points", done);
      area.setAttribute("points", `${left},${BOTTOM} ${done} ${x(step)},${BOTTOM}`);
      dot.setAttribute("cx", String(x(step)));
      dot.setAttribute("cy", String(y(step)));
      const [from, to] = [values[0], values[step]].map((value) => number(Math.round(value)));
      element.setAttribute("aria-label", `${name}: from ${from} to ${to}`);
    },
    save: () => saveSvg("progress.svg", element),
  };
}

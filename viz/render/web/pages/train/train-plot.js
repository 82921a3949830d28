// The corpus's length, falling as training goes on.

import { h, number, svg } from "../../lib/dom.js";

const MOST_POINTS = 200;

/** `lengths` has an entry for each step. The result has `element` and `draw(step)`. */
export function lengthPlot(lengths) {
  const last = lengths.length - 1;
  const x = (step) => (100 * step) / (last || 1);
  const y = (step) => 100 - (100 * lengths[step]) / (lengths[0] || 1);

  function points(end) {
    const parts = Math.min(end, MOST_POINTS) || 1;
    // Squared, because the first merges are where the curve bends.
    const steps = Array.from({ length: parts + 1 }, (_, n) =>
      end > MOST_POINTS ? Math.round(end * (n / parts) ** 2) : Math.min(n, end),
    );
    return steps.map((step) => `${x(step)},${y(step)}`).join(" ");
  }

  const area = svg("polygon");
  const line = svg("polyline", { class: "tt-plot-done" });
  const dot = svg("polyline", { class: "tt-plot-dot" });
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" },
    area,
    svg("polyline", { points: points(last) }),
    line,
    dot,
  );
  const axis = (name, ...labels) =>
    h(
      "div",
      { class: name, "aria-hidden": "true" },
      labels.map((label) => h("span", {}, label)),
    );
  const element = h(
    "div",
    { class: "tt-plot" },
    axis("tt-plot-y", number(lengths[0]), "0"),
    h("div", { class: "tt-plot-area" }, picture),
    axis("tt-plot-x", "0", "merges", number(last)),
  );

  return {
    element,
    draw(step) {
      const done = points(step);
      line.setAttribute("points", done);
      area.setAttribute("points", `0,100 ${done} ${x(step)},100`);
      // A line of no length with round ends stays a circle however the plot is stretched.
      dot.setAttribute("points", `${x(step)},${y(step)} ${x(step)},${y(step)}`);
      picture.setAttribute(
        "aria-label",
        `The corpus's length has gone from ${number(lengths[0])} to ${number(lengths[step])}`,
      );
    },
  };
}

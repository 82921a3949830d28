// What if: use only the first N merges, or leave a stage out.

import { checkbox, count, h, number, setChildren, svg } from "../../lib/dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [560, 104, 44, 10, 20];
const MOST_LINEAR = 1000;

/**
 * Between N and a position from 0 to 1. Early merges do most of the work, so with many of them
 * the scale is logarithmic.
 */
function scaleFor(total) {
  const linear = total <= MOST_LINEAR;
  return {
    linear,
    stops: Math.min(total, MOST_LINEAR),
    toPosition: (merges) => (linear ? merges / total : Math.log1p(merges) / Math.log1p(total)),
    toMerges: (position) =>
      Math.round(linear ? position * total : Math.expm1(position * Math.log1p(total))),
  };
}

function plot(curve, total, merges) {
  const scale = scaleFor(total);
  const most = Math.max(curve[0][1], 1);
  const x = (at) => LEFT + scale.toPosition(at) * (WIDTH - LEFT - 10);
  const y = (tokens) => HEIGHT - BOTTOM - (tokens / most) * (HEIGHT - TOP - BOTTOM);
  const tokens = curve.findLast(([at]) => at <= merges)[1];
  const line = `M${LEFT} ${y(curve[0][1])}${curve.map(([at, value]) => `H${x(at)}V${y(value)}`).join("")}H${x(total)}`;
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

export function createWhatIf(send) {
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Merges used",
    oninput: () => choose(scale.toMerges(slider.value / scale.stops), slider),
  });
  const field = h("input", {
    type: "number",
    min: 0,
    oninput: () => field.value && choose(field.valueAsNumber, field),
  });
  const outOf = h("span");
  const figure = h("div", { class: "tt-figure" });
  const merging = h(
    "div",
    { class: "tt-stack" },
    h("label", { class: "tt-bar" }, "Use only the first", field, outOf),
    slider,
  );
  const switches = h("div", { class: "tt-bar" });
  const element = h(
    "section",
    { class: "tt-card tt-what-if", "aria-label": "What if", hidden: true },
    h("div", { class: "tt-stack" }, merging, switches),
    figure,
  );
  let [view, scale, paths] = [null, null, null];

  function display(merges, source) {
    if (source !== slider) slider.value = scale.toPosition(merges) * scale.stops;
    if (source !== field) field.value = merges;
    slider.setAttribute("aria-valuetext", count(merges, "merge"));
    setChildren(figure, view.curve && plot(view.curve, view.mergeCount, merges));
  }

  function choose(wanted, source) {
    const merges = Math.max(0, Math.min(view.mergeCount, Math.trunc(wanted)));
    display(merges, source);
    send({ merges: merges < view.mergeCount ? merges : null });
  }

  function toggle() {
    const boxes = [...switches.querySelectorAll("input")];
    send({
      without: view.stages.filter((_, index) => !boxes[index].checked).map((stage) => stage.path),
    });
  }

  function update(next, settled) {
    view = next;
    if (!settled) return;
    const key = JSON.stringify(view.stages.map(({ path, label }) => [path, label]));
    if (key !== paths) {
      paths = key;
      const none =
        !view.stages.length &&
        h("p", { class: "tt-muted" }, "There is no normalizer or pre-tokenizer to leave out.");
      setChildren(
        switches,
        view.stages.map(({ label }) => checkbox(label, toggle)),
        none,
      );
    }
    switches
      .querySelectorAll("input")
      .forEach((box, index) => (box.checked = view.stages[index].used));
    merging.hidden = figure.hidden = !view.mergeCount;
    if (!view.mergeCount) return;
    scale = scaleFor(view.mergeCount);
    slider.max = scale.stops;
    field.max = view.mergeCount;
    outOf.textContent = `of ${count(view.mergeCount, "merge")}`;
    // Several stops of a logarithmic slider mean the same N, so one that is in use stays put.
    const inUse = [slider, field].find((input) => input.matches(":focus"));
    display(Math.min(view.merges ?? Infinity, view.mergeCount), inUse);
  }

  return { element, update };
}

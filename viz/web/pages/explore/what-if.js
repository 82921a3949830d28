// What if: use only the first N merges, or leave a stage out.

import { button, checkbox, count, h, setChildren } from "../../lib/dom.js";
import { saveSvg } from "../../tokens/svg.js";
import { curvePlot, scaleFor } from "./merge-curve.js";

/** @import { CurvePoint, StageSwitch, WhatIf } from "../../contract/pages/explore.js" */
/** @import { Fields, View } from "../../shell/page.js" */
/** @typedef {(fields: Fields<"explore">) => void} Send */

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** The number of merges, as a field, a slider and a point on a curve. */
function createMergeLimit(/** @type {Send} */ send) {
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Merges used",
    onkeydown: nudge,
  });
  slider.addEventListener("input", () => choose(mergesAt(slider.valueAsNumber)));
  const field = h("input", {
    type: "number",
    min: 0,
    onblur: display,
  });
  field.addEventListener("input", () => field.value && choose(field.valueAsNumber));
  const outOf = h("span");
  const plot = h("div");
  const save = button("Save SVG", savePlot, {
    "aria-label": "Save SVG: the plot",
  });
  const controls = h(
    "div",
    { class: "tt-stack" },
    h("label", { class: "tt-bar" }, "Use only the first", field, outOf),
    slider,
  );
  const figure = h("div", { class: "tt-curve-box" }, plot, save);
  let [merges, total] = [0, 0];
  /** @type {CurvePoint[] | undefined} */
  let curve;

  function savePlot() {
    const picture = plot.querySelector("svg");
    if (picture) saveSvg("merge-curve.svg", picture);
  }

  const mergesAt = (/** @type {number} */ stop) =>
    scaleFor(total).toMerges(stop / scaleFor(total).stops);

  function display() {
    const scale = scaleFor(total);
    // Several stops of a logarithmic slider mean the same N, so one that is right stays put.
    if (mergesAt(slider.valueAsNumber) !== merges)
      slider.valueAsNumber = scale.toPosition(merges) * scale.stops;
    const isBeingRetyped = field.value === "" && field.matches(":focus");
    if (field.valueAsNumber !== merges && !isBeingRetyped) field.valueAsNumber = merges;
    slider.ariaValueText = count(merges, "merge");
    setChildren(plot, curve && curvePlot(curve, total, merges));
    save.hidden = !curve;
  }

  function choose(/** @type {number} */ wanted) {
    merges = Math.max(0, Math.min(total, Math.trunc(wanted)));
    display();
    send({ merges: merges < total ? merges : null });
  }

  /** An arrow key moves by one stop of the slider, or by one merge if that is more. */
  function nudge(/** @type {KeyboardEvent} */ event) {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    const next = mergesAt(slider.valueAsNumber + by);
    choose(by > 0 ? Math.max(next, merges + 1) : Math.min(next, merges - 1));
  }

  function update(/** @type {WhatIf} */ whatIf, /** @type {typeof curve} */ nextCurve) {
    [merges, total, curve] = [whatIf.merges ?? whatIf.mergeCount, whatIf.mergeCount, nextCurve];
    controls.hidden = !total;
    figure.hidden = !total;
    if (!total) return;
    slider.max = String(scaleFor(total).stops);
    field.max = String(total);
    outOf.textContent = `of ${count(total, "merge")}`;
    display();
  }

  return { controls, figure, update };
}

export function createWhatIf(/** @type {Send} */ send) {
  const limit = createMergeLimit(send);
  const switches = h("div", { class: "tt-bar" });
  const element = h(
    "section",
    { class: "tt-card tt-what-if", "aria-label": "What if" },
    h("div", { class: "tt-stack" }, limit.controls, switches),
    limit.figure,
  );
  /** @type {StageSwitch[]} */
  let stages = [];
  let listed = "";

  const boxes = () => [...switches.querySelectorAll("input")];

  function toggle() {
    const checked = boxes().map((box) => box.checked);
    send({ without: stages.filter((_, index) => !checked[index]).map((stage) => stage.path) });
  }

  /** Call it only with a view that has seen the visitor's last change. */
  function update(/** @type {View<"explore">} */ { whatIf, curve }) {
    stages = whatIf.stages;
    const key = JSON.stringify(stages.map(({ path, label }) => [path, label]));
    if (key !== listed) {
      const none = h(
        "p",
        { class: "tt-muted" },
        "There is no normalizer or pre-tokenizer to leave out.",
      );
      setChildren(
        switches,
        stages.length ? stages.map(({ label }) => checkbox(label, toggle)) : none,
      );
    }
    listed = key;
    for (const [index, box] of boxes().entries()) box.checked = stages[index].used;
    limit.update(whatIf, curve);
  }

  return { element, update };
}

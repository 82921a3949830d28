// The curve of tokens against vocabulary size. Data: `viz/render/train/results.py`.

/** @import { TrainView } from "../../contract/pages/train.js" */
/** @import { Page } from "../../shell/page.js" */

import { createChart } from "../../lib/chart.js";
import { h, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";

const HOW =
  "This trains again without every tenth line, and counts those lines' tokens. Word counts and one-line texts are measured on the test sentence. Choose a size where the curve flattens.";

export function createSizes(/** @type {Page<"train">} */ page) {
  const chart = createChart({ label: "Tokens against vocabulary size", fileName: "sizes.svg" });
  const findings = h("div", { class: "tt-train-findings" });
  const keep = createEditor({
    label: "Another text, such as one that should stay as it is",
    onInput: (text) => page.set({ keep: text }),
  });
  const how = h("p", { class: "tt-muted tt-small" }, HOW);
  const heading = h("h2", { class: "tt-heading" }, "The other text");
  const side = h("div", { class: "tt-stack" }, findings, how, heading, keep.element);
  const figure = h("div", {}, chart.element, chart.save);
  return {
    element: h("div", { class: "tt-train-sizes" }, figure, side),
    /**
     * @param {TrainView} view
     * @param {boolean} settled
     */
    show({ sizes, settings }, settled) {
      keep.sync(settings.keep, settled);
      chart.save.disabled = !sizes;
      for (const part of [figure, findings]) part.classList.toggle("tt-outdated", !sizes);
      if (!sizes) return;
      chart.draw(sizes.figure);
      setChildren(
        findings,
        sizes.findings.map((finding) => h("p", {}, finding)),
      );
    },
    dispose: chart.dispose,
  };
}

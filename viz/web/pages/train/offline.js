// A saved run, which plays and predicts with no server.

import { h } from "../../lib/dom.js";
import { createSteps } from "./steps.js";

const TITLES = { bpe: "BPE", wordpiece: "WordPiece", unigram: "Unigram" };

export function start(root, data) {
  const steps = createSteps(h("p", { dir: "auto" }, data.sentence.text));
  const title = h("h1", {}, `Training ${TITLES[data.run.model]}`);
  const card = h("div", { class: "tt-card" }, steps.element);
  root.append(h("div", { class: "tt-stack tt-train-saved" }, title, card));
  steps.show(data, data.place);
}

// A saved run, which plays and predicts with no server.

import { h } from "../../lib/dom.js";
import { createSteps } from "./steps.js";

const TITLES = { bpe: "BPE", wordpiece: "WordPiece", unigram: "Unigram" };

export function start(root, data) {
  const steps = createSteps(h("p", { dir: "auto" }, data.sentence.text));
  const title = h("h1", {}, `Training ${TITLES[data.run.model]}`);
  root.append(title, h("div", { class: "tt-card" }, steps.element));
  steps.show(data, data.place);
}

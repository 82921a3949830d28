// The player and the test sentence together, for the page and for its offline copy.

import { button, count, h, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { createPlayer } from "../../player/player.js";
import { saveTokenRows } from "../../tokens/token-svg.js";
import { chipRow, inReadingOrder } from "../../tokens/tokens.js";
import { textOf, tokenChip } from "./chips.js";
import { mergeScene } from "./merge-scene.js";
import { sentenceAt } from "./replay.js";
import { unigramScene } from "./unigram-scene.js";

const TOO_LARGE = "Predict and the worksheet need a corpus that is small enough to work by hand.";

function aboutModel(model) {
  if (model === "bpe") return [term("BPE"), " merges the most frequent pair, again and again."];
  if (model === "wordpiece") {
    return [
      term("WordPiece"),
      " prefers pairs whose parts are seldom apart. This is the textbook's score: Hugging Face's own trainer goes by frequency.",
    ];
  }
  return [
    term("Unigram"),
    " starts from many pieces and removes those that add least to the loss: minus the logarithm of the corpus's probability.",
  ];
}

function sentenceRow(words) {
  const elements = words.map((tokens) => {
    const texts = tokens.map((token) => textOf([token]));
    return h("span", { class: "tt-tested-word" }, inReadingOrder(tokens.map(tokenChip), texts));
  });
  const lineless = words.map((tokens) => textOf(tokens).replaceAll("\n", ""));
  return chipRow("Tokens of the test sentence", inReadingOrder(elements, lineless));
}

/** `field` shows the test sentence's text, and `onPlace(place)` hears of each move. */
export function createSteps(field, onPlace = (_place) => {}) {
  let run = null;
  let scene = null;
  let sentence = null;

  const saveBars = button("Save the bars as SVG", () => scene.panels.saveBars());
  const savePlot = button("Save the plot as SVG", () => scene.panels.plot.save());
  const saveSentence = button("Save the sentence as SVG", () => {
    const tokens = sentenceAt(sentence, player.step).flat();
    saveTokenRows("sentence.svg", [{ label: `After ${count(player.step, "step")}`, tokens }]);
  });
  const player = createPlayer({
    onStep: () => onPlace(player.place),
    tools: [saveBars, savePlot, saveSentence],
  });
  const tally = h("h2", { class: "tt-heading" });
  const tested = h("div", { class: "tt-tested" });
  const test = h("section", { class: "tt-train-test" }, tally, field, tested);
  const footnote = h("p", { class: "tt-muted tt-small" });

  function drawSentence(step) {
    const isRefused = typeof sentence === "string";
    const words = isRefused ? [] : sentenceAt(sentence, step);
    const tokens = words.flat().length;
    saveSentence.disabled = !tokens;
    tally.textContent = isRefused ? "Test sentence" : `Test sentence: ${count(tokens, "token")}`;
    setChildren(tested, isRefused ? h("p", { class: "tt-notice" }, sentence) : sentenceRow(words));
  }

  function draw(step, quiz) {
    const caption = scene.draw(step, quiz);
    saveBars.disabled = !scene.panels.bars.canSave;
    drawSentence(step);
    return caption;
  }

  return {
    element: h("div", { class: "tt-train-steps tt-stack" }, player.element, footnote),
    player,
    /** A run that is not the one on show opens at `place`. */
    show(view, place) {
      sentence = view.sentence;
      if (view.run === run) return drawSentence(player.step);
      run = view.run;
      scene = (run.model === "unigram" ? unigramScene : mergeScene)(run, () => sentence);
      const below = h("div", { class: "tt-train-below" }, scene.below, test);
      player.load({ ...scene, below, draw }, place);
      const notes = [...view.notes, ...(scene.length && !scene.asks ? [TOO_LARGE] : [])];
      setChildren(footnote, aboutModel(run.model), " ", notes.join(" "));
    },
  };
}

// The player's scene for training: pair counts, words, the vocabulary and the corpus's length.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { direction, plain, quoted } from "../../lib/text.js";
import { lengthPlot } from "./train-plot.js";
import { replayAt } from "./train-replay.js";
import { textOf, tokenChip, wordsAt } from "./train-words.js";

const RECENT_TOKENS = 3;
const FEW_SYMBOLS = 60; // which can be drawn large

const written = (token) => (token.markers ? token.markers.join(token.text) : token.text);
const times = (amount) => (amount === 1 ? "once" : `${number(amount)} times`);

function panel(name, ...content) {
  const heading = h("h2", { class: "tt-heading" }, name);
  return Object.assign(
    h("section", { class: "tt-train-panel", "aria-label": name }, heading, content),
    { heading },
  );
}

/** `onDraw(replay)` hears of each step that is drawn. */
export function trainScene(run, onDraw) {
  const length = run.tied.length;
  const say = (id) => quoted(written(run.tokens[id]));
  const sayPair = ([left, right]) => [say(left), " + ", say(right)];
  const pairChips = ([left, right], between = null) =>
    h(
      "span",
      { class: "tt-pair-name", dir: direction(textOf(run, [left, right])) },
      tokenChip(run, left),
      between,
      tokenChip(run, right),
    );

  const bars = h("div", { class: "tt-pair-bars" });
  const words = h("div", {
    class: "tt-corpus-words",
    role: "group",
    "aria-label": "Symbols",
    tabindex: 0,
  });
  const entries = h("div", { class: "tt-entries" });
  const plot = lengthPlot(run.lengths);
  const panels = {
    bars: panel("Pair counts", bars),
    words: panel("Words", words),
    vocabulary: panel("Vocabulary", entries),
    plot: panel("Corpus length", plot.element),
  };
  const below = h("div", { class: "tt-train-scene" }, Object.values(panels));
  const startWidth = (replay) => run.words.reduce((sum, [ids]) => sum + replay.width(ids), 0);
  words.classList.toggle("tt-few", run.whole && startWidth(replayAt(run, 0)) <= FEW_SYMBOLS);
  let picked = null; // the student's pair, until its step has been drawn

  function drawBars(step) {
    const top = run.bars[step];
    const ties = run.tied[step] > 1;
    const rows = top.map((pair, index) => {
      const wins = index === 0 && step < length;
      const tied = ties && pair[2] === top[0][2];
      return h(
        "div",
        { class: `tt-pair-row${wins ? " tt-winner" : ""}${tied ? " tt-tied" : ""}` },
        pairChips(pair),
        h(
          "span",
          { class: "tt-pair-track" },
          h("span", { style: `width: ${(100 * pair[2]) / top[0][2]}%` }),
        ),
        h("span", { class: "tt-pair-count" }, number(pair[2])),
        h("span", { class: "tt-pair-tag" }, wins ? "next" : tied ? "tied" : ""),
      );
    });
    const unseen = run.tied[step] - top.length;
    panels.bars.heading.textContent =
      unseen > 0 ? `Pair counts (${number(unseen)} more tied)` : "Pair counts";
    setChildren(bars, rows.length ? rows : h("p", { class: "tt-muted" }, "No pair is left."));
  }

  function drawChoices(step, quiz) {
    const name = ([left, right]) =>
      [left, right].map((id) => plain(written(run.tokens[id]))).join(" + ");
    const choices = run.bars[step].toSorted((a, b) => name(a).localeCompare(name(b)));
    const pick = (pair) => () => {
      picked = pair;
      quiz.answer(pair === run.bars[step][0]);
    };
    panels.bars.heading.textContent = "Pick a pair";
    setChildren(
      bars,
      h(
        "div",
        { class: "tt-pair-choices" },
        choices.map((pair) => button(pairChips(pair, " + "), pick(pair))),
      ),
    );
  }

  function drawWords(replay, marking) {
    const { heading, elements } = wordsAt(run, replay, marking);
    panels.words.heading.textContent = heading;
    setChildren(words, elements);
    const first = words.querySelector(".tt-pair");
    words.scrollTop = first ? first.offsetTop - words.clientHeight + 2 * first.offsetHeight : 0;
  }

  function drawVocabulary({ firstLearned, nextId, partsOf }, marking) {
    const entry = (id) =>
      h(
        "div",
        { class: id === nextId ? "tt-entry tt-coming" : "tt-entry" },
        h("span", { class: "tt-entry-id" }, `id ${id}`),
        tokenChip(run, id),
        h(
          "span",
          { class: "tt-entry-parts" },
          id === nextId ? "comes next" : ["from ", sayPair(partsOf(id))],
        ),
      );
    const oldest = Math.max(firstLearned, nextId - RECENT_TOKENS);
    const shown = Array.from(
      { length: nextId - oldest + (marking ? 1 : 0) },
      (_, index) => oldest + index,
    );
    panels.vocabulary.heading.textContent = `Vocabulary: ${number(firstLearned)} + ${number(nextId - firstLearned)} learned`;
    setChildren(entries, shown.reverse().map(entry));
  }

  function explain(step) {
    const [winner, second] = run.bars[step];
    if (!run.distinctWords) return "The corpus has no words. Type some, or choose a preset.";
    if (step === length) {
      const reason = winner ? "as asked" : "because no pair is left: every word is a single token";
      return `Training stops after ${count(length, "merge")}, ${reason}.`;
    }
    const [left, right, occurrences] = winner;
    const merged = run.lengths[step] - run.lengths[step + 1];
    const reason =
      run.tied[step] > 1
        ? [
            `${number(run.tied[step])} pairs are tied, each occurring ${times(occurrences)}, and this one is met first in the corpus. `,
            h("span", { class: "tt-muted" }, "Other tools break ties differently."),
          ]
        : `it occurs ${times(occurrences)}, ${second ? "more than any other pair" : "and is the only pair left"}.`;
    return [
      picked && picked !== winner && [sayPair(picked), ` occurs ${times(picked[2])}. `],
      sayPair(winner),
      " merges next: ",
      reason,
      left === right &&
        merged < occurrences &&
        ` Overlapping pairs each count, but they merge from the left, so it merges ${times(merged)}.`,
    ];
  }

  return {
    length,
    below,
    asks: (step) => step < length,
    draw(step, quiz) {
      const replay = replayAt(run, step);
      const marking = step < length && !quiz.asking;
      (quiz.asking ? drawChoices : drawBars)(step, quiz);
      drawWords(replay, marking);
      drawVocabulary(replay, marking);
      panels.plot.heading.textContent = `Corpus length: ${count(run.lengths[step], "symbol")}`;
      plot.draw(step);
      onDraw(replay);
      const caption = quiz.asking
        ? "Which pair merges next? Count the pairs in the words, then pick one."
        : explain(step);
      picked = null;
      return caption;
    },
  };
}

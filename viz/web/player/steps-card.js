// The player's card: which word it plays. Data: `viz/render/page_words.py`.

import { button, choice, h, setChildren } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { saveSvg } from "../tokens/svg.js";
import { createPlayer } from "./player.js";
import { wordScene } from "./word-scene.js";

/** @typedef {number | "all"} Selection a word by its index on the page, or the whole text */

const TITLES = { symbols: "Look-ups", wordpiece: "Tries", unigram: "Lattice" };

/**
 * @param {object} listeners
 * @param {() => void} listeners.onChange hears that `state` has changed
 * @param {(word: Selection) => void} listeners.onWord asks for the page again, with this word's steps
 */
export function createStepsCard({ onChange, onWord }) {
  const save = button("Save tree", saveFigure, { title: "Save the picture on screen as SVG" });
  const player = createPlayer({ onStep: stepped, tools: [save] });
  const title = h("h2", { class: "tt-heading" });
  const subject = h("span", { class: "tt-subject" });
  const scope = choice("What to play", { word: "Word", all: "Whole text" }, (value) =>
    select(value === "all" ? "all" : lastWord()),
  );
  const note = h("p", { class: "tt-muted tt-small" });
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-steps", "aria-label": "Steps", onkeydown: player.press },
    h("div", { class: "tt-bar" }, title, subject, h("span", { class: "tt-push" }, scope)),
    player.element,
    note,
  );
  let page = { number: 0, words: [], scripts: [], opening: /** @type {Selection} */ (0) };
  /** @type {Selection | null} */
  let selected = null; // null until the user chooses
  let clicked = null; // the index of the last word that was selected
  let mode = "text";
  let loaded = null; // what the player holds, as a key
  let awaited = null; // where to open the player, once the steps have come

  const current = () => selected ?? page.opening;
  const lastWord = () => clicked ?? (page.opening === "all" ? 0 : page.opening);
  /** @returns {SVGSVGElement} */
  const figure = () => player.element.querySelector(".tt-word-figure > svg");

  function stepped() {
    save.disabled = !figure();
    onChange();
  }

  function saveFigure() {
    saveSvg(figure().matches(".tt-tree") ? "merge-tree.svg" : "lattice.svg", figure());
  }

  function select(selection) {
    selected = selection;
    if (selection !== "all") clicked = selection;
    show({ step: 0 });
  }

  /** With no `place`, a player that already holds these words stays where it is. */
  function show(place = awaited, { sameQuestions = false } = {}) {
    const selection = current();
    const chosen = selection === "all" ? page.words : page.words.slice(selection, selection + 1);
    const words = chosen.map((word) => ({ ...word, script: page.scripts[word.script] }));
    scope.select(selection === "all" ? "all" : "word");
    awaited = words.every((word) => word.script) ? null : (place ?? {});
    player.element.ariaBusy = awaited ? "true" : null;
    if (awaited) return onWord(selection);

    const key = JSON.stringify([words, mode]);
    if (key === loaded && !place) return;
    loaded = key;
    describe(words);
    const scene = words.length ? wordScene(words, mode) : undefined;
    player.load(scene, place ?? {}, { sameQuestions });
  }

  function describe(words) {
    const scripts = words.map((word) => word.script);
    const merges = scripts.some((script) => script.ranks);
    const isPart = scripts.some((script) => script.part);
    player.element.hidden = !words.length;
    scope.hidden = !words.length;
    title.textContent = merges ? "Merges" : (TITLES[scripts[0]?.type] ?? "Steps");
    setChildren(subject, current() !== "all" && scripts.map((script) => quoted(script.text)));
    save.textContent = merges ? "Save tree" : "Save lattice";
    save.hidden = !merges && scripts[0]?.type !== "unigram";
    note.hidden = words.length > 0 && !isPart;
    note.textContent = isPart
      ? "This word runs over several pages. The player has the part of it that is on this one."
      : "The model was handed no words.";
  }

  return {
    element,
    player,
    /** The word on show, or nothing for the whole text. */
    get word() {
      return page.words[current()];
    },
    /** As the parameters of a link. The word is named once anything depends on it. */
    get state() {
      const place = { ...player.place, ...(awaited && { step: awaited.step || null }) };
      const stepsInWord = place.step && page.opening !== "all";
      return { word: selected ?? (stepsInWord ? page.opening : null), ...place };
    },
    /** Take a new page. With a `state`, open exactly there. */
    update(next, state = null) {
      const startOf = (words) => words[clicked]?.span[0];
      // A clicked word stays on show for as long as it starts where it did.
      if (next.number !== page.number || startOf(next.words) !== startOf(page.words)) {
        clicked = null;
        if (selected !== "all") selected = null;
      }
      page = next;
      if (!state) {
        show();
        return onChange(); // a new text may have cleared the link's word and step
      }
      const index = Number(state.word ?? NaN);
      clicked = page.words[index] ? index : null;
      selected = state.word === "all" ? "all" : clicked;
      show({ step: state.step, predict: state.predict ?? false });
    },
    setMode(next) {
      if (next === mode) return;
      mode = next;
      if (loaded) show(awaited ?? { step: player.step }, { sameQuestions: true });
    },
    /** Play the word that holds this part of the text. Returns whether there is one. */
    pick({ span, sequence }) {
      const index = page.words.findIndex(
        (word) => word.sequence === sequence && word.span[0] < span[1] && span[0] < word.span[1],
      );
      if (index >= 0) select(index);
      return index >= 0;
    },
  };
}

// The player's card: which word it plays. Data: `viz/render/page_words.py`.

/** @import { PageWords, WordView } from "../contract/render/page_words.js" */
/** @import { Script } from "../contract/render/scripts.js" */
/** @import { Mode, Place as TextPlace } from "../tokens/tokens.js" */
/** @import { LoadCode } from "./code-panel.js" */
/** @import { Place } from "./player.js" */

import { button, choice, h, setChildren } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { saveSvg } from "../tokens/svg.js";
import { byMergesNote, scriptToPlay, withByMergesSwitch } from "./by-merges.js";
import { createPlayer } from "./player.js";
import { wordScene } from "./word-scene.js";
import { worksheetOn } from "./word-worksheets.js";

/** @typedef {number | "all"} Selection a word by its index on the page, or the whole text */
/** @typedef {PageWords & {number: number}} CardPage */
/** @typedef {Place & {word?: number | string | null, by_merges?: boolean | null}} CardState */
/** @typedef {Omit<WordView, "script"> & {script: Script}} PlayedWord */

const TITLES = { merges: "Merges", lookups: "Look-ups", wordpiece: "Tries", unigram: "Lattice" };

/**
 * @param {object} options
 * @param {() => void} options.onChange hears that `state` has changed
 * @param {(word: Selection) => void} options.onWord asks for the page again, with this word's steps
 * @param {LoadCode} [options.loadCode] with none, there is no Show the code
 */
export function createStepsCard({ onChange, onWord, loadCode }) {
  const save = button("Save tree", saveFigure, { title: "Save the whole picture as SVG" });
  const player = createPlayer({ onStep: stepped, tools: [save], loadCode });
  const title = h("h2", { class: "tt-heading" });
  const subject = h("span", { class: "tt-subject" });
  const allLabel = new Text("Whole text");
  const scope = choice("What to play", { word: "Word", all: allLabel }, (value) =>
    select(value === "all" ? "all" : lastWord()),
  );
  const note = h("p", { class: "tt-muted tt-small" });
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-steps", "aria-label": "Steps", onkeydown: player.press },
    h("div", { class: "tt-bar" }, title, subject, scope),
    player.element,
    note,
  );
  /** @type {CardPage} */
  let page = { number: 0, words: [], scripts: [], opening: 0 };
  /** @type {Selection | null} null until the user chooses */
  let selected = null;
  /** @type {number | null} the last word that was selected */
  let clicked = null;
  /** @type {Mode} */
  let mode = "text";
  let byMerges = false; // a word that is taken whole plays as its merges would build it
  let loaded = ""; // what the player holds, as a key
  /** @type {ReturnType<typeof wordScene> | undefined} */
  let scene;
  /** @type {Place | null} where to open the player, once the steps have come */
  let awaited = null;
  let caveat = "";
  let sceneNote = "";

  const current = () => selected ?? page.opening;
  const lastWord = () => clicked ?? (page.opening === "all" ? 0 : page.opening);

  function stepped() {
    save.disabled = !player.element.querySelector(".tt-figure-frame > svg");
    onChange();
  }

  function saveFigure() {
    scene?.withWholeFigure((figure) => {
      const name = figure.matches(".tt-tree") ? "merge-tree.svg" : "lattice.svg";
      saveSvg(name, figure, `${caveat} ${sceneNote}`.trim());
    });
  }

  function select(/** @type {Selection} */ selection, step = 0) {
    selected = selection;
    if (selection !== "all") clicked = selection;
    show({ step });
  }

  function switchByMerges() {
    byMerges = !byMerges;
    show({ step: 0 });
    player.element.focus({ preventScroll: true });
  }

  /** The words of a selection, or null if the script of one has yet to come. */
  function wordsOf(/** @type {Selection} */ selection) {
    /** @type {PlayedWord[]} */
    const words = [];
    const chosen = selection === "all" ? page.words : page.words.slice(selection, selection + 1);
    for (const word of chosen) {
      const script = page.scripts[word.script];
      if (!script) return null;
      words.push({ ...word, script: scriptToPlay(script, byMerges) });
    }
    return words;
  }

  /** With no `place`, a player that already holds these words stays where it is. */
  function show(place = awaited, { sameQuestions = false } = {}) {
    const selection = current();
    const words = wordsOf(selection);
    scope.select(selection === "all" ? "all" : "word");
    awaited = words ? null : { ...awaited, ...place };
    player.element.ariaBusy = words ? null : "true";
    if (!words) return onWord(selection);

    const key = JSON.stringify([words, mode]);
    if (key === loaded && !place) return;
    loaded = key;
    const scripts = words.map((word) => word.script);
    describe(scripts);
    scene = words.length ? sceneOf(words, scripts) : undefined;
    player.load(scene, place ?? {}, { sameQuestions });
  }

  function sceneOf(/** @type {PlayedWord[]} */ words, /** @type {Script[]} */ scripts) {
    const sheet = scripts.length === 1 ? worksheetOn(scripts[0]) : undefined;
    return {
      ...withByMergesSwitch(wordScene(words, mode), scripts, switchByMerges),
      worksheet: sheet && (() => ({ ...sheet(), note: sceneNote })),
    };
  }

  function describe(/** @type {Script[]} */ scripts) {
    const type = scripts.some((script) => script.type === "merges") ? "merges" : scripts[0]?.type;
    const isPart = scripts.some((script) => script.part);
    sceneNote = byMergesNote(scripts);
    player.element.hidden = !scripts.length;
    scope.hidden = !scripts.length;
    title.textContent = TITLES[type] ?? "Steps";
    setChildren(subject, current() !== "all" && scripts.map((script) => quoted(script.text)));
    save.textContent = type === "merges" ? "Save tree" : "Save lattice";
    save.hidden = type !== "merges" && type !== "unigram";
    note.hidden = scripts.length > 0 && !isPart;
    note.textContent = isPart
      ? "This word is very long, so the player has only a part of it."
      : "The model was handed no words.";
  }

  return {
    element,
    player,
    /** The word on show, or nothing for the whole text. */
    get word() {
      const selection = current();
      return selection === "all" ? undefined : page.words.at(selection);
    },
    /** As the parameters of a link. The word is named once anything depends on it. */
    get state() {
      const { step, predict, present, code } = { ...player.place, ...awaited };
      const stepsInWord = step && page.opening !== "all";
      const word = selected ?? (stepsInWord ? page.opening : null);
      return {
        word: word === null ? null : String(word),
        step: step || null,
        predict: predict || null,
        present: present || null,
        code: code || null,
        by_merges: byMerges || null,
      };
    },
    /**
     * Take a new page. With a `state`, open exactly there.
     * @param {CardPage} next
     * @param {CardState | null} state
     */
    update(next, state = null) {
      const startOf = (/** @type {CardPage} */ { words }) => words[clicked ?? -1]?.span[0];
      // A clicked word stays on show for as long as it starts where it did.
      if (next.number !== page.number || startOf(next) !== startOf(page)) {
        clicked = null;
        if (selected !== "all") selected = null;
      }
      page = next;
      if (!state) {
        show();
        return onChange(); // a new text may have cleared the link's word and step
      }
      const { word, step = null, predict = null, present = null, code = null } = state;
      const index = Number(word ?? NaN);
      clicked = page.words[index] ? index : null;
      selected = word === "all" ? "all" : clicked;
      byMerges = Boolean(state.by_merges);
      show({ step, predict, present, code });
    },
    setMode(/** @type {Mode} */ next) {
      if (next === mode) return;
      mode = next;
      if (loaded) show(awaited ?? { step: player.step }, { sameQuestions: true });
    },
    /** What Present, saved pictures and worksheets must say, such as that the tokenizer is modified. */
    setCaveat(/** @type {string | null} */ text) {
      caveat = text ?? "";
      player.setCaveat(text);
    },
    /** Whether the page holds all of the text, or one passage of it. */
    setWhole(/** @type {boolean} */ isWhole) {
      allLabel.data = isWhole ? "Whole text" : "This passage";
    },
    /**
     * Play the word that holds this part of the text. Returns whether there is one.
     * @param {TextPlace} place
     * @param {number} [step] an index into the steps that the model took on that word
     */
    pick({ span, sequence }, step) {
      if (!span) return false;
      const index = page.words.findIndex(
        (word) => word.sequence === sequence && word.span[0] < span[1] && span[0] < word.span[1],
      );
      if (index < 0) return false;
      if (step !== undefined) byMerges = false;
      select(index, step);
      return true;
    },
  };
}

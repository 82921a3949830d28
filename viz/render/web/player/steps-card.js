// The player's card: which word it plays, and the saving of its merge tree.

import { button, choice, download, h, setChildren } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { createPlayer } from "./player.js";
import { reelFor, wordScene } from "./word-scene.js";

const TITLES = { symbols: "Look-ups", wordpiece: "Tries", unigram: "Lattice" };

/** The word with most to show: one that loses something, or else the last with the most steps. */
function mostTelling(words) {
  const weight = (word) => (word.lossy ? 1e9 : reelFor(word.script).length);
  return words.reduce((best, word) => (weight(word) >= weight(best) && !best.lossy ? word : best));
}

export function createStepsCard({ onChange }) {
  const player = createPlayer({
    onStep() {
      save.disabled = !scene?.hasTree();
      onChange();
    },
  });
  const title = h("h2", { class: "tt-heading" });
  const subject = h("span", { class: "tt-subject" });
  const scope = choice("What to play", { word: "Word", all: "Whole text" }, (value) => {
    wholeText = value === "all";
    load();
  });
  const save = button("Save tree", saveTree, { title: "Save the merge tree at this step as SVG" });
  const empty = h("p", { class: "tt-muted" }, "The model was handed no words.");
  const partNote = h(
    "p",
    { class: "tt-muted tt-small" },
    "This word runs over several pages. The player has the part of it that is on this one.",
  );
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-steps", "aria-label": "Steps" },
    h(
      "div",
      { class: "tt-bar" },
      title,
      subject,
      h("span", { class: "tt-bar tt-push" }, save, scope),
    ),
    player.element,
    empty,
    partNote,
  );
  let words = [];
  let picked = null; // the index of the word that the user clicked
  let wholeText = null; // null until the user chooses
  let mode = "text";
  let shown = [];
  let scene = null;

  function saveTree() {
    download(
      "merge-tree.svg",
      "image/svg+xml",
      new XMLSerializer().serializeToString(scene.wholeFigure()),
    );
  }

  /** One look-up is not much of a show, so such models start on the whole text. */
  const playsAll = () =>
    wholeText ?? words.every(({ script }) => script.type === "symbols" && !script.ranks);

  function load(step = 0) {
    player.element.hidden = scope.hidden = words.length === 0;
    empty.hidden = words.length > 0;
    shown = playsAll() || !words.length ? words : [words[picked] ?? mostTelling(words)];
    const merges = shown.some((word) => word.script.ranks);
    partNote.hidden = !shown.some((word) => word.script.part);
    save.hidden = !merges;
    title.textContent = merges ? "Merges" : (TITLES[shown[0]?.script.type] ?? "Steps");
    setChildren(subject, !playsAll() && shown.map((word) => quoted(word.script.text)));
    scope.select(playsAll() ? "all" : "word");
    scene = words.length ? wordScene(shown, mode) : null;
    player.load(scene ?? undefined, step);
  }

  return {
    element,
    player,
    /** The word on show, or null for the whole text. */
    get word() {
      return playsAll() ? null : shown[0];
    },
    get state() {
      const moved = picked !== null || player.step > 0;
      const word = playsAll() ? wholeText && "all" : moved ? words.indexOf(shown[0]) : null;
      return { word, step: player.step || null, predict: player.predicting ? 1 : null };
    },
    update(page, state = {}) {
      const before = words[picked];
      const scripts = page.scripts.map((script) => JSON.parse(script));
      words = page.words.map((word) => ({ ...word, script: scripts[word.script] }));
      // A clicked word stays on show for as long as it starts where it did.
      if (words[picked]?.span[0] !== before?.span[0]) picked = null;
      if (state.word === "all") wholeText = true;
      else if (Object.hasOwn(words, state.word) && state.word !== "length")
        [picked, wholeText] = [Number(state.word), false];
      if (state.predict) player.predicting = true;
      load(Number(state.step));
    },
    setMode(next) {
      mode = next;
      load(player.step);
    },
    /** Play the word that holds this part of the text. Returns whether there is one. */
    pick({ span, sequence }) {
      const index = words.findIndex(
        (word) => word.sequence === sequence && word.span[0] < span[1] && span[0] < word.span[1],
      );
      if (index < 0) return false;
      [picked, wholeText] = [index, false];
      load();
      return true;
    },
  };
}

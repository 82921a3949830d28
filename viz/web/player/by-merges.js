// Some tokenizers, such as Llama 3's, take a listed word whole. That look-up is the true step, and
// the player offers to show how the merges would build the word instead.

/** @import { Script } from "../contract/render/scripts.js" */
/** @import { Child } from "../lib/dom.js" */

import { button, h } from "../lib/dom.js";
import { symbolHistory } from "./symbol-history.js";

const NOTE =
  "This tokenizer takes a listed word whole. These are the merges that would run if it did not.";

export function scriptToPlay(/** @type {Script} */ script, /** @type {boolean} */ byMerges) {
  return (byMerges && script.type === "lookups" && script.byMerges) || script;
}

/** For a word that is taken whole and that its merges would not build, the tokens that they give. */
export function tokensShortOfWord(/** @type {Script} */ script) {
  const merges = script.type === "lookups" && script.byMerges;
  if (!merges) return null;
  const tokens = symbolHistory(merges).tokensAt(merges.events.length);
  return tokens.length === 1 && tokens[0].id === merges.takenWhole?.id ? null : tokens;
}

/** What must be said wherever these scripts are shown. It is empty if they are the true steps. */
export function byMergesNote(/** @type {Script[]} */ scripts) {
  return scripts.some((script) => "takenWhole" in script) ? NOTE : "";
}

/**
 * Where a word is taken whole, add the way from its look-up to its merges, or back.
 * @template {{above?: Child, below?: Child}} Scene
 * @param {Scene} scene
 * @param {Script[]} scripts
 * @param {() => void} onSwitch
 * @returns {Scene}
 */
export function withByMergesSwitch(scene, scripts, onSwitch) {
  if (byMergesNote(scripts)) {
    const back = button("Back to the look-up", onSwitch);
    const notice = h("p", { class: "tt-notice tt-by-merges" }, h("span", {}, NOTE), back);
    return { ...scene, above: [notice, scene.above] };
  }
  if (!scripts.some((script) => "byMerges" in script)) return scene;
  let label = "Play how the merges would build it";
  if (scripts.length > 1) label = "Play how the merges would build these words";
  else if (tokensShortOfWord(scripts[0])) label = "Play how far the merges would get";
  const offer = button(label, onSwitch, {
    class: "tt-button tt-offer-merges",
  });
  return { ...scene, below: [offer, scene.below] };
}

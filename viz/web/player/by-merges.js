// Some tokenizers, such as Llama 3's, take a listed word whole. That look-up is the true step, and
// the player offers to show how the merges would build the word instead.

/** @import { Script } from "../contract/render/scripts.js" */
/** @import { Child } from "../lib/dom.js" */

import { button, h } from "../lib/dom.js";

const NOTE =
  "This tokenizer takes a listed word whole. These are the merges that would run if it did not.";

export function scriptToPlay(/** @type {Script} */ script, /** @type {boolean} */ byMerges) {
  return (byMerges && script.type === "lookups" && script.byMerges) || script;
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
    const label = h("p", { class: "tt-notice tt-by-merges" }, h("span", {}, NOTE), back);
    return { ...scene, above: [label, scene.above] };
  }
  if (!scripts.some((script) => "byMerges" in script)) return scene;
  const object = scripts.length > 1 ? "these words" : "it";
  const offer = button(`Play how the merges would build ${object}`, onSwitch, {
    class: "tt-button tt-offer-merges",
  });
  return { ...scene, below: [offer, scene.below] };
}

// The player alone, for a slide or a course page. It brings none of the More menu's code.

/** @import { Script } from "../contract/render/scripts.js" */
/** @import { Mode, Place } from "../tokens/tokens.js" */

import { h } from "../lib/dom.js";
import { createBasicPlayer } from "./basic-player.js";
import { scriptToPlay, withByMergesSwitch } from "./by-merges.js";
import { wordScene } from "./word-scene.js";

/**
 * @param {({script: Script} & Place)[]} words one word, or all those of a text
 * @param {object} options
 * @param {Mode} [options.mode]
 * @param {number | null} [options.step]
 * @param {string | null} [options.caveat] such as that the tokenizer is modified
 * @param {(step: number) => void} [options.onStep]
 */
export function createWordPlayer(words, { mode = "text", step, caveat, onStep } = {}) {
  const player = createBasicPlayer({ onStep });
  let byMerges = false;

  function load(/** @type {typeof step} */ at) {
    const played = words.map((word) => ({ ...word, script: scriptToPlay(word.script, byMerges) }));
    const scripts = played.map((word) => word.script);
    player.load(withByMergesSwitch(wordScene(played, mode), scripts, switchByMerges), { step: at });
  }

  function switchByMerges() {
    byMerges = !byMerges;
    load(0);
    player.element.focus({ preventScroll: true });
  }

  if (words.length) load(step);
  const element = h(
    "div",
    { class: "tt-card tt-stack" },
    caveat && h("p", { class: "tt-notice" }, caveat),
    words.length ? player.element : h("p", { class: "tt-muted" }, "The model was handed no words."),
  );
  return { element, player };
}

// `only="player"`: the steps of one word.

import { createWordPlayer } from "../player/word-player.js";

/** @import { PlayedWords } from "../contract/render/embedded.js" */

/**
 * @param {HTMLElement} root
 * @param {PlayedWords} data
 */
export function start(root, { words, step }) {
  const { element } = createWordPlayer(words, { mode: "text", step });
  root.append(element);
}

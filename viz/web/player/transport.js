// The player's buttons, scrubber and step counter.

import { button, h, number, svg } from "../lib/dom.js";

const ICONS = {
  "First step": "M3 3h2v10H3zM13 3v10L6 8z",
  "Previous step": "M11 3v10L4 8z",
  "Next step": "M5 3v10l7-5z",
  "Last step": "M11 3h2v10h-2zM3 3v10l7-5z",
};

/**
 * @param {keyof typeof ICONS} label
 * @param {() => void} onclick
 */
function iconButton(label, onclick) {
  const path = svg("path", { d: ICONS[label] });
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, path);
  return button(picture, onclick, {
    "aria-label": label,
    title: label,
    class: "tt-button tt-icon",
  });
}

/**
 * @param {object} listeners
 * @param {(steps: number) => void} listeners.onMove forwards or back; infinite for either end
 * @param {(step: number) => void} listeners.onSeek
 * @param {() => void} listeners.onPlay Play or Pause
 */
export function createTransport({ onMove, onSeek, onPlay }) {
  /** @type {(label: keyof typeof ICONS, steps: number) => HTMLElement} */
  const mover = (label, steps) => iconButton(label, () => onMove(steps));
  const back = [mover("First step", -Infinity), mover("Previous step", -1)];
  const forward = [mover("Next step", 1), mover("Last step", Infinity)];
  const play = button("Play", onPlay, { class: "tt-button tt-primary tt-play" });
  /** @type {HTMLInputElement} */
  const scrubber = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => onSeek(scrubber.valueAsNumber),
  });
  const counter = h("span", { class: "tt-counter" });

  return {
    elements: [h("div", { class: "tt-transport" }, back, play, forward), scrubber, counter],
    scrubber,
    focusNext: () => forward[0].focus({ preventScroll: true }),
    showPlaying(/** @type {boolean} */ playing) {
      play.textContent = playing ? "Pause" : "Play";
    },
    showStep(/** @type {number} */ step, /** @type {number} */ length) {
      scrubber.max = String(length);
      scrubber.value = String(step);
      counter.textContent = `${number(step)} of ${number(length)}`;
      // Not `disabled`, which would take the keyboard's focus away at either end.
      for (const each of back) each.classList.toggle("tt-spent", step === 0);
      for (const each of forward) each.classList.toggle("tt-spent", step === length);
    },
  };
}

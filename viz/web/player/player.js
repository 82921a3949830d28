// The player: it steps through a scene, plays it, and asks the student to predict it.

import { button, checkbox, h, menu, setChildren } from "../lib/dom.js";
import { present } from "./present.js";
import { createScore, VERDICTS } from "./quiz.js";
import { createTransport } from "./transport.js";
import { saveWorksheet } from "./worksheet.js";

/**
 * Something to play, with steps from 0 to `length`.
 * @typedef {object} Scene
 * @property {number} length
 * @property {(step: number, quiz: Quiz) => any} draw updates the elements; returns the caption
 * @property {Element} [above] goes above the caption
 * @property {Element} [below]
 * @property {(step: number) => boolean} [asks] whether Predict has a question at this step
 * @property {() => import("./worksheet.js").Worksheet} [worksheet]
 */
/**
 * While `asking`, a scene hides its answer, and reports the student's pick. The step is then drawn
 * again, with that pick as `picked`.
 * @typedef {object} Quiz
 * @property {boolean} asking
 * @property {(verdict: import("./quiz.js").Verdict, picked?: any) => void} answer
 * @property {any} [picked]
 */
/**
 * Where a player stands, as the parameters of a link. Null is the default.
 * @typedef {{step?: number | string | null, predict?: boolean | number | string | null}} Place
 */

const STEP_MS = 1100;
const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
// A presenter's remote control sends the page keys.
const PRESENT_KEYS = { ...KEYS, PageUp: -1, PageDown: 1 };
/** @type {Scene} */
const BLANK = { length: 0, draw: () => "" };

/**
 * @param {object} options
 * @param {(step: number) => void} [options.onStep] hears of each move, and of Predict's switch
 * @param {Element[]} [options.tools] more buttons for the menu
 */
export function createPlayer({ onStep = () => {}, tools = [] } = {}) {
  let scene = BLANK;
  let step = 0;
  let frame = null; // the next animation frame, while playing
  let answered = null; // the verdict and the pick, at this step
  const score = createScore();

  const transport = createTransport({
    onMove: (steps) => seek(step + steps),
    onSeek: seek,
    onPlay: () => (frame ? stop() : play()),
  });
  const predict = checkbox("Predict", restartQuiz, {
    title: "Choose each step yourself, then see the answer",
  });
  const speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const presentButton = button("Present", () => present(element, press), {
    title: "Fill the window, for a projector",
  });
  const worksheet = button("Save a worksheet", () => saveWorksheet(scene.worksheet()), {
    title: "A page to print, with its answer key",
  });
  const more = menu(
    "More",
    h("label", { class: "tt-bar" }, "Speed", speed),
    presentButton,
    worksheet,
    tools,
  );
  const above = h("div");
  const caption = h("p", { class: "tt-caption", "aria-live": "polite" });
  const below = h("div", { class: "tt-below" });
  const element = h(
    "div",
    { class: "tt-player", role: "group", "aria-label": "Player", tabindex: -1, onkeydown: press },
    h("div", { class: "tt-bar tt-controls" }, transport.elements, predict, more),
    above,
    caption,
    below,
  );

  const asking = () => predict.input.checked && !answered && Boolean(scene.asks?.(step));

  function press(event) {
    const steps = (element.matches(".tt-presenting") ? PRESENT_KEYS : KEYS)[event.key];
    const taken = event.target.matches("select, textarea, input:not([type=checkbox])");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!steps || taken || modified || event.defaultPrevented) return;
    event.preventDefault();
    seek(step + steps);
  }

  function restartQuiz() {
    score.clear();
    seek(step);
  }

  /** @type {Quiz["answer"]} */
  function answer(verdict, picked) {
    answered = { ...VERDICTS[verdict], picked };
    score.record(step, verdict);
    draw();
    transport.focusNext();
  }

  function draw() {
    const hadFocus = element.contains(document.activeElement);
    const outcome =
      answered && h("strong", { class: answered.look }, `${answered.text} (${score.text}). `);
    setChildren(
      caption,
      outcome,
      scene.draw(step, { asking: asking(), answer, picked: answered?.picked }),
    );
    transport.showStep(step, scene.length);
    // What had the focus may be gone, and the keys should go on working.
    if (hadFocus && !element.contains(document.activeElement))
      element.focus({ preventScroll: true });
  }

  function go(target) {
    step = Math.max(0, Math.min(scene.length, Math.trunc(target) || 0));
    answered = null;
    draw();
    onStep(step);
  }

  function seek(target) {
    stop();
    go(target);
  }

  /** In predict mode, playing waits at each question, and then leaves time to read the verdict. */
  function play() {
    let due = 0.4; // of a step, so that the first move comes soon after the click
    let before = performance.now();
    function tick(now) {
      due += (Math.min(now - before, 250) * Number(speed.value)) / STEP_MS;
      before = now;
      frame = requestAnimationFrame(tick);
      if (asking()) due = -1;
      if (due < 1) return;
      go(step + (predict.input.checked && scene.asks ? 1 : due));
      due %= 1;
      if (step === scene.length) stop();
    }
    if (step === scene.length) go(0);
    if (!scene.length) return;
    frame = requestAnimationFrame(tick);
    transport.showPlaying(true);
    caption.setAttribute("aria-live", "off");
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = null;
    transport.showPlaying(false);
    caption.setAttribute("aria-live", "polite");
  }

  return {
    element,
    go,
    stop,
    /** For keys that were pressed outside the player. */
    press,
    get step() {
      return step;
    },
    get predicting() {
      return predict.input.checked;
    },
    get place() {
      return { step: step || null, predict: predict.input.checked ? 1 : null };
    },
    /**
     * Open a scene at a place. Predict stays as it is unless the place names it, and the score
     * starts again unless these are the same questions, drawn another way.
     * @param {Scene} next
     * @param {Place} place
     */
    load(next = BLANK, place = {}, { sameQuestions = false } = {}) {
      stop();
      scene = next;
      if (!sameQuestions) score.clear();
      if (place.predict !== undefined) predict.input.checked = Boolean(Number(place.predict));
      predict.hidden = !scene.asks;
      worksheet.hidden = !scene.worksheet;
      setChildren(above, scene.above);
      setChildren(below, scene.below);
      go(Number(place.step));
    },
  };
}

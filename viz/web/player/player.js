// The player: it steps through a scene, plays it, and asks the student to predict it.

/** @import { Child } from "../lib/dom.js" */
/** @import { LoadCode, SceneCode } from "./code-panel.js" */
/** @import { Verdict } from "./quiz.js" */
/** @import { Worksheet } from "./worksheet.js" */

import { button, checkbox, h, menu, setChildren } from "../lib/dom.js";
import { createCodePanel } from "./code-panel.js";
import { createPresentation } from "./present.js";
import { createScore, VERDICTS } from "./quiz.js";
import { createTransport } from "./transport.js";
import { saveWorksheet } from "./worksheet.js";

/**
 * Something to play, with steps from 0 to `length`.
 * @template [Picked=unknown]
 * @typedef {object} Scene
 * @property {number} length
 * @property {(step: number, quiz: Quiz<Picked>) => Child} draw updates the elements, and returns
 *   the caption
 * @property {Child} [above] goes above the caption
 * @property {Child} [below]
 * @property {(step: number) => boolean} [asks] whether Predict has a question at this step
 * @property {(step: number) => string | undefined} [whyNoQuestion] a clause, for a step with none
 * @property {() => Worksheet} [worksheet]
 * @property {SceneCode} [code]
 */
/**
 * While `asking`, a scene hides its answer, and reports the student's pick. The step is then drawn
 * again, with that pick as `picked`.
 * @template [Picked=unknown]
 * @typedef {object} Quiz
 * @property {boolean} asking
 * @property {(verdict: Verdict, picked?: Picked) => void} answer
 * @property {Picked} [picked]
 */
/**
 * Where a player stands, as the parameters of a link. Null is the default.
 * @typedef {object} Place
 * @property {number | null} [step]
 * @property {boolean | null} [predict]
 * @property {boolean | null} [present]
 * @property {boolean | null} [code]
 */

const STEP_MS = 1100;
const SPEEDS = [0.5, 1, 2, 4, 16, 64];
/** @type {Record<string, number | undefined>} */
const KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
/** A presenter's remote sends these. A slider would take Page Down as a jump backwards. */
const REMOTE_KEYS = /** @type {typeof KEYS} */ ({
  PageUp: -1,
  PageDown: 1,
  ArrowUp: -1,
  ArrowDown: 1,
});
/** @type {Scene} */
const BLANK = { length: 0, draw: () => "" };

/**
 * @param {object} options
 * @param {(step: number) => void} [options.onStep] hears of each change to `place`
 * @param {Element[]} [options.tools] more buttons for the menu
 * @param {LoadCode} [options.loadCode] with none, there is no Show the code
 */
export function createPlayer({ onStep = () => {}, tools = [], loadCode } = {}) {
  let scene = BLANK;
  let step = 0;
  let frame = 0; // the next animation frame, while playing
  /** @type {{verdict: Verdict, picked: unknown} | null} */
  let answered = null; // at this step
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
  const codePanel = loadCode && createCodePanel(loadCode);
  const showCode = checkbox("Show the code", toggleCode);
  const presentButton = button("Present", startPresenting, {
    class: "tt-button tt-start-presenting",
    title: "Fill the window, for a projector",
  });
  const worksheet = button("Save a worksheet", saveTheWorksheet, {
    title: "A page to print, with its answer key",
  });
  const more = menu(
    "More",
    h("label", { class: "tt-bar" }, "Speed", speed),
    showCode,
    presentButton,
    worksheet,
    tools,
  );
  const caveat = h("p", { class: "tt-notice tt-caveat", hidden: true });
  const above = h("div");
  const caption = h("p", { class: "tt-caption", "aria-live": "polite" });
  const below = h("div", { class: "tt-below" });
  const stage = h("div", { class: "tt-scene" }, above, caption, below);
  const element = h(
    "div",
    { class: "tt-player", role: "group", "aria-label": "Player", tabindex: -1, onkeydown: press },
    h("div", { class: "tt-bar tt-controls" }, transport.elements, predict, more),
    caveat,
    h("div", { class: "tt-scene-and-code" }, stage, codePanel?.element),
  );
  const presentation = createPresentation(element, { onKey: press, onClose: () => onStep(step) });

  const isQuiz = () => predict.input.checked && Boolean(scene.asks);
  const asking = () => isQuiz() && !answered && Boolean(scene.asks?.(step));

  function press(/** @type {KeyboardEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    const hearsRemote = presentation.isOpen || (target === transport.scrubber && isPageKey(event));
    const steps = KEYS[event.key] ?? (hearsRemote && REMOTE_KEYS[event.key]);
    const taken = target.matches("select, textarea, input:not([type=checkbox], [type=range])");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!steps || taken || modified || event.defaultPrevented) return;
    event.preventDefault();
    seek(step + steps);
  }

  function restartQuiz() {
    score.clear();
    seek(step);
  }

  function toggleCode() {
    more.open = false;
    element.focus({ preventScroll: true });
    draw();
    onStep(step);
  }

  function startPresenting() {
    more.open = false;
    presentation.setOpen(true);
    draw();
    onStep(step);
  }

  function saveTheWorksheet() {
    if (scene.worksheet) saveWorksheet(scene.worksheet(), element, caveat.textContent);
  }

  /** @type {Quiz["answer"]} */
  function answer(verdict, picked) {
    answered = { verdict, picked };
    score.record(step, verdict);
    draw();
    transport.focusNext();
  }

  /** What Predict says before the caption: a verdict, the final score, or why it does not ask. */
  function quizRemark() {
    if (answered) {
      const { text, look } = VERDICTS[answered.verdict];
      return h("strong", { class: look }, `${text} (${score.text}). `);
    }
    if (!isQuiz() || asking()) return null;
    if (step === scene.length) {
      if (score.answered) return h("strong", {}, `Your score: ${score.text}. `);
      return h("span", { class: "tt-muted" }, "This is the end. Step back for the questions. ");
    }
    const reason = scene.whyNoQuestion?.(step);
    return reason && h("span", { class: "tt-muted" }, `No question here: ${reason}. `);
  }

  function draw() {
    const hadFocus = element.matches(":focus-within");
    const code = showCode.input.checked && scene.code;
    codePanel?.show(code ? { code, mark: code.markAt(step, asking()) } : null);
    const quiz = { asking: asking(), answer, picked: answered?.picked };
    setChildren(caption, quizRemark(), scene.draw(step, quiz));
    transport.showStep(step, scene.length);
    // What had the focus may be gone, and the keys should go on working.
    if (hadFocus && !element.matches(":focus-within")) element.focus({ preventScroll: true });
  }

  function moveTo(/** @type {number} */ target) {
    step = Math.max(0, Math.min(scene.length, Math.trunc(target) || 0));
    answered = null;
    draw();
  }

  function go(/** @type {number} */ target) {
    moveTo(target);
    onStep(step);
  }

  function seek(/** @type {number} */ target) {
    stop();
    go(target);
  }

  /** In predict mode, playing waits at each question, and then leaves time to read the verdict. */
  function play() {
    let due = 0.4; // of a step, so that the first move comes soon after the click
    let before = performance.now();
    function tick(/** @type {number} */ now) {
      due += (Math.min(now - before, 250) * Number(speed.value)) / STEP_MS;
      before = now;
      frame = requestAnimationFrame(tick);
      if (asking()) due = -1;
      if (due < 1) return;
      go(step + (isQuiz() ? 1 : due));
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
    frame = 0;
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
    /** @returns {Required<Place>} */
    get place() {
      return {
        step: step || null,
        predict: predict.input.checked || null,
        present: presentation.isOpen || null,
        code: showCode.input.checked || null,
      };
    },
    /** What Present and worksheets must say, since they leave the rest of the page behind. */
    setCaveat(/** @type {string | null} */ text) {
      caveat.textContent = text;
      caveat.hidden = !text;
    },
    /**
     * Open a scene at a place. A mode stays as it is unless the place names it, and the score
     * starts again unless these are the same questions, drawn another way. If `quiet`, `onStep`
     * does not hear of it.
     * @template Picked
     * @param {Scene<Picked>} [next]
     * @param {Place} place
     */
    load(next, place = {}, { sameQuestions = false, quiet = false } = {}) {
      stop();
      // A scene is only ever handed back what it picked itself.
      scene = /** @type {Scene | undefined} */ (next) ?? BLANK;
      if (!sameQuestions) score.clear();
      if (place.predict !== undefined) predict.input.checked = Boolean(place.predict);
      if (place.code !== undefined) showCode.input.checked = Boolean(place.code);
      if (!next) presentation.setOpen(false);
      else if (place.present !== undefined) presentation.setOpen(Boolean(place.present));
      predict.hidden = !scene.asks;
      showCode.hidden = !(codePanel && scene.code);
      worksheet.hidden = !scene.worksheet;
      setChildren(above, scene.above);
      setChildren(below, scene.below);
      moveTo(place.step ?? 0);
      if (!quiet) onStep(step);
    },
  };
}

function isPageKey(/** @type {KeyboardEvent} */ event) {
  return event.key.startsWith("Page");
}

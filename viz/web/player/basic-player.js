// The core of the player: it steps through a scene, plays it, and asks the student to predict it.
// `player.js` adds the More menu.

/** @import { Place, Quiz, Scene } from "./player.js" */
/** @import { Verdict } from "./quiz.js" */

import { checkbox, h, setChildren } from "../lib/dom.js";
import { createScore, VERDICTS } from "./quiz.js";
import { createTransport } from "./transport.js";

const STEP_MS = 1100;
/** @type {Record<string, number | undefined>} */
const KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
/** @type {typeof KEYS} A presenter's remote sends these. */
const REMOTE_KEYS = { PageUp: -1, PageDown: 1, ArrowUp: -1, ArrowDown: 1 };
/** @type {Scene} */
const BLANK = { length: 0, draw: () => "" };

/**
 * @param {object} options
 * @param {(step: number) => void} [options.onStep] hears of each change to the step or to Predict
 * @param {(step: number, asking: boolean) => void} [options.onDraw]
 * @param {() => number} [options.speed] 1 is about a step a second
 * @param {() => boolean} [options.isPresenting]
 * @param {Element} [options.menu] goes after the controls
 * @param {Element} [options.aside] goes beside the scene
 */
export function createBasicPlayer(options = {}) {
  const { onStep, onDraw, speed = () => 1, isPresenting, menu, aside } = options;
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
  const above = h("div");
  const caption = h("p", { class: "tt-caption", "aria-live": "polite" });
  const below = h("div", { class: "tt-below" });
  const stage = h("div", { class: "tt-scene" }, above, caption, below);
  const element = h(
    "div",
    { class: "tt-player", role: "group", "aria-label": "Player", tabindex: -1, onkeydown: press },
    h("div", { class: "tt-bar tt-controls" }, transport.elements, predict, menu),
    h("div", { class: "tt-scene-and-code" }, stage, aside),
  );

  const isQuiz = () => predict.input.checked && Boolean(scene.asks);
  const asking = () => isQuiz() && !answered && Boolean(scene.asks?.(step));

  function press(/** @type {KeyboardEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    // Left to itself, the slider would take a remote's Page Down as a jump backwards.
    const isPagingSlider = target === transport.scrubber && event.key.startsWith("Page");
    const hearsRemote = isPagingSlider || isPresenting?.();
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
    onDraw?.(step, asking());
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
    onStep?.(step);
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
      due += (Math.min(now - before, 250) * speed()) / STEP_MS;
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
    draw,
    /** For keys that were pressed outside the player. */
    press,
    get step() {
      return step;
    },
    get predicting() {
      return predict.input.checked;
    },
    /**
     * Open a scene at a place, without telling `onStep`. Predict stays as it is unless the place
     * names it, and its score starts again unless these are the same questions, drawn another way.
     * @template Picked
     * @param {Scene<Picked>} [next]
     * @param {Place} place
     */
    load(next, place = {}, sameQuestions = false) {
      stop();
      // A scene is only ever handed back what it picked itself.
      scene = /** @type {Scene | undefined} */ (next) ?? BLANK;
      if (!sameQuestions) score.clear();
      if (place.predict !== undefined) predict.input.checked = Boolean(place.predict);
      predict.hidden = !scene.asks;
      setChildren(above, scene.above);
      setChildren(below, scene.below);
      moveTo(place.step ?? 0);
    },
  };
}

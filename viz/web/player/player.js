// The player with its More menu: the speed, Show the code, Present and worksheets.

/** @import { Child } from "../lib/dom.js" */
/** @import { LoadCode, SceneCode } from "./code-panel.js" */
/** @import { Verdict } from "./quiz.js" */
/** @import { Worksheet } from "./worksheet.js" */

import { button, checkbox, h, menu } from "../lib/dom.js";
import { createBasicPlayer } from "./basic-player.js";
import { createCodePanel } from "./code-panel.js";
import { createPresentation } from "./present.js";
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

const SPEEDS = [0.5, 1, 2, 4, 16, 64];

/**
 * @param {object} options
 * @param {(step: number) => void} [options.onStep] hears of each change to `place`
 * @param {Element[]} [options.tools] more buttons for the menu
 * @param {LoadCode} [options.loadCode] with none, there is no Show the code
 */
export function createPlayer({ onStep = () => {}, tools = [], loadCode } = {}) {
  /** @type {Pick<Scene, "code" | "worksheet">} */
  let scene = {};

  const speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const codePanel = loadCode && createCodePanel(loadCode);
  const showCode = checkbox("Show the code", changeMode);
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
  const player = createBasicPlayer({
    onStep,
    onDraw: drawCode,
    speed: () => Number(speed.value),
    isPresenting: /** @returns {boolean} */ () => presentation.isOpen,
    menu: more,
    aside: codePanel?.element,
  });
  const { element } = player;
  const caveat = h("p", { class: "tt-notice tt-caveat", hidden: true });
  element.prepend(caveat);
  const presentation = createPresentation(element, {
    onKey: player.press,
    onClose: () => onStep(player.step),
  });

  function drawCode(/** @type {number} */ step, /** @type {boolean} */ asking) {
    const code = showCode.input.checked && scene.code;
    codePanel?.show(code ? { code, mark: code.markAt(step, asking) } : null);
  }

  function changeMode() {
    more.open = false;
    element.focus({ preventScroll: true });
    player.draw();
    onStep(player.step);
  }

  function startPresenting() {
    presentation.setOpen(true);
    changeMode();
  }

  function saveTheWorksheet() {
    if (scene.worksheet) saveWorksheet(scene.worksheet(), element, caveat.textContent);
  }

  return {
    element,
    go: player.go,
    stop: player.stop,
    press: player.press,
    get step() {
      return player.step;
    },
    get predicting() {
      return player.predicting;
    },
    /** @returns {Required<Place>} */
    get place() {
      return {
        step: player.step || null,
        predict: player.predicting || null,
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
      scene = next ?? {};
      if (place.code !== undefined) showCode.input.checked = Boolean(place.code);
      if (!next) presentation.setOpen(false);
      else if (place.present !== undefined) presentation.setOpen(Boolean(place.present));
      showCode.hidden = !(codePanel && scene.code);
      worksheet.hidden = !scene.worksheet;
      player.load(next, place, sameQuestions);
      if (!quiet) onStep(player.step);
    },
  };
}

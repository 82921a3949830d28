// The player: transport buttons, a scrubber and predict mode, round a scene that draws each step.

import { button, checkbox, h, number, setChildren, svg } from "../lib/dom.js";

const STEP_MS = 1100;
const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const BLANK = { length: 0, draw: () => "" };
const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  previous: "M11 3v10L4 8z",
  next: "M5 3v10l7-5z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function iconButton(icon, label, onclick) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[icon] }),
  );
  return button(picture, onclick, {
    "aria-label": label,
    title: label,
    class: "tt-button tt-icon",
  });
}

/**
 * A scene has steps from 0 to `length`, and two optional elements, `above` and `below` the caption.
 * Its `draw(step, quiz)` updates them and returns the caption's content.
 *
 * A scene with `asks(step)` offers predict mode. Where that is true, `quiz.asking` tells `draw` to
 * hide the answer and call `quiz.answer(isRight)` on the student's pick; the step is then redrawn.
 *
 * The result has `element`, `step`, `predicting`, `load(scene, step)`, `go(step)`, `stop()`, and
 * `press(event)` for keys that were pressed outside it.
 */
export function createPlayer({ onStep = () => {} } = {}) {
  let scene = BLANK;
  let step = 0;
  let frame = null;
  let verdict = null; // of the student's pick at this step
  const score = { right: 0, asked: 0 };

  const jump = (target) => () => (stop(), go(target()));
  const moves = {
    Home: jump(() => 0),
    ArrowLeft: jump(() => step - 1),
    ArrowRight: jump(() => step + 1),
    End: jump(() => scene.length),
  };
  const back = [
    iconButton("first", "First step", moves.Home),
    iconButton("previous", "Previous step", moves.ArrowLeft),
  ];
  const forward = [
    iconButton("next", "Next step", moves.ArrowRight),
    iconButton("last", "Last step", moves.End),
  ];
  const playButton = button("Play", () => (frame ? stop() : play()), {
    class: "tt-button tt-primary tt-play",
  });
  const scrubber = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: jump(() => scrubber.valueAsNumber),
  });
  const counter = h("span", { class: "tt-counter" });
  const speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const predict = checkbox("Predict", restartQuiz, {
    title: "Pick the next merge yourself, then see the answer",
  });
  const above = h("div");
  const caption = h("p", { class: "tt-caption", "aria-live": "polite" });
  const below = h("div");
  const controls = h(
    "div",
    { class: "tt-bar" },
    h("div", { class: "tt-transport" }, back, playButton, forward),
    scrubber,
    counter,
    speed,
    predict,
  );
  const element = h(
    "div",
    { class: "tt-player", role: "group", "aria-label": "Player", tabindex: -1, onkeydown: press },
    controls,
    above,
    caption,
    below,
  );

  function press(event) {
    const taken = event.target.matches("select, textarea, input:not([type=checkbox])");
    if (taken || !moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moves[event.key]();
  }

  function restartQuiz() {
    stop();
    Object.assign(score, { right: 0, asked: 0 });
    go(step);
  }

  function answer(isRight) {
    verdict = isRight;
    score.asked += 1;
    score.right += isRight ? 1 : 0;
    draw();
    forward[0].focus(); // the button that was picked is gone
  }

  function draw() {
    const asking =
      predict.input.checked && verdict === null && !frame && Boolean(scene.asks?.(step));
    const outcome =
      verdict !== null &&
      h(
        "strong",
        { class: verdict ? "tt-good" : "tt-bad" },
        verdict ? "✓ Right" : "✗ Not that one",
        ` (${score.right} of ${score.asked}). `,
      );
    setChildren(caption, outcome, scene.draw(step, { asking, answer }));
    scrubber.value = step;
    counter.textContent = `${number(step)} of ${number(scene.length)}`;
    // Not `disabled`, which would take the keyboard's focus away at either end.
    for (const each of back) each.classList.toggle("tt-spent", step === 0);
    for (const each of forward) each.classList.toggle("tt-spent", step === scene.length);
  }

  function go(target) {
    step = Math.max(0, Math.min(scene.length, Math.trunc(target) || 0));
    verdict = null;
    draw();
    onStep(step);
  }

  function play() {
    let due = 0.4; // of a step, so that the first move comes soon after the click
    let before = performance.now();
    const tick = (now) => {
      due += (Math.min(now - before, 250) * speed.value) / STEP_MS;
      before = now;
      frame = requestAnimationFrame(tick);
      if (due >= 1) go(step + due);
      due %= 1;
      if (step === scene.length) stop();
    };
    frame = requestAnimationFrame(tick);
    playButton.textContent = "Pause";
    caption.setAttribute("aria-live", "off");
    go(step === scene.length ? 0 : step);
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = null;
    playButton.textContent = "Play";
    caption.setAttribute("aria-live", "polite");
  }

  return {
    element,
    go,
    stop,
    press,
    get predicting() {
      return predict.input.checked;
    },
    set predicting(on) {
      predict.input.checked = on;
    },
    get step() {
      return step;
    },
    load(next = BLANK, at = 0) {
      stop();
      scene = next;
      scrubber.max = scene.length;
      predict.hidden = !scene.asks;
      setChildren(above, scene.above);
      setChildren(below, scene.below);
      go(at);
    },
  };
}

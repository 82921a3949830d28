// The lesson above a page: its question, the task, the answer to unfold, and the way on.

/** @import { LessonView } from "../../contract/pages/tour.js" */
/** @import { App } from "../../shell/page.js" */
/** @import { Place } from "./progress.js" */

import { DEFINITIONS } from "../../lib/definitions.js";
import { button, h, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { markDone, openLesson } from "./progress.js";

const TERMS = /\b(ids?|bytes?|vocabulary|merges?|ranks?|scores?|corpus|loss|round trip)\b/;

/** Tokens stand between backticks. A term of the glossary explains itself where it first comes. */
function prose(/** @type {string} */ text) {
  const explained = new Set();
  function withTerm(/** @type {string} */ words, /** @type {number} */ index) {
    if (index % 2 === 0) return words;
    const key = /** @type {keyof typeof DEFINITIONS} */ (
      words in DEFINITIONS ? words : words.slice(0, -1)
    );
    if (explained.has(key)) return words;
    explained.add(key);
    return term(key, words);
  }
  const parts = text.split(/`([^`]+)`/);
  return parts.map((part, at) => (at % 2 ? h("code", {}, part) : part.split(TERMS).map(withTerm)));
}

/**
 * `show(place)` draws that lesson, or with none hides it. `leave()` takes it off the page.
 * @param {App} app
 * @param {() => void} leave
 */
export function createLesson(app, leave) {
  const element = h("section", { class: "tt-lesson", "aria-label": "Lesson", hidden: true });
  /** @type {LessonView[]} */
  let lessons = [];
  /** @type {Place | null | undefined} */
  let wanted = null;
  /** @type {string | null} the name of the lesson whose answer is open */
  let unfolded = null;

  async function show(/** @type {Place | null | undefined} */ place) {
    wanted = place;
    if (place && !lessons.length) lessons = (await app.actOn("tour", "lessons")) ?? [];
    if (wanted !== place) return;
    const index = lessons.findIndex(({ name }) => name === place?.name);
    const exists = place && lessons[index]?.experiments[place.experiment];
    element.hidden = !exists;
    if (!exists) return setChildren(element);
    // Whoever steps through the tour by keyboard stays on the same button.
    const focused = element.querySelector(":focus")?.id;
    draw(index, place.experiment);
    if (focused) document.getElementById(focused)?.focus();
  }

  function draw(/** @type {number} */ index, /** @type {number} */ current) {
    const lesson = lessons[index];
    const experiment = lesson.experiments[current];
    const answer = h(
      "div",
      { class: "tt-lesson-answer", id: "tt-lesson-answer" },
      lesson.answer.split("\n\n").map((paragraph) => h("p", {}, prose(paragraph))),
      experiment.result !== "" && h("p", {}, h("strong", {}, "Here: "), prose(experiment.result)),
    );
    const unfold = button("Answer", () => setUnfolded(unfolded !== lesson.name), {
      id: "tt-lesson-unfold",
      "aria-controls": answer.id,
    });
    function setUnfolded(/** @type {boolean} */ open) {
      unfolded = open ? lesson.name : null;
      answer.hidden = !open;
      unfold.ariaExpanded = String(open);
      if (open) markDone(app, lesson.name);
    }
    setUnfolded(unfolded === lesson.name);
    setChildren(
      element,
      h("h2", {}, lesson.question),
      steps(index),
      h("p", { class: "tt-lesson-task" }, prose(experiment.task)),
      h("div", { class: "tt-bar tt-lesson-tools" }, experiments(lesson, current), unfold),
      answer,
    );
  }

  /** Pressing the current experiment sets it up afresh. */
  function experiments(/** @type {LessonView} */ lesson, /** @type {number} */ current) {
    const buttons = lesson.experiments.map(({ label }, index) =>
      button(label, () => openLesson(app, lesson, index), {
        id: `tt-lesson-experiment-${index}`,
        "aria-pressed": String(index === current),
      }),
    );
    return h("div", { class: "tt-choice", role: "group", "aria-label": "Experiment" }, buttons);
  }

  function steps(/** @type {number} */ index) {
    const [previous, following] = [lessons[index - 1], lessons[index + 1]];
    function next() {
      markDone(app, lessons[index].name);
      if (following) openLesson(app, following);
      else app.open("tour");
    }
    return h(
      "div",
      { class: "tt-bar tt-lesson-steps" },
      h("span", { class: "tt-small tt-muted" }, `Lesson ${index + 1} of ${lessons.length}`),
      button("Previous", () => openLesson(app, previous), {
        id: "tt-lesson-previous",
        "aria-label": "Previous lesson",
        disabled: !previous,
      }),
      button(following ? "Next" : "Finish", next, {
        id: "tt-lesson-next",
        class: "tt-button tt-primary",
        "aria-label": following ? "Next lesson" : "Finish the tour",
      }),
      button("✕", leave, {
        class: "tt-button tt-plain",
        "aria-label": "Leave the tour",
        title: "Leave the tour",
      }),
    );
  }

  return { element, show };
}

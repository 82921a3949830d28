// The Tour page: every lesson, and how far the visitor has come. Data: `viz/pages/tour.py`.

/** @import { LessonView, TourView } from "../../contract/pages/tour.js" */
/** @import { DrawnPage, Page } from "../../shell/page.js" */

import { button, h, setChildren } from "../../lib/dom.js";
import { lessonToResume, openLesson, progressOf, saveProgress } from "./progress.js";

/**
 * @param {HTMLElement} root
 * @param {Page<"tour">} page
 * @returns {DrawnPage<"tour">}
 */
export function create(root, page) {
  /** @type {LessonView[]} */
  let lessons = [];

  function opening() {
    const progress = progressOf(page);
    const next = lessonToResume(lessons, progress);
    const done = lessons.filter(({ name }) => progress.done.includes(name)).length;
    const label =
      next && progress.last ? `Continue with lesson ${lessons.indexOf(next) + 1}` : "Start";
    function clearProgress() {
      saveProgress(page, null);
      page.offerUndo("Your progress was cleared.", () => {
        saveProgress(page, progress);
        draw();
      });
      draw();
      root.querySelector("button")?.focus();
    }
    return h(
      "header",
      { class: "tt-stack" },
      h("h2", {}, `Tokenizers in ${lessons.length} questions`),
      h(
        "p",
        { class: "tt-muted" },
        "Each lesson sets up an experiment on one of the other pages. Guess, try it, then open the answer.",
      ),
      h(
        "div",
        { class: "tt-bar" },
        next && button(label, () => openLesson(page, next), { class: "tt-button tt-primary" }),
        !next && button("Try a text of your own", () => page.open("explore")),
        progress.last && [
          h("span", { role: "status" }, `${done} of ${lessons.length} done`),
          button("Clear my progress", clearProgress, { class: "tt-button tt-plain tt-muted" }),
        ],
      ),
    );
  }

  /** A real link, so that a lecturer can copy it. */
  function card(/** @type {LessonView} */ lesson) {
    const isDone = progressOf(page).done.includes(lesson.name);
    function follow(/** @type {MouseEvent} */ event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      openLesson(page, lesson);
    }
    return h(
      "a",
      { class: "tt-card", href: `?lesson=${encodeURIComponent(lesson.name)}`, onclick: follow },
      h("span", { class: "tt-tour-number" }, lessons.indexOf(lesson) + 1),
      h("strong", {}, lesson.question),
      isDone && h("span", { class: "tt-small tt-good" }, "✓ Done"),
    );
  }

  function draw() {
    // Lessons keep their order, so a part's heading comes again if another stands between.
    /** @type {LessonView[][]} */
    const runs = [];
    for (const lesson of lessons) {
      const run = runs.at(-1);
      if (run?.[0].part === lesson.part) run.push(lesson);
      else runs.push([lesson]);
    }
    const parts = runs.map((run) => [
      h("h3", { class: "tt-heading" }, run[0].part),
      h("div", { class: "tt-tour-cards" }, run.map(card)),
    ]);
    setChildren(root, h("div", { class: "tt-tour tt-stack" }, opening(), parts));
  }

  function update(/** @type {TourView} */ view) {
    lessons = view.lessons;
    if (view.missing) page.notify(`This Tour has no lesson named “${view.missing}”.`);
    const linked = lessons.find(({ name }) => name === page.options.lesson);
    if (!linked) return draw();
    page.note({ lesson: null }); // so that Back comes to the list, and not here again
    openLesson(page, linked);
  }

  return { update };
}

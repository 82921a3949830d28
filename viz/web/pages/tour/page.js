// The Tour page: every lesson, and how far the visitor has come. Data: `viz/pages/tour.py`.

import { button, h, setChildren } from "../../lib/dom.js";
import { forgetProgress, lessonToResume, openLesson, progressOf } from "./progress.js";

/** @param {import("../../shell/main.js").Page} page */
export function create(root, page) {
  /** @type {import("./progress.js").Lesson[]} */
  let lessons = [];

  function opening() {
    const progress = progressOf(page);
    const next = lessonToResume(lessons, progress);
    const done = lessons.filter(({ name }) => progress.done.includes(name)).length;
    const label = progress.last ? `Continue with lesson ${lessons.indexOf(next) + 1}` : "Start";
    function startAgain() {
      forgetProgress(page);
      draw();
      root.querySelector("button").focus();
    }
    return h(
      "header",
      { class: "tt-stack" },
      h("h2", {}, `Tokenizers in ${lessons.length} questions`),
      h(
        "p",
        { class: "tt-muted" },
        "Each lesson sets up an experiment and stays above it. Guess, try, then unfold the answer. ",
        "All work offline; real models, such as GPT-2, are downloaded when you pick them.",
      ),
      h(
        "div",
        { class: "tt-bar" },
        next && button(label, () => openLesson(page, next), { class: "tt-button tt-primary" }),
        !next && button("Try a text of your own", () => page.open("explore")),
        progress.last && [
          h("span", { role: "status" }, `${done} of ${lessons.length} done`),
          button("Clear my progress", startAgain, { class: "tt-button tt-plain tt-muted" }),
        ],
      ),
    );
  }

  /** A real link, so that a lecturer can copy it. */
  function card(/** @type {import("./progress.js").Lesson} */ lesson) {
    const isDone = progressOf(page).done.includes(lesson.name);
    function follow(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      openLesson(page, lesson);
    }
    const labels = lesson.experiments.map(({ label }) => label);
    return h(
      "a",
      { class: "tt-card", href: `?lesson=${lesson.name}`, onclick: follow },
      h("span", { class: "tt-tour-number" }, lessons.indexOf(lesson) + 1),
      h("strong", {}, lesson.question),
      h("span", { class: "tt-small tt-muted" }, labels.join(" · ")),
      isDone && h("span", { class: "tt-small tt-good" }, "✓ Done"),
    );
  }

  function draw() {
    const parts = [...new Set(lessons.map(({ part }) => part))].map((part) => [
      h("h3", { class: "tt-heading" }, part),
      h("div", { class: "tt-tour-cards" }, lessons.filter((it) => it.part === part).map(card)),
    ]);
    setChildren(root, h("div", { class: "tt-tour tt-stack" }, opening(), parts));
  }

  function update(view) {
    lessons = view.lessons;
    const options = /** @type {{ lesson?: string }} */ (page.options);
    const linked = lessons.find(({ name }) => name === options.lesson);
    if (!linked) return draw();
    page.note({ lesson: null }); // so that Back comes to the list, and not here again
    openLesson(page, linked);
  }

  return { update, dispose() {} };
}

// How far a visitor has come in the tour. It is kept in the browser from one visit to the next.

/** @import { PageName } from "../../contract/index.js" */
/** @import { LessonView } from "../../contract/pages/tour.js" */
/** @import { App } from "../../shell/page.js" */

/** @typedef {{ name: string, experiment: number }} Place a lesson, and which of its experiments */
/** @typedef {{ done: string[], last: string | null }} Progress the names of lessons */

const KEY = "tour";

/** @returns {Progress} */
export function progressOf(/** @type {App} */ app) {
  const stored = /** @type {Progress | null | undefined} */ (app.recall(KEY));
  return { done: [], last: null, ...stored };
}

export function saveProgress(/** @type {App} */ app, /** @type {Progress | null} */ progress) {
  app.store(KEY, progress);
}

export function markDone(/** @type {App} */ app, /** @type {string} */ name) {
  const progress = progressOf(app);
  saveProgress(app, { ...progress, done: [...new Set([...progress.done, name])] });
}

/** The first lesson not yet done, from the one last opened on. Undefined when all are done. */
export function lessonToResume(
  /** @type {LessonView[]} */ lessons,
  /** @type {Progress} */ { done, last },
) {
  const from = Math.max(
    lessons.findIndex(({ name }) => name === last),
    0,
  );
  return [...lessons.slice(from), ...lessons].find(({ name }) => !done.includes(name));
}

/** Go to the experiment's page, set up as it says, with the lesson above it. */
export function openLesson(
  /** @type {App} */ app,
  /** @type {LessonView} */ lesson,
  experiment = 0,
) {
  const { page, link } = lesson.experiments[experiment];
  saveProgress(app, { ...progressOf(app), last: lesson.name });
  app.open(/** @type {PageName} */ (page), link, { name: lesson.name, experiment });
}

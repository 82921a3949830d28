// How far a visitor has come in the tour. It is kept in the browser from one visit to the next.

const KEY = "tour";

/**
 * @typedef {{ label: string, page: string, link: any, task: string, result: string }} Experiment
 * @typedef {{ name: string, part: string, question: string, answer: string,
 *   experiments: Experiment[] }} Lesson as `viz/pages/tour.py` gives it
 * @typedef {{ name: string, experiment: number }} Place a lesson, and which of its experiments
 * @typedef {typeof import("../../shell/main.js").app} App
 */

/** @returns {{ done: string[], last: string | null }} the names of lessons */
export function progressOf(/** @type {App} */ app) {
  return { done: [], last: null, ...app.recall(KEY) };
}

export function markDone(/** @type {App} */ app, /** @type {string} */ name) {
  const progress = progressOf(app);
  app.store(KEY, { ...progress, done: [...new Set([...progress.done, name])] });
}

export function forgetProgress(/** @type {App} */ app) {
  app.store(KEY, null);
}

/** The first lesson not yet done, from the one last opened on. Undefined when all are done. */
export function lessonToResume(/** @type {Lesson[]} */ lessons, { done, last }) {
  const from = Math.max(
    lessons.findIndex(({ name }) => name === last),
    0,
  );
  return [...lessons.slice(from), ...lessons].find(({ name }) => !done.includes(name));
}

/** Go to the experiment's page, set up as it says, with the lesson above it. */
export function openLesson(/** @type {App} */ app, /** @type {Lesson} */ lesson, experiment = 0) {
  const { page, link } = lesson.experiments[experiment];
  app.store(KEY, { ...progressOf(app), last: lesson.name });
  app.open(page, link, { name: lesson.name, experiment });
}

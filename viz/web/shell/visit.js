// One stay on one page: its code, its view, and what stands in the view's place when there is none.

import { h, setChildren } from "../lib/dom.js";
import { createLiveView } from "./live-view.js";
import { outlastBreak } from "./server.js";
import { noticeOf } from "./status.js";

/**
 * @import { Problem } from "../contract/pages/answers.js"
 * @import { Description } from "../contract/pages/picker.js"
 * @typedef {{ update(view: object, settled: boolean): void, dispose?(): void }} Drawn
 */

const VIEW_PREFIX = "view.";
const UNDRAWN = { message: "This page could not be drawn. Your work is still here.", retry: false };

/**
 * @param {import("./session.js").Session} session
 * @param {(left: AbortSignal) => object} pageFor gives what the page's `create` takes
 * @param {(tokenizers: Description[]) => void} onTokenizers hears of those that a view used
 */
export function startVisit(session, pageFor, onTokenizers) {
  const problems = h("div", { class: "tt-notices tt-stack" });
  // Until its first view its fields are empty, and a key in one would replace the visitor's text.
  const content = h("div", { class: "tt-page", hidden: true });
  const leaving = new AbortController();
  const catchUp = createLiveView(session, receive, leaving.signal);
  /** @type {Drawn | null} the page's code arrives while its first view is on its way */
  let drawn = null;
  /** @type {object | null} */
  let view = null;
  let problemsShown = "";
  let isBroken = false;

  /**
   * @param {import("./types.js").Answer} answer
   * @param {Record<string, unknown>} parts
   */
  function receive(answer, parts) {
    content.hidden &&= !answer.drawn;
    content.classList.toggle("tt-behind", !answer.drawn);
    if (isBroken) return;
    showProblems(answer.problems ?? [], !answer.drawn);
    onTokenizers(/** @type {Description[] | undefined} */ (parts.tokenizers) ?? []);
    if (!answer.drawn) return;
    const names = Object.keys(parts).filter((name) => name.startsWith(VIEW_PREFIX));
    view = Object.fromEntries(names.map((name) => [name.slice(VIEW_PREFIX.length), parts[name]]));
    draw();
  }

  function draw() {
    attempt(() => view && drawn?.update(view, session.tab.phase !== "stale"));
  }

  /** Run the page's own code. A fault in it may come from the state, which a fresh start mends. */
  function attempt(/** @type {() => unknown} */ work) {
    try {
      work();
    } catch (error) {
      reportError(error);
      showProblems([UNDRAWN], true);
    }
  }

  /** With no view, there may be no control on the page that could put the fault right. */
  function showProblems(/** @type {Problem[]} */ all, /** @type {boolean} */ hasFailed) {
    const shown = JSON.stringify([all, hasFailed]);
    if (shown === problemsShown) return;
    problemsShown = shown;
    function retry() {
      showProblems([], false);
      session.dispatch({ type: "retry" });
    }
    const afresh = { "Start this page afresh": () => session.dispatch({ type: "startAfresh" }) };
    const notice = (/** @type {Problem} */ each, /** @type {number} */ index) =>
      noticeOf(each.message, true, {
        ...(each.retry && { Retry: retry }),
        ...(hasFailed && index === all.length - 1 && afresh),
      });
    setChildren(problems, all.map(notice));
  }

  async function loadCode() {
    const code = await import(`../pages/${session.tab.entry.page}/page.js`).catch(() => null);
    if (leaving.signal.aborted) return;
    if (!code) return reloadForCode();
    attempt(() => {
      drawn = code.create(content, pageFor(leaving.signal));
    });
    isBroken = !drawn;
    draw();
    follow();
  }

  /** A browser does not try a module again once it has failed to fetch it. */
  async function reloadForCode() {
    const reload = () => leaving.signal.aborted || location.reload();
    if (await outlastBreak()) return reload();
    const message = "This page could not be fetched. Your work is kept.";
    problems.after(noticeOf(message, true, { Retry: reload }));
  }

  /** The tab's state has changed. */
  function follow() {
    content.ariaBusy = String(session.tab.phase !== "settled" || !drawn);
    catchUp();
  }

  loadCode();
  return {
    elements: [problems, content],
    follow,
    end() {
      leaving.abort();
      drawn?.dispose?.();
    },
  };
}

// The Compare page: the choice between its views. Data: `viz/pages/compare/`.

import { choice, h, setChildren } from "../../lib/dom.js";
import { shareMenu } from "../../lib/share.js";
import { linkHover } from "../../tokens/hover.js";
import { createBeforeAfter } from "./before-after.js";
import { createChatView } from "./chat.js";
import { createCorpusView } from "./corpus.js";
import { createFilesView } from "./files.js";
import { notices } from "./parts.js";
import { createTextView } from "./text.js";

/** @import { CompareView } from "../../contract/pages/compare.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Place } from "../../tokens/tokens.js" */
/** @typedef {import("../../shell/page.js").Page<"compare">} Page */
/** @typedef {(place: Place | null) => void} Light */
/**
 * One of the page's views.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Child} [controls] these go beside the choice of view
 * @property {Child} [saves] its buttons in the Share menu
 * @property {(view: CompareView, settled: boolean) => void} update is given only its own kind
 * @property {(place: Required<Place> | null) => void} [onLight] hears of the token under the pointer
 * @property {() => void} [dispose]
 */

const TITLES = {
  text: "On a text",
  corpus: "On a corpus",
  chat: "On a conversation",
  diff: "Before and after",
  files: "As files",
};

/** @type {Record<keyof typeof TITLES, (page: Page, light: Light) => View>} */
const VIEWS = {
  text: createTextView,
  corpus: createCorpusView,
  chat: createChatView,
  diff: createBeforeAfter,
  files: createFilesView,
};

/**
 * @param {HTMLElement} root
 * @param {Page} page
 * @returns {import("../../shell/page.js").DrawnPage<"compare">}
 */
export function create(root, page) {
  const tabs = choice("Compare", TITLES, (view) => page.set({ view }));
  const controls = h("div", { class: "tt-bar tt-push" });
  const [notes, error] = [h("div", { class: "tt-stack" }), h("div")];
  const saves = h("div", { class: "tt-stack" });
  const body = h("div");
  page.tools.append(shareMenu(page, { extras: [saves] }));
  root.append(
    h(
      "div",
      { class: "tt-stack tt-compare" },
      h("div", { class: "tt-bar tt-compare-bar" }, tabs, controls),
      notes,
      error,
      body,
    ),
  );
  /** @type {View | null} */
  let current = null;
  /** @type {CompareView["kind"]} */
  let currentKind = "none";
  const light = linkHover(root, (place) => current?.onLight?.(place));

  function open(/** @type {CompareView["kind"]} */ kind) {
    current?.dispose?.();
    current = kind === "none" ? null : VIEWS[kind](page, light);
    currentKind = kind;
    setChildren(body, current?.element);
    setChildren(controls, current?.controls);
    setChildren(saves, current?.saves);
    saves.hidden = !current?.saves;
  }

  return {
    update(view, settled) {
      if (settled) tabs.select(page.options.view);
      notices(notes, view.notes);
      // A view that opens takes its inputs from the options, so it waits until those are its own.
      if (view.kind !== currentKind && !settled) return;
      if (view.kind !== currentKind) open(view.kind);
      notices(error, [view.error], { bad: true });
      current?.update(view, settled);
    },
    dispose: () => current?.dispose?.(),
  };
}

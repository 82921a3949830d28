// The Compare page: the choice between its views. Data: `viz/pages/compare/`.

import { button, choice, h, setChildren } from "../../lib/dom.js";
import { shareMenu } from "../../lib/share.js";
import { linkHover } from "../../tokens/hover.js";
import { createBeforeAfter } from "./before-after.js";
import { createChatView } from "./chat.js";
import { createCorpusView } from "./corpus.js";
import { createFilesView } from "./files.js";
import { notices } from "./parts.js";
import { createTextView } from "./text.js";

/**
 * One of the page's views.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Element[]} [controls] these go beside the choice of view
 * @property {Record<string, () => void>} [saves] what it offers in the Share menu, by label
 * @property {(content: any, settled: boolean) => void} update
 * @property {(item: any) => void} [onLight] hears of the token under the pointer
 * @property {() => void} [dispose]
 */

const VIEWS = {
  text: { title: "On a text", create: createTextView },
  corpus: { title: "On a corpus", create: createCorpusView },
  chat: { title: "On a conversation", create: createChatView },
  diff: { title: "Before and after", create: createBeforeAfter },
  files: { title: "As files", create: createFilesView },
};

/** @param {import("../../shell/main.js").Page} page */
export function create(root, page) {
  const titles = Object.entries(VIEWS).map(([kind, { title }]) => [kind, title]);
  const tabs = choice("Compare", Object.fromEntries(titles), (view) => page.set({ view }));
  const controls = h("div", { class: "tt-bar tt-push" });
  const notes = h("div", { class: "tt-stack" });
  const saves = h("div", { class: "tt-stack" });
  const body = h("div");
  page.tools.append(shareMenu(page, { extras: [saves] }));
  root.append(
    h(
      "div",
      { class: "tt-stack tt-compare" },
      h("div", { class: "tt-bar tt-compare-bar" }, tabs, controls),
      notes,
      body,
    ),
  );
  /** @type {View} */
  let current = null;
  let currentKind = null;
  const light = linkHover(root, (item) => current?.onLight?.(item));

  function open(kind) {
    current?.dispose?.();
    current = kind && VIEWS[kind].create(page, light);
    currentKind = kind;
    const offered = Object.entries(current?.saves ?? {});
    setChildren(body, current?.element);
    setChildren(controls, current?.controls);
    setChildren(
      saves,
      offered.map(([label, save]) => button(label, save)),
    );
    saves.hidden = !offered.length;
  }

  return {
    update(view, settled) {
      if (settled) tabs.select(view.kind);
      notices(notes, view.notes);
      const kind = view.content && view.kind;
      // A view that opens takes its inputs from the options, so it waits until those are its own.
      if (kind !== currentKind && !settled) return;
      if (kind !== currentKind) open(kind);
      current?.update(view.content, settled);
    },
    dispose: () => current?.dispose?.(),
  };
}

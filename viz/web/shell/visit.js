// One stay on one page. It owns the page's state: the address, the history entry, the storage and
// the view all follow from it.

import { h, setChildren } from "../lib/dom.js";
import { act } from "./actions.js";
import { linkTo, pageUrl, pushEntry, replaceEntry } from "./address.js";
import { createLiveView } from "./live-view.js";
import { ownTokenizer, possibleNames, presentName } from "./own.js";
import { PAGES, remember, renamedIn } from "./pages.js";
import { changed, pairsOf, stateOf, withResets } from "./state.js";
import { noticeOf, notify } from "./status.js";

const VIEW_PREFIX = "view.";

/** @typedef {import("./state.js").Fields} Fields */

/**
 * @param {import("./address.js").Entry} entry
 * @param {() => void} onChange hears when `options` or `tokenizers` may have changed
 * @param {(state: import("./state.js").State) => void} reopen opens this page on another state
 */
export function createVisit(entry, onChange, reopen) {
  const problems = h("div", { class: "tt-notices tt-stack" });
  // Until its first view its fields are empty, and a key in one would replace the visitor's text.
  const content = h("div", { class: "tt-page", hidden: true });
  const live = createLiveView(request, receive);
  /** What the server last said: see `_describe_view` in `answers.py`. */
  let answered = { options: {}, link: null, blocked: null, resets: {}, tokenizers: [] };
  /** @type {Fields} changes since the last request was sent, which its answer does not know */
  let newer = {};
  /** @type {Fields} those of them that the server need not hear of */
  let noted = {};
  /** @type {(view: any, settled: boolean) => void} */
  let draw = null;
  let undrawn = null;
  let isBusy = true;
  let isOver = false;
  let problemsShown = "[]";

  function request() {
    answered.options = { ...answered.options, ...newer };
    answered.link &&= pairsOf(changed(stateOf(answered.link), noted));
    newer = {};
    noted = {};
    followRenames();
    // One that has gone must not be looked for on the Hub, where its name may mean another.
    const gone = (entry.own ?? []).filter((name) => !ownTokenizer(name));
    const own = Object.fromEntries(gone.map((name) => [name, { files: [], answers: {} }]));
    return { page: entry.page, state: entry.state, own };
  }

  /** An earlier history entry, or another tab, knows a renamed tokenizer by its old name. */
  function followRenames() {
    for (const name of entry.own ?? []) {
      const next = presentName(name);
      if (next && next !== name) entry = { ...entry, state: renamedIn(entry.state, name, next) };
    }
  }

  function receive({ fields, parts, sent }, settled) {
    const asSent = Object.entries(sent).map(([name, texts]) => [name, texts.at(-1)]);
    const options = { ...Object.fromEntries(asSent), ...fields.options };
    const { resets = answered.resets, tokenizers = [] } = parts;
    // A view that could not be made leaves the address alone, so that a reload can try again.
    const { link, blocked } = fields.drawn ? fields : { link: null, blocked: answered.blocked };
    answered = { options, link, blocked, resets, tokenizers };
    if (fields.drawn) pinTokenizers(options);
    content.hidden &&= !fields.drawn;
    content.classList.toggle("tt-behind", !fields.drawn);
    showProblems(fields.problems);
    isBusy = !settled || Boolean(fields.wait && !fields.wait.cancelled);
    showBusy();
    record(false);
    onChange();
    if (!fields.drawn) return;
    const names = Object.keys(parts).filter((name) => name.startsWith(VIEW_PREFIX));
    const view = Object.fromEntries(
      names.map((name) => [name.slice(VIEW_PREFIX.length), parts[name]]),
    );
    if (draw) draw(view, settled);
    else undrawn = [view, settled];
  }

  function showBusy() {
    content.ariaBusy = String(isBusy || !draw);
  }

  /** A default that was shown becomes the visitor's choice, so that it follows them. */
  function pinTokenizers(options) {
    const param = PAGES[entry.page].picks;
    if (!param || entry.state[param] || param in newer) return;
    entry = { ...entry, state: changed(entry.state, { [param]: options[param] }) };
  }

  function showProblems(all) {
    if (JSON.stringify(all) === problemsShown) return;
    problemsShown = JSON.stringify(all);
    const retry = () => {
      showProblems([]);
      live.refresh(true);
    };
    // With no view there is no control that could put the fault right.
    const clear = () =>
      push(Object.fromEntries(Object.keys(entry.state).map((name) => [name, null])));
    const otherwise = content.hidden ? { "Start this page afresh": clear } : {};
    setChildren(
      problems,
      all.map((each) => noticeOf(each.message, true, each.retry ? { Retry: retry } : otherwise)),
    );
  }

  function answeredUrl() {
    return linkTo(entry.page, pairsOf(changed(stateOf(answered.link), noted)));
  }

  /** The link to what is on show, or why there can be none. */
  function link() {
    if (answered.blocked) return { url: null, blocked: answered.blocked };
    if (!answered.link || live.isOffline()) {
      return { url: null, blocked: "There is no link until the page has caught up." };
    }
    const url = answeredUrl();
    return { url, blocked: url ? null : "The text is too long for a link." };
  }

  function record(edited) {
    const isOwn = (name) => ownTokenizer(name) || entry.own?.includes(name);
    entry = { ...entry, own: possibleNames(entry.state).filter(isOwn) };
    const replaced = remember(entry, answered.resets, edited);
    if (replaced) offerBack(replaced);
    replaceEntry(entry, answered.link ? (answeredUrl() ?? pageUrl(entry.page)) : undefined);
  }

  function offerBack(/** @type {import("./state.js").State} */ state) {
    const actions = { "Bring it back": () => reopen(state) };
    notify("This replaces the text that you left here on your last visit.", { actions });
  }

  function change(/** @type {Fields} */ fields) {
    const all = withResets(entry.state, fields, answered.resets);
    const borrowed = entry.borrowed && !("text" in fields);
    entry = { ...entry, state: changed(entry.state, all), borrowed };
    Object.assign(newer, all);
    return all;
  }

  /** Change some options, and ask for the view that they give. */
  function set(/** @type {Fields} */ fields) {
    if (isOver) return;
    for (const name of Object.keys(change(fields))) delete noted[name];
    entry = { ...entry, edited: true };
    record(true);
    isBusy = true;
    showBusy();
    live.refresh("tokenizer" in fields || "tokenizers" in fields);
    onChange();
  }

  /** Like `set`, as a new history entry: Back brings back what this replaces. */
  function push(/** @type {Fields} */ fields) {
    if (isOver) return;
    pushEntry(entry, location.href);
    set(fields);
  }

  return {
    elements: [problems, content],
    content,
    link,
    set,
    push,
    get entry() {
      return entry;
    },
    /**
     * Each option's value: the server's, or the visitor's if that is newer.
     * @returns {Record<string, any>}
     */
    get options() {
      return { ...answered.options, ...newer };
    },
    get tokenizers() {
      return answered.tokenizers;
    },
    /** Change options that only the browser acts on, such as the player's step. */
    note(/** @type {Fields} */ fields) {
      if (isOver) return;
      Object.assign(noted, change(fields));
      record(false);
    },
    /** Run one of the page's ACTIONS on its current state. */
    act(/** @type {string} */ action, /** @type {Fields} */ fields = {}) {
      return act({ page: entry.page, state: entry.state, action, arguments: changed({}, fields) });
    },
    start() {
      record(Boolean(entry.edited));
      live.refresh();
    },
    /** The page's code arrives while its first view is on its way. */
    drawWith(update) {
      draw = update;
      if (undrawn) draw(undrawn[0], undrawn[1]);
      undrawn = null;
      showBusy();
    },
    end() {
      isOver = true;
      live.stop();
    },
  };
}

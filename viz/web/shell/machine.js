// All that happens to a tab, as one pure function from its state and an event to its next state.
// session.js feeds it the events, and makes the history, the storage and the page follow.

import { PAGES } from "../contract/page-list.js";
import { changed, OWN, only, stateOf, withResets } from "./state.js";
import {
  isMissed,
  keepEntry,
  onJump,
  onReturn,
  withEarlier,
  withEntry,
  workMissingFrom,
  workParams,
} from "./work.js";

/**
 * @import { PageName } from "../contract/index.js"
 * @import { Answer, Entry, Event, Fields, Kept, Outcome, State, Tab, Work } from "./types.js"
 */

/** A tab before its first page. */
export function newTab(/** @type {Kept} */ kept) {
  return tabOn({ page: "explore", state: {}, given: [] }, { pages: {}, carried: kept.carried });
}

/**
 * @param {Tab} tab
 * @param {Kept} kept
 * @param {Event} event
 * @returns {Outcome}
 */
export function next(tab, kept, event) {
  const { entry, left } = tab;
  switch (event.type) {
    case "restore":
      return enter(event.entry, left, kept);
    case "link":
      return followLink(event.page, event.state, left, kept);
    case "navigate": {
      const { noRoomFor, ...standing } = onReturn(event.page, left, kept);
      const arrival = { page: event.page, ...standing, lesson: entry.lesson };
      return { ...goTo(arrival, left, kept), noRoomFor };
    }
    case "jump": {
      const { page, fields, lesson = entry.lesson } = event;
      return goTo({ page, ...onJump(page, fields, left, kept), lesson }, left, kept);
    }
    case "bringBack": {
      const arrival = { page: event.page, state: event.state, given: [], edited: true };
      return { ...enter(arrival, left, kept), pushed: true };
    }
    case "startAfresh":
      return startAfresh(tab, kept);
    case "leaveLesson":
      return { tab: { ...tab, entry: { ...entry, lesson: null } }, kept, pushed: true };
    case "set":
    case "push":
      return { ...edit(tab, kept, event.fields), pushed: event.type === "push" };
    case "note":
      return { tab: withFields(tab, event.fields), kept };
    case "asked":
      return { tab: { ...tab, phase: "asking", unsent: {}, jobs: null }, kept };
    case "answered":
      return { tab: withAnswer(tab, event.sent, event.answer), kept };
    case "offline":
    case "refresh":
      return { tab: { ...tab, phase: "stale" }, kept };
    case "retry":
      return { tab: { ...tab, phase: "stale", jobs: "retry" }, kept };
    case "cancel":
      return { tab: { ...tab, phase: "stale", jobs: "cancel" }, kept };
    case "carryOn":
      return { tab: { ...tab, phase: "stale", jobs: "retry", stopped: [] }, kept };
  }
}

/**
 * The parameters of a link to the page as it stands, or why there can be none. Until the server
 * has given its shortest link, they are the ones that it is being asked about.
 * @param {Tab} tab
 * @returns {{ link: State, blocked: string | null }}
 */
export function linkOf({ entry: { page, state }, shown }) {
  if (shown) return shown;
  const link = only(state, PAGES[page].params);
  const isOwn = Object.entries(PAGES[page].names).some(([param, kind]) =>
    link[param]?.some((value) => (kind === "corpus" ? value : value.startsWith(OWN))),
  );
  return { link, blocked: isOwn ? "A link cannot hold a file that you added yourself." : null };
}

/** @returns {Tab} */
function tabOn(/** @type {Entry} */ entry, /** @type {Work} */ left) {
  return {
    entry,
    left,
    options: {},
    unsent: {},
    phase: "stale",
    shown: null,
    jobs: "retry",
    stopped: [],
  };
}

/**
 * @param {Entry} entry
 * @param {Work} left
 * @param {Kept} kept
 * @returns {Outcome}
 */
function enter(entry, left, kept) {
  const tab = tabOn(entry, withEntry(left, entry));
  return { tab, kept: entry.edited ? keepEntry(kept, entry, {}).kept : kept, entered: true };
}

/**
 * A link that is merely opened leaves the visitor's kept work alone.
 * @param {PageName} page
 * @param {State} parameters
 * @param {Work} left
 * @param {Kept} kept
 */
function followLink(page, parameters, left, kept) {
  const state = only(parameters, PAGES[page].params); // a host may add some of its own
  if (Object.keys(state).length) {
    const given = workParams(page).filter((param) => param in state);
    return enter({ page, state, given, byLink: true }, left, kept);
  }
  const { noRoomFor, ...standing } = onReturn(page, left, kept);
  return { ...enter({ page, ...standing }, left, kept), noRoomFor };
}

/**
 * A move within the app. If the page then shows something else than the visitor's own corpus or
 * conversation, that is offered back.
 * @param {Entry} entry
 * @param {Work} left
 * @param {Kept} kept
 * @returns {Outcome}
 */
function goTo(entry, left, kept) {
  const { page, state } = entry;
  const outcome = enter(page === "tour" ? { ...entry, lesson: null } : entry, left, kept);
  const hidden = workMissingFrom(page, kept, [state]);
  const params = hidden?.params.filter((param) => !PAGES[page].carries.includes(param)) ?? [];
  const offer = hidden && params.length ? { ...hidden, params, replaced: false } : undefined;
  return { ...outcome, pushed: true, offer };
}

/**
 * The page with nothing set, also on later visits. What it held becomes earlier work.
 * @param {Tab} tab
 * @param {Kept} kept
 * @returns {Outcome}
 */
function startAfresh({ entry: { page, state }, left }, kept) {
  const dropped = Object.fromEntries(PAGES[page].carries.map((param) => [param, null]));
  const fresh = { page, state: {}, given: [], edited: true };
  const unseen = workMissingFrom(page, kept, [state]);
  const work = {
    page,
    state,
    params: workParams(page).filter((each) => state[each]?.some(Boolean)),
  };
  let after = { ...withEntry(kept, fresh), carried: changed(kept.carried, dropped) };
  if (unseen) after = withEarlier(after, unseen);
  if (work.params.length) after = withEarlier(after, work);
  const outcome = enter(fresh, { ...left, carried: changed(left.carried, dropped) }, after);
  return { ...outcome, pushed: true, offer: { ...work, replaced: true } };
}

/** @returns {Tab} */
function withFields(/** @type {Tab} */ tab, /** @type {Fields} */ fields) {
  const { page, state, given, unpicked } = tab.entry;
  const { resets, picks } = PAGES[page];
  const all = withResets(state, fields, resets);
  const entry = {
    ...tab.entry,
    state: changed(state, all),
    given: given.filter((param) => !(param in all)),
    unpicked: unpicked && !(picks && picks in all),
  };
  return {
    ...tab,
    entry,
    left: withEntry(tab.left, entry),
    options: { ...tab.options, ...all },
    unsent: { ...tab.unsent, ...all },
    shown: tab.shown && { ...tab.shown, link: changed(tab.shown.link, all) },
  };
}

/**
 * @param {Tab} before
 * @param {Kept} keptBefore
 * @param {Fields} fields
 * @returns {Outcome}
 */
function edit(before, keptBefore, fields) {
  const { page, state: seen, edited } = before.entry;
  const tab = withFields(before, fields);
  const entry = { ...tab.entry, edited: true };
  const { kept, replaced } = keepEntry(keptBefore, entry, seen);
  // Picking a tokenizer that failed to load tries it again.
  const isPick = Object.keys(fields).some((param) => PAGES[page].names[param] === "tokenizer");
  const jobs = tab.jobs ?? (isPick ? "retry" : null);
  // Two tabs that take turns would otherwise say so at every turn.
  const isNews = replaced && !edited && isMissed(replaced);
  return {
    tab: { ...tab, entry, phase: "stale", shown: null, jobs },
    kept,
    offer: isNews ? { ...replaced, replaced: true } : undefined,
  };
}

/**
 * @param {Tab} tab
 * @param {State} sent
 * @param {Answer} answer
 * @returns {Tab}
 */
function withAnswer(tab, sent, { options: told, drawn, link = [], blocked = null, wait }) {
  // The server leaves out a text that it shows as it was sent.
  const asSent = Object.entries(sent).map(([name, texts]) => [name, texts.at(-1)]);
  const answered = told ? { ...Object.fromEntries(asSent), ...told } : tab.options;
  const options = { ...answered, ...tab.unsent };
  const isCurrent = tab.phase === "asking";
  const entry = drawn ? withShownTokenizers(tab.entry, options) : tab.entry;
  const phase = wait && !wait.cancelled ? "waiting" : "settled";
  return {
    ...tab,
    entry,
    left: withEntry(tab.left, entry),
    options,
    phase: isCurrent ? phase : "stale",
    shown: isCurrent && drawn ? { link: changed(stateOf(link), tab.unsent), blocked } : null,
    stopped: [...new Set([...tab.stopped, ...((tab.jobs !== "retry" && wait?.stopped) || [])])],
  };
}

/**
 * The tokenizers that a page opened on join its state, so that they follow the visitor.
 * @param {Entry} entry
 * @param {Record<string, unknown>} options
 * @returns {Entry}
 */
function withShownTokenizers(entry, options) {
  const { picks } = PAGES[entry.page];
  if (!picks || entry.state[picks] || !options[picks]) return entry;
  const shown = [options[picks]].flat().map(String);
  return { ...entry, state: { ...entry.state, [picks]: shown }, unpicked: true };
}

// This tab's state. Each event goes through machine.js, and the storage and the history follow.

import { PAGES } from "../contract/page-list.js";
import { pageUrl, viewUrl } from "./address.js";
import { pushEntry, replaceEntry } from "./history.js";
import { newTab, next } from "./machine.js";
import { corpora, ownTokenizers } from "./own.js";
import { recall, store } from "./storage.js";

/**
 * @import { PageName } from "../contract/index.js"
 * @import { Earlier, Event, Kept, Outcome, Standing, State, Tab } from "./types.js"
 */

export const PAGE_NAMES = /** @type {PageName[]} */ (Object.keys(PAGES));

/** @returns {Kept} */
export function keptWork() {
  /** @type {Kept["pages"]} */
  const pages = {};
  for (const page of PAGE_NAMES)
    pages[page] = /** @type {Standing | null} */ (recall(`page:${page}`)) ?? undefined;
  return {
    pages,
    carried: /** @type {State | null} */ (recall("carried")) ?? {},
    earlier: /** @type {Earlier[] | null} */ (recall("earlier")) ?? [],
    owned: [...ownTokenizers(), ...corpora()].map(({ key }) => key),
  };
}

function keep(/** @type {Kept} */ before, /** @type {Kept} */ after) {
  if (after.earlier !== before.earlier) store("earlier", after.earlier);
  for (const page of PAGE_NAMES)
    if (after.pages[page] !== before.pages[page]) store(`page:${page}`, after.pages[page]);
  if (after.carried !== before.carried) store("carried", after.carried);
}

/** The address of the view. One that could not be made leaves it alone, so a reload tries again. */
function addressOf(/** @type {Tab} */ { entry: { page }, shown }) {
  if (!shown) return undefined;
  return (!shown.blocked && viewUrl(page, shown.link)) || pageUrl(page);
}

/** @param {(outcome: Outcome) => void} onOutcome hears what each event came to */
export function createSession(onOutcome) {
  let tab = newTab(keptWork());

  function dispatch(/** @type {Event} */ event) {
    const [before, kept] = [tab, keptWork()];
    const outcome = next(before, kept, event);
    tab = outcome.tab;
    keep(kept, outcome.kept);
    if (outcome.pushed) pushEntry(tab.entry, outcome.entered ? pageUrl(tab.entry.page) : undefined);
    else if (tab.entry !== before.entry || tab.shown !== before.shown)
      replaceEntry(tab.entry, addressOf(tab));
    onOutcome(outcome);
  }

  return {
    dispatch,
    get tab() {
      return tab;
    },
    /** Forget how this tab left its pages, and go on from what the browser keeps. */
    forget() {
      tab = newTab(keptWork());
    },
  };
}

/** @typedef {ReturnType<typeof createSession>} Session */

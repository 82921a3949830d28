// Two tabs of one browser take seeded random events, with a server that answers late.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGES } from "../../viz/web/contract/page-list.js";
import { linkOf, newTab, next } from "../../viz/web/shell/machine.js";
import { only, pairsOf } from "../../viz/web/shell/state.js";
import { MOST_EARLIER, onReturn, workParams } from "../../viz/web/shell/work.js";

const WALKS = 150;
const STEPS = 50;
const NAMES = Object.keys(PAGES);
const TOKENIZERS = ["a", "b", "own:1"];
const NOTHING_KEPT = { pages: {}, carried: {}, earlier: [], owned: ["own:1"] };

function seeded(seed) {
  let value = seed;
  return (list) => {
    value = (Math.imul(value, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((value / 2 ** 32) * list.length)];
  };
}

/** A write to a frozen object throws, which holds `next` to being pure. */
function frozen(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** What session.js, history.js and live-view.js do round the machine. */
class Window {
  history = [];
  at = 0;
  sent = null; // the state in the request that is on its way

  constructor(browser) {
    this.browser = browser;
    this.tab = newTab(browser.kept);
    this.dispatch({ type: "link", page: "explore", state: {} });
  }

  dispatch(event) {
    const outcome = next(frozen(this.tab), frozen(this.browser.kept), event);
    this.tab = outcome.tab;
    this.browser.kept = outcome.kept;
    if (outcome.pushed) this.history.length = ++this.at;
    this.history[this.at] = this.tab.entry;
    if (outcome.entered) this.sent = null;
    if (!this.sent && this.tab.phase === "stale") {
      this.sent = this.tab.entry.state;
      this.dispatch({ type: "asked" });
    }
    return outcome;
  }

  answer(more = {}) {
    const { sent } = this;
    if (!sent) return;
    this.sent = null;
    const { params, picks } = PAGES[this.tab.entry.page];
    const options = picks && !sent[picks] ? { [picks]: "a" } : {};
    const link = pairsOf(only(sent, params));
    this.dispatch({ type: "answered", sent, answer: { drawn: true, options, link, ...more } });
  }

  load(event) {
    this.tab = newTab(this.browser.kept);
    this.dispatch(event);
  }
}

/** Every text that the next visit can reach: on a page, or in the list of earlier work. */
function reachable(kept) {
  const states = NAMES.map((page) => onReturn(page, kept, kept).state);
  return [...states, ...kept.earlier.map(({ state }) => state)].flatMap(Object.values).flat();
}

function walk(seed) {
  const oneOf = seeded(seed);
  const browser = { kept: NOTHING_KEPT };
  const windows = [new Window(browser), new Window(browser)];
  /** What the visitor has typed, and has not since typed over. */
  const typed = new Set();
  let count = 0;

  function someFields(page, author) {
    const param = oneOf(PAGES[page].texts.filter((each) => PAGES[page].params.includes(each)));
    return param ? { [param]: `${author} ${++count}` } : {};
  }

  const moves = {
    type(window, { page, state }) {
      const fields = someFields(page, "visitor");
      for (const [param, text] of Object.entries(fields)) {
        typed.delete(state[param]?.[0]);
        typed.add(text);
      }
      window.dispatch({ type: oneOf(["set", "set", "push"]), fields });
    },
    pick(window, { page }) {
      const { picks } = PAGES[page];
      if (picks) window.dispatch({ type: "push", fields: { [picks]: oneOf(TOKENIZERS) } });
    },
    navigate: (window) => window.dispatch({ type: "navigate", page: oneOf(NAMES) }),
    jump(window) {
      const page = oneOf(NAMES);
      window.dispatch({ type: "jump", page, fields: someFields(page, "lesson") });
    },
    link(window) {
      const [page, before] = [oneOf(NAMES), browser.kept];
      const fields = Object.entries(someFields(page, "colleague"));
      window.history.length = ++window.at;
      window.load({
        type: "link",
        page,
        state: Object.fromEntries(fields.map(([k, v]) => [k, [v]])),
      });
      assert.deepEqual(browser.kept, before, "opening a link changes nothing that is kept");
    },
    reload(window, entry) {
      window.load({ type: "restore", entry });
      assert.deepEqual(window.tab.entry, entry);
    },
    travel(window) {
      window.at = oneOf([...window.history.keys()]);
      window.dispatch({ type: "restore", entry: window.history[window.at] });
    },
    bringBack(window) {
      const work = oneOf(browser.kept.earlier);
      if (work) window.dispatch({ type: "bringBack", page: work.page, state: work.state });
    },
    afresh(window, { page }) {
      window.dispatch({ type: "startAfresh" });
      const found = onReturn(page, browser.kept, browser.kept).state;
      assert.deepEqual([window.tab.entry.state, found], [{}, {}]);
    },
    answer: (window) => window.answer(),
  };
  const weighted = [...Object.keys(moves), "type", "type", "answer", "answer"];

  const log = [];
  while (log.length < STEPS && browser.kept.earlier.length < MOST_EARLIER - 2) {
    const [window, move] = [oneOf(windows), oneOf(weighted)];
    log.push(`${windows.indexOf(window)}:${move}@${window.tab.entry.page}`);
    moves[move](window, window.tab.entry);
    const where = `seed ${seed}: ${log.join(" ")}`;

    const found = reachable(browser.kept);
    for (const text of typed) assert.ok(found.includes(text), `${text} is lost. ${where}`);
    const { entry, options, phase } = window.tab;
    const work = workParams(entry.page);
    assert.deepEqual(only(linkOf(window.tab).link, work), only(entry.state, work), where);
    for (const param of work.filter((each) => options[each] != null))
      assert.deepEqual([options[param]], entry.state[param], `a late answer undid a key. ${where}`);
    assert.equal(phase === "settled", !window.sent, where);
  }
  for (const window of windows) {
    window.answer();
    window.answer();
    assert.equal(window.tab.phase, "settled", `seed ${seed} does not come to rest`);
  }
}

test("no walk loses what was typed, and the link and the options keep up with the state", () => {
  for (let seed = 1; seed <= WALKS; seed++) walk(seed);
});

function windowOn(page, fields) {
  const window = new Window({ kept: NOTHING_KEPT });
  window.dispatch({ type: "navigate", page });
  window.dispatch({ type: "set", fields });
  return window;
}

test("a corpus is offered back when a jump hides it, and when an edited link replaces it", () => {
  const window = windowOn("train", { corpus: "mine" });
  const { offer } = window.dispatch({ type: "jump", page: "train", fields: { preset: "hug" } });
  assert.deepEqual([offer.state.corpus, offer.replaced], [["mine"], false]);

  window.load({ type: "link", page: "train", state: { corpus: ["theirs"] } });
  const edit = window.dispatch({ type: "set", fields: { merges: 3 } });
  assert.deepEqual([edit.offer.state.corpus, edit.offer.replaced], [["mine"], true]);
  assert.equal(window.dispatch({ type: "set", fields: { merges: 4 } }).offer, undefined);
});

test("typing over one's own text offers nothing back", () => {
  const window = windowOn("train", { corpus: "mine" });
  window.load({ type: "link", page: "train", state: {} });
  const { offer, kept } = window.dispatch({ type: "set", fields: { corpus: "mine too" } });
  assert.deepEqual([offer, kept.earlier], [undefined, []]);
});

test("cancelled work stays cancelled through other changes, until Carry on", () => {
  const window = windowOn("compare", { view: "corpus" });
  window.answer({ wait: { cancelled: true, stopped: ["job"] } });
  window.dispatch({ type: "set", fields: { baseline: "French" } });
  window.dispatch({ type: "push", fields: { tokenizers: ["a", "b"] } });
  assert.deepEqual(window.tab.stopped, ["job"]);
  window.dispatch({ type: "carryOn" });
  window.answer({ wait: { cancelled: true, stopped: ["job"] } }); // from before the press
  assert.deepEqual(window.tab.stopped, []);
});

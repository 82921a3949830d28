// What the app says of itself: notices above the page, and what it is waiting for below it.

import { button, h, once, setChildren } from "../lib/dom.js";

/**
 * @import { Wait } from "../contract/pages/answers.js"
 * @import { NoticeOptions } from "./page.js"
 */

const SLOW_MS = 700;
const OFFLINE = "No connection to the server. Your work is kept here, and goes on when it is back.";

export const notices = h("div", { class: "tt-notices tt-stack" });
export const waits = h("div", { class: "tt-waits" });
/** Offers of Undo lie over the page, so that nothing moves under the pointer when one comes. */
const undoOffers = h("div", { class: "tt-notices tt-stack tt-undo" });
waits.append(undoOffers);

/**
 * A message that stays until it is closed, or until the visitor goes to another page.
 * @param {string} message
 * @param {NoticeOptions & { topic?: string }} options it replaces an earlier one on its `topic`
 */
export function notify(message, { bad = false, actions = {}, topic = message } = {}) {
  const element = noticeOf(message, bad, actions, () => element.remove());
  element.dataset.topic = topic;
  for (const other of [...notices.children]) {
    if (other.getAttribute("data-topic") === topic) other.remove();
  }
  notices.append(element);
  // Not while the visitor types, nor in a frame that they have not touched: it would scroll its page.
  const isTyping = document.activeElement instanceof HTMLTextAreaElement;
  if (document.hasFocus() && (bad || !isTyping)) element.scrollIntoView({ block: "nearest" });
}

/**
 * Say what was removed or replaced, with an Undo. A `lasting` offer stays on another page.
 * @param {string} message
 * @param {() => unknown} undo
 */
export function offerUndo(message, undo, lasting = false) {
  const element = noticeOf(message, false, { Undo: undo }, () => element.remove());
  element.classList.toggle("tt-lasting", lasting);
  // The page's own are in its history, where Back reaches the earlier ones.
  if (!lasting) withdrawUndo();
  undoOffers.append(element);
}

/** Take back the offers that belong to the page. */
export function withdrawUndo() {
  for (const other of undoOffers.querySelectorAll(":scope > :not(.tt-lasting)")) other.remove();
}

/**
 * @param {string} message
 * @param {boolean} bad
 * @param {Record<string, () => unknown>} actions
 * @param {() => void} [close] gets a button, and is called before any action
 */
export function noticeOf(message, bad, actions = {}, close) {
  const buttons = Object.entries(actions).map(([label, act]) =>
    button(
      label,
      once(() => {
        close?.();
        act();
      }),
    ),
  );
  return h(
    "div",
    { class: `tt-notice tt-bar ${bad ? "tt-bad" : ""}`, role: bad ? "alert" : "status" },
    h("span", { class: "tt-notice-text" }, message),
    buttons,
    close && button("×", once(close), { "aria-label": "Dismiss", class: "tt-button tt-plain" }),
  );
}

/**
 * The sign for one wait. It shows once the wait has lasted a moment, or has progress to report.
 * @param {() => void} onCancel
 * @param {() => void} [onCarryOn]
 */
export function createWait(onCancel, onCarryOn) {
  const label = h("span", { role: "status" });
  const bar = h("progress", { "aria-label": "Progress" });
  let stop = onCancel;
  const cancel = button("Cancel", () => stop());
  const carryOn = button(
    "Carry on",
    once(() => onCarryOn?.()),
  );
  const element = h("div", { class: "tt-wait tt-bar" }, label, bar, cancel, carryOn);
  let timer = 0;

  function show(/** @type {string} */ text, /** @type {HTMLElement[]} */ controls = []) {
    if (label.textContent !== text) setChildren(label, text);
    for (const control of [bar, cancel, carryOn]) control.hidden = !controls.includes(control);
    element.classList.toggle("tt-offline", text === OFFLINE);
    if (!element.isConnected) waits.append(element);
  }

  /** @type {import("./transport.js").Say} */
  function say(text, share, onStop) {
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
    stop = onStop ?? onCancel;
    const words = share === null ? `${text}…` : `${text}: ${Math.floor(share * 100)}%`;
    show(words, onStop ? [bar, cancel] : [bar]);
  }

  return {
    say,
    /** An answer is due. */
    expect() {
      timer ||= setTimeout(() => element.isConnected || show("Working…"), SLOW_MS);
    },
    report(/** @type {Wait} */ { label: text, share, cancelled }) {
      if (cancelled) show(`${text}: cancelled`, [carryOn]);
      else say(text, share, onCancel);
    },
    offline() {
      show(OFFLINE);
    },
    end() {
      clearTimeout(timer);
      timer = 0;
      element.remove();
    },
  };
}

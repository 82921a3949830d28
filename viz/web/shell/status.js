// What the app says of itself: notices above the page, and what it is waiting for below it.

import { button, h, setChildren } from "../lib/dom.js";

const SLOW_MS = 700;
const OFFLINE = "No connection to the server. Your work is kept here, and goes on when it is back.";

export const notices = h("div", { class: "tt-notices tt-stack" });
export const waits = h("div", { class: "tt-waits" });

/**
 * A message that stays until it is closed, or until the visitor goes to another page.
 * @param {string} message
 * @param {{ bad?: boolean, actions?: Record<string, () => unknown> }} options
 */
export function notify(message, { bad = false, actions = {} } = {}) {
  const element = noticeOf(message, bad, actions, () => element.remove());
  for (const other of notices.children) {
    if (other.textContent === element.textContent) other.remove();
  }
  notices.append(element);
  element.scrollIntoView({ block: "nearest" });
}

/** `close`, if given, gets a button, and is called after any action. */
export function noticeOf(message, bad, actions = {}, close = null) {
  const buttons = Object.entries(actions).map(([label, act]) =>
    button(label, () => {
      close?.();
      act();
    }),
  );
  return h(
    "div",
    { class: `tt-notice tt-bar ${bad ? "tt-bad" : ""}`, role: bad ? "alert" : "status" },
    h("span", { class: "tt-notice-text" }, message),
    buttons,
    close && button("×", close, { "aria-label": "Dismiss", class: "tt-button tt-plain" }),
  );
}

/** The sign for one wait. It shows once the wait has lasted a moment, or has progress to report. */
export function createWait({ onCancel, onCarryOn = () => {} }) {
  const label = h("span", { role: "status" });
  const bar = h("progress", { "aria-label": "Progress" });
  const cancel = button("Cancel", onCancel);
  const carryOn = button("Carry on", onCarryOn);
  const element = h("div", { class: "tt-wait tt-bar" }, label, bar, cancel, carryOn);
  let timer = null;

  function show(text, controls = []) {
    if (label.textContent !== text) setChildren(label, text);
    for (const control of [bar, cancel, carryOn]) control.hidden = !controls.includes(control);
    element.classList.toggle("tt-offline", text === OFFLINE);
    if (!element.isConnected) waits.append(element);
  }

  return {
    /** An answer is due. */
    expect() {
      timer ??= setTimeout(() => element.isConnected || show("Working…"), SLOW_MS);
    },
    /** @param {{ label: string, share: number | null, cancelled: boolean }} wait */
    report({ label: text, share, cancelled }) {
      if (share === null) bar.removeAttribute("value");
      else bar.value = share;
      if (cancelled) show(`${text}: cancelled`, [carryOn]);
      else
        show(share === null ? `${text}…` : `${text}: ${Math.floor(share * 100)}%`, [bar, cancel]);
    },
    offline() {
      show(OFFLINE);
    },
    end() {
      clearTimeout(timer);
      timer = null;
      element.remove();
    },
  };
}

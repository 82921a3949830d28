// Joins a view to its Streamlit component. `viz/ui/component.py` is the other half.

import { h } from "../lib/dom.js";

const SLOW_MS = 700;
const FIRST_RESEND_MS = 8000;

// Typing that the server has not seen when the visitor leaves a page is sent from the next one.
// Each page has its own copy of this module, so they meet on the window.
const carried = (window.tokentraceCarried ??= { unseen: null });

/**
 * One request is in flight at a time, and what the user does meanwhile is folded into the next.
 * A fast typist then costs the server no more than it can do, and never builds a queue.
 */
function createLine(root) {
  const prefix = Math.random().toString(36).slice(2);
  let sent = 0;
  let inFlight = null;
  let waiting = null;
  let timer;
  let slowTimer;

  /** A request can be lost on the way. The server acts on each id once, however often it comes. */
  function transmit(attempt) {
    root.setStateValue("request", { ...inFlight, attempt });
    timer = setTimeout(() => transmit(attempt + 1), FIRST_RESEND_MS * 2 ** Math.min(attempt, 3));
  }

  function flush() {
    if (!waiting) return;
    forget();
    inFlight = { id: `${prefix}-${++sent}`, fields: waiting };
    waiting = null;
    slowTimer = setTimeout(() => root.classList.add("tt-slow"), SLOW_MS);
    transmit(0);
  }

  function forget() {
    clearTimeout(timer);
    inFlight = null;
    clearTimeout(slowTimer);
    root.classList.remove("tt-slow");
  }

  return {
    forget,
    send(fields) {
      waiting = { ...waiting, ...fields };
      if ("text" in fields) carried.unseen = { text: fields.text, from: root, jumps: root.jumps };
      if (!inFlight) flush();
    },
    /** Returns whether the server has now seen everything that was sent. */
    receive(answered) {
      if (inFlight?.id === answered) forget();
      if (!inFlight) flush();
      if (!inFlight && carried.unseen?.from === root) carried.unseen = null;
      return !inFlight;
    },
  };
}

/**
 * `create(root, send)` builds the view once and returns `{ update(view, settled), dispose?() }`.
 * `settled` is false while the view is older than the user's last action: leave inputs alone then.
 */
export function connect(create) {
  return ({ parentElement, data, setStateValue }) => {
    const { view, answered, session, tokenizer, jumps } = JSON.parse(
      new TextDecoder().decode(data),
    );
    let root = parentElement.querySelector(":scope > .tt");
    if (!root) {
      root = parentElement.appendChild(h("div", { class: "tt" }));
      Object.assign(root, { session, line: createLine(root) });
      root.view = create(root, root.line.send);
    }
    Object.assign(root, { setStateValue, jumps });
    // Unless a jump, such as a lesson's, has set another text since.
    const { unseen } = carried;
    if (unseen && unseen.from !== root && unseen.jumps === jumps)
      root.line.send({ text: unseen.text });
    if (root.session !== session) {
      // The server has restarted, or has forgotten a laptop that slept. Only we know its state.
      root.session = session;
      root.line.forget();
      root.line.send({ resume: root.tokenizer });
      for (const editor of root.querySelectorAll(".tt-editor")) editor.resend();
    }
    root.tokenizer = tokenizer;
    root.view.update(view, root.line.receive(answered));
    return () => {
      root.line.forget();
      root.view.dispose?.();
    };
  };
}

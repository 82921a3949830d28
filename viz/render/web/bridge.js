// Joins a view to its Streamlit component. `viz/ui/component.py` is the other half.

import { h } from "./dom.js";

// A request can be lost while the connection is down.
const RESEND_MS = 5000;

/**
 * One request is in flight at a time, and what the user does meanwhile is folded into the next.
 * A fast typist then costs the server no more than it can do, and never builds a queue.
 */
function createLine() {
  const prefix = Math.random().toString(36).slice(2);
  let sent = 0;
  let inFlight = null;
  let waiting = null;
  let timer;

  function flush() {
    clearTimeout(timer);
    inFlight = { id: `${prefix}-${++sent}`, fields: { ...inFlight?.fields, ...waiting } };
    waiting = null;
    line.transmit("request", inFlight);
    timer = setTimeout(flush, RESEND_MS);
  }

  const line = {
    send(fields) {
      waiting = { ...waiting, ...fields };
      if (!inFlight) flush();
    },
    /** Returns whether the server has now seen everything that was sent. */
    receive(answered) {
      if (inFlight?.id === answered) {
        line.close();
        if (waiting) flush();
      }
      return !inFlight;
    },
    close() {
      clearTimeout(timer);
      inFlight = null;
    },
  };
  return line;
}

/**
 * `create(root, send)` builds the view once and returns `{ update(view, settled), dispose?() }`.
 * `settled` is false while the view is older than the user's last action: leave inputs alone then.
 */
export function connect(create) {
  return ({ parentElement, data, setStateValue }) => {
    let root = parentElement.querySelector(":scope > .tt");
    if (!root) {
      root = parentElement.appendChild(h("div", { class: "tt" }));
      root.line = createLine();
      root.view = create(root, root.line.send);
    }
    root.line.transmit = setStateValue;
    const { view, answered } = JSON.parse(new TextDecoder().decode(data));
    root.view.update(view, root.line.receive(answered));
    return () => {
      root.line.close();
      root.view.dispose?.();
    };
  };
}

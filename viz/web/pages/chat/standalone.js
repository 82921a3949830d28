// A conversation that needs no server: a saved page, or a view in a notebook or another app.
// Data: `viz/render/chat_exports.py`.

import { h } from "../../lib/dom.js";
import { showStoredTrace } from "../../tokens/stored-trace.js";
import { createChatView } from "./chat-view.js";
import { createStandIn } from "./stand-in.js";

/** @import { StoredChat } from "../../contract/render/chat_exports.js" */

/**
 * Resolves to the trace view. `options` are for that.
 * @param {HTMLElement} root
 * @param {StoredChat} stored
 * @param {Parameters<typeof showStoredTrace>[2]} options
 */
export async function start(root, stored, options = {}) {
  const chatView = createChatView({ byMessage: true });
  const standIn = createStandIn();
  chatView.update(stored.chat);
  chatView.showMask(stored.mask);
  chatView.templateCard.update(stored.template);
  standIn.update(stored.template.standIn, stored.chat);
  const trace = await showStoredTrace(root, stored, { ...chatView.traceOptions, ...options });
  chatView.connect(trace);
  const results = h("div", { class: "tt-stack" }, standIn.elements);
  trace.element.replaceWith(h("div", { class: "tt-chat" }, chatView.templateCard.element, results));
  results.append(trace.element);
  return trace;
}

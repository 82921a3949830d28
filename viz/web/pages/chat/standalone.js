// A conversation, saved as one page that needs no server. Data: `viz/render/chat_exports.py`.

import { h } from "../../lib/dom.js";
import { showStoredTrace } from "../../tokens/stored-trace.js";
import { createChatView } from "./chat-view.js";

export async function start(root, stored) {
  const chatView = createChatView({ byMessage: true });
  const trace = await showStoredTrace(root, stored, {
    ...chatView.traceOptions,
    prepare: (page) => chatView.update(stored.chat, page),
  });
  chatView.connect(trace);
  chatView.templateCard.update(stored.template);
  chatView.standIn.hidden = !stored.template.standIn;
  const layout = h("div", { class: "tt-chat" }, chatView.templateCard.element);
  trace.element.replaceWith(layout);
  layout.append(h("div", { class: "tt-stack" }, chatView.standIn, trace.element));
}

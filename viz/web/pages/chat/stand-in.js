// What to say when the template is our own: that it is no model's, and where a true count is.

import { button, count, h, setChildren } from "../../lib/dom.js";

/** @import { ChatView } from "../../contract/render/chat.js" */

const CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

/** @param {(name: string) => unknown} [choose] picks another tokenizer, where that is possible */
export function createStandIn(choose) {
  const estimate = h("section", {
    class: "tt-card tt-estimate",
    "aria-label": "OpenAI's estimate",
    hidden: true,
  });
  const notice = h("p", { class: "tt-notice tt-small", role: "note", hidden: true });
  let drawn = "";

  function reason(/** @type {ChatView | null} */ chat) {
    if (chat?.estimate)
      return "OpenAI publishes no template, so the tokens below come from a plain ChatML one of our own.";
    const name = chat?.ownTemplateAt;
    if (name) {
      const open = choose && button(`Open ${name}`, () => choose(name));
      return [`gpt-oss has a template of its own, in ${name} on the Hub. `, open];
    }
    return [
      "The template is a plain ChatML one of our own. To see what a model gets, paste or upload its template. ",
      choose && button("Try a real one: SmolLM2", () => choose(CHAT_MODEL)),
    ];
  }

  /**
   * @param {boolean} isStandIn
   * @param {ChatView | null} chat
   */
  function update(isStandIn, chat) {
    notice.hidden = !isStandIn;
    estimate.hidden = !chat?.estimate;
    const kind = `${Boolean(chat?.estimate)} ${chat?.ownTemplateAt}`;
    if (kind !== drawn)
      setChildren(notice, h("strong", {}, "Not any model's count. "), reason(chat));
    drawn = kind;
    if (!chat?.estimate) return;
    setChildren(
      estimate,
      h("p", {}, h("strong", {}, count(chat.estimate.total, "token")), ", by OpenAI's estimate"),
      h("p", { class: "tt-muted tt-small" }, chat.estimate.explanation),
    );
  }

  return { elements: [estimate, notice], update };
}

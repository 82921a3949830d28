// What a token is, for a visitor who has come for the first time.

import { button, h, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";

const DISMISSED = "intro-dismissed";

/**
 * A shared link goes straight to its view. `onTry(name)` tries the text on another tokenizer.
 * @param {import("../../shell/page.js").Page<"explore">} page
 * @param {(name: string) => void} onTry
 */
export function createIntro(page, onTry) {
  const caveat = h("span");
  const element = h(
    "aside",
    {
      class: "tt-intro",
      "aria-label": "Introduction",
      hidden: page.byLink || Boolean(page.recall(DISMISSED)),
    },
    h(
      "p",
      {},
      h("strong", {}, "A language model reads ", term("token", "tokens"), ", not letters:"),
      " numbered pieces of text, which decide what a text costs and what the model finds hard. ",
      caveat,
    ),
    button("Start the tour", () => page.open("tour", { lesson: "tokens" }), {
      class: "tt-button tt-primary",
    }),
    button("×", dismiss, { class: "tt-close", "aria-label": "Dismiss", title: "Dismiss" }),
  );

  let drawn = "";

  function dismiss() {
    element.hidden = true;
    page.store(DISMISSED, true);
  }

  /**
   * @param {string} tokenizer
   * @param {Record<string, string>} realModels to try in place of a small one, by their titles
   */
  function update(tokenizer, realModels) {
    const key = JSON.stringify([tokenizer, realModels]);
    if (key === drawn) return;
    drawn = key;
    const offers = Object.entries(realModels).map(([title, name], index) => [
      index > 0 && " or ",
      button(title, () => onTry(name), { class: "tt-inline-button" }),
    ]);
    const small = `${tokenizer} is a small model, so these are not ChatGPT's cuts`;
    setChildren(caveat, offers.length > 0 && [`${small}: try the same text on `, offers, "."]);
  }

  return { element, update };
}

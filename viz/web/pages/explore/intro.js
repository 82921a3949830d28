// What a token is, for a visitor who has come for the first time.

import { button, h } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";

const DISMISSED = "intro-dismissed";
const REAL_MODELS = { "GPT-4o": "gpt-4o", "GPT-2": "openai-community/gpt2" };

/**
 * A shared link goes straight to its view. `onTry(name)` tries the text on another tokenizer.
 * @param {import("../../shell/page.js").Page<"explore">} page
 * @param {(name: string) => void} onTry
 */
export function createIntro(page, onTry) {
  const [newer, older] = Object.entries(REAL_MODELS).map(([title, name]) =>
    button(title, () => onTry(name), { class: "tt-inline-button" }),
  );
  const name = h("span");
  const caveat = h(
    "span",
    {},
    name,
    " is a small model, so these are not ChatGPT's cuts: try the same text on ",
    newer,
    " or ",
    older,
    ".",
  );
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

  function dismiss() {
    element.hidden = true;
    page.store(DISMISSED, true);
  }

  return {
    element,
    update(/** @type {string} */ tokenizer, /** @type {boolean} */ isBundled) {
      name.textContent = tokenizer;
      caveat.hidden = !isBundled;
    },
  };
}

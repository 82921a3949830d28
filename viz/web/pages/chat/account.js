// How many tokens are the visitor's, and how many the template's.

import { h, number, patchChildren } from "../../lib/dom.js";
import { lookOf } from "./authors.js";

/** @import { AccountView } from "../../contract/render/chat.js" */
/** @import { Run } from "./authors.js" */
/** @typedef {(run: Run) => boolean} RunTest */

const MOST_LISTED = 24;

/**
 * @param {object} options
 * @param {boolean} options.byMessage adds each message's count
 * @param {(test: RunTest | null) => void} options.onPoint hears of the share that is pointed at
 */
export function createAccount({ byMessage, onPoint }) {
  const sum = h("p", { class: "tt-account-sum" });
  const shares = h("p", { class: "tt-bar tt-small" });
  const element = h(
    "div",
    { class: "tt-bar tt-account", role: "group", "aria-label": "Account" },
    sum,
    shares,
  );
  /** @type {RunTest[]} */
  let tests = [];

  /**
   * @param {string} look
   * @param {string} text
   * @param {RunTest} test
   */
  function share(look, text, test) {
    const index = tests.push(test) - 1;
    return h("span", { class: `tt-share ${look}`, tabindex: 0, "data-share": index }, text);
  }

  for (const name of ["pointerover", "focusin"]) {
    element.addEventListener(name, (event) => {
      const index = event.target instanceof HTMLElement ? event.target.dataset.share : undefined;
      event.stopPropagation(); // or the trace view would put the light out
      onPoint(index ? tests[Number(index)] : null);
    });
  }

  function update(/** @type {AccountView} */ { messages, tools, variables, template, own }) {
    tests = [];
    patchChildren(
      sum,
      share("tt-yours tt-by-user", `${number(own)} yours`, (run) => run.author !== "template"),
      " + ",
      share("tt-by-template", `${number(template)} template`, (run) => run.author === "template"),
    );
    const listed = byMessage ? messages.slice(0, MOST_LISTED) : [];
    const others = byMessage ? { tools, variables } : { variables };
    patchChildren(
      shares,
      listed.map(({ role, tokens }, index) =>
        share(
          lookOf({ author: "message", role }),
          `${role}: ${number(tokens)}`,
          (run) => run.message === index,
        ),
      ),
      byMessage && messages.length > listed.length && "…",
      Object.entries(others)
        .filter(([, tokens]) => tokens > 0)
        .map(([author, tokens]) =>
          share(`tt-by-${author}`, `${author}: ${number(tokens)}`, (run) => run.author === author),
        ),
    );
  }

  return { element, update };
}

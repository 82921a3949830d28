// How many tokens are the visitor's, and how many the template's.

import { h, number, patchChildren } from "../../lib/dom.js";
import { lookOf } from "./authors.js";

const MOST_LISTED = 24;

/** `onPoint(test)` hears of a share that is pointed at, as a test for its runs, or of null. */
export function createAccount({ byMessage, onPoint }) {
  const sum = h("p", { class: "tt-account-sum" });
  const shares = h("p", { class: "tt-bar tt-small" });
  const element = h(
    "div",
    { class: "tt-bar tt-account", role: "group", "aria-label": "Account" },
    sum,
    shares,
  );

  function share(look, text, test) {
    const made = h("span", { class: `tt-share ${look}`, tabindex: 0 }, text);
    return Object.assign(made, { item: { test } });
  }

  for (const name of ["pointerover", "focusin"]) {
    element.addEventListener(name, (event) => {
      const target = /** @type {any} */ (event.target).closest(".tt-share");
      event.stopPropagation(); // or the trace view would put the light out
      onPoint(target?.item.test ?? null);
    });
  }

  function update({ messages, tools, variables, template, own }) {
    patchChildren(
      sum,
      share("tt-yours tt-by-user", `${number(own)} yours`, (run) => run.author !== "template"),
      " + ",
      share("tt-by-template", `${number(template)} template`, (run) => run.author === "template"),
      ` = ${number(own + template)}`,
    );
    const listed = byMessage ? messages.slice(0, MOST_LISTED) : [];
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
      Object.entries(byMessage ? { tools, variables } : { variables })
        .filter(([, tokens]) => tokens > 0)
        .map(([author, tokens]) =>
          share(`tt-by-${author}`, `${author}: ${number(tokens)}`, (run) => run.author === author),
        ),
    );
  }

  return { element, update };
}

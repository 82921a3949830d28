// The Share menu: the link to the page as it stands, the page's own ways to save it, and the
// picked tokenizer's files.

import { copyButton, h, menu, setChildren } from "./dom.js";

/**
 * `extras` come after the link, and `instead` says what to do when no link can be made.
 * @param {Pick<import("../shell/page.js").Page<"explore">, "link" | "downloads">} page
 * @param {{ extras?: import("./dom.js").Child, instead?: string }} more
 */
export function shareMenu(page, { extras = [], instead = "" } = {}) {
  const field = h("input", {
    type: "text",
    readonly: true,
    "aria-label": "Link",
  });
  field.addEventListener("focus", () => field.select());
  const offer = h("div", { class: "tt-stack" }, field, copyButton("Copy link", refresh));
  const refusal = h("p", { class: "tt-notice tt-small", hidden: true });
  const element = menu("Share", offer, refusal, extras, page.downloads);

  function refresh() {
    const { url, blocked } = page.link();
    field.value = url ?? "";
    offer.hidden = !url;
    refusal.hidden = Boolean(url);
    setChildren(refusal, blocked, " ", instead);
    return url;
  }

  element.firstChild?.addEventListener("click", refresh);
  return element;
}

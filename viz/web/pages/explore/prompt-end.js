// How the text would end as a prompt. Data: `viz/analysis/prompt_end.py`.

import { h, menu } from "../../lib/dom.js";

/** @import { PromptEndView } from "../../contract/pages/explore.js" */

/** A trailing space is a slip to put right, so it is in sight. Most other texts end inside a token. */
export function createPromptEnd() {
  const warning = h("p", { class: "tt-prompt-warning tt-small", hidden: true });
  const remark = h("p", { class: "tt-small" });
  const more = menu("As a prompt", remark);
  more.classList.add("tt-push");
  more.firstElementChild?.classList.add("tt-quiet");
  return {
    elements: [warning, more],
    update(/** @type {PromptEndView | null | undefined} */ ending) {
      warning.hidden = ending?.kind !== "space";
      more.hidden = ending?.kind !== "prefix";
      warning.textContent = warning.hidden ? "" : (ending?.message ?? "");
      remark.textContent = more.hidden ? "" : (ending?.message ?? "");
    },
  };
}

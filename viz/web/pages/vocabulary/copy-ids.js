// The ids that a search finds, to paste into a program or a request.

import { copyButton, count, h, menu } from "../../lib/dom.js";

const PREVIEW_LENGTH = 3;
const BAN = -100;

const asList = (/** @type {number[]} */ ids) => `[${ids.join(", ")}]`;
const asLogitBias = (/** @type {number[]} */ ids, /** @type {number} */ bias) =>
  `{${ids.map((id) => `"${id}": ${bias}`).join(", ")}}`;

/** @param {() => Promise<number[] | undefined>} fetchIds is called each time that the menu opens */
export function createCopyIds(fetchIds) {
  /** @type {number[]} */
  let ids = [];
  const status = h("p", { class: "tt-small tt-muted" });
  const field = h("input", { type: "number", value: BAN, step: "any", oninput: describe });
  const bias = () => (Number.isFinite(field.valueAsNumber) ? field.valueAsNumber : BAN);
  const previews = [h("code"), h("code")];
  const offer = h(
    "div",
    { class: "tt-stack" },
    copyButton("Copy as a list", () => asList(ids)),
    previews[0],
    copyButton("Copy as logit_bias", () => asLogitBias(ids, bias())),
    previews[1],
    h("label", { class: "tt-bar tt-small" }, "Bias", field, "−100 bans a token"),
  );
  const element = menu("Copy ids", status, offer);
  element.classList.add("tt-copy-ids");

  function describe() {
    const first = ids.slice(0, PREVIEW_LENGTH);
    const cut = (/** @type {string} */ text) =>
      ids.length > first.length ? `${text.slice(0, -1)}, …` : text;
    status.textContent = `${count(ids.length, "id")}: all that this search finds.`;
    previews[0].textContent = cut(asList(first));
    previews[1].textContent = cut(asLogitBias(first, bias()));
  }

  element.addEventListener("toggle", async () => {
    offer.hidden = true;
    status.textContent = "Fetching the ids…";
    if (!element.open) return;
    const found = await fetchIds();
    if (!found) {
      element.open = false;
      return;
    }
    ids = found;
    describe();
    offer.hidden = false;
  });
  offer.hidden = true;
  return element;
}

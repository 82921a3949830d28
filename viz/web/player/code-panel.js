// Show the code: a function of `viz/textbook.py`, with the lines of the present step lit.
// Data: `viz/render/listings.py`.

/** @import { Listings, Mark } from "../contract/render/listings.js" */

import { h, reveal, setChildren } from "../lib/dom.js";

/**
 * The code that a scene follows.
 * @typedef {object} SceneCode
 * @property {keyof Listings} listing
 * @property {(step: number, asking: boolean) => Mark | null} markAt null if the code has no such step
 * @property {string} [note] how this model differs from the code
 */
/** @typedef {() => Promise<Listings | undefined>} LoadCode */

/** The listings are fetched when they are first shown. */
export function createCodePanel(/** @type {LoadCode} */ loadCode) {
  const lines = h("pre", { role: "group", "aria-label": "Code", tabindex: 0 });
  const note = h("p", { class: "tt-muted" });
  const element = h("div", { class: "tt-code", hidden: true }, lines, note);
  /** @type {Listings | undefined} */
  let listings;
  let isLoading = false;
  /** @type {{code: SceneCode, mark: Mark | null} | null} */
  let shown = null;

  async function load() {
    isLoading = true;
    note.textContent = "Fetching the code…";
    listings = await loadCode();
    isLoading = false;
    if (listings) draw(listings);
    else note.textContent = "The code could not be fetched. Take a step to try again.";
  }

  function draw(/** @type {Listings} */ all) {
    if (!shown) return;
    const { code, mark } = shown;
    const rows = all[code.listing].map((line) =>
      h(line.mark === mark ? "mark" : "span", { class: line.inDocstring && "tt-muted" }, line.text),
    );
    setChildren(lines, rows);
    const remark = mark ? code.note : "This short version leaves the present step out.";
    setChildren(note, "From viz/textbook.py. ", remark);
    reveal(lines, lines.querySelector("mark:last-of-type"));
    reveal(lines, lines.querySelector("mark"));
  }

  return {
    element,
    /** With null, the panel is hidden. */
    show(/** @type {typeof shown} */ next) {
      shown = next;
      element.hidden = !next;
      if (listings) draw(listings);
      else if (next && !isLoading) load();
    },
  };
}

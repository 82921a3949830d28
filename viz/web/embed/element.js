// The element that `to_html` writes, for notebooks, slides and saved pages. It draws itself
// whenever it enters a page, so it does not matter when or how often a notebook shows an output.

import { loadCode, mount } from "./mount.js";

class View extends HTMLElement {
  #isDrawn = false;

  async connectedCallback() {
    if (this.#isDrawn) return;
    this.#isDrawn = true;
    // JupyterLab, reveal.js and others would take the player's keys for their own shortcuts.
    this.dataset.lmSuppressShortcuts = "true";
    this.addEventListener("keydown", (event) => event.defaultPrevented && event.stopPropagation());
    await mount(this, await loadCode(this.dataset.code ?? ""), this.dataset.view ?? "");
  }
}

/** The name holds the version, as one notebook may have outputs of several. */
export function defineElement(/** @type {string} */ name) {
  if (!customElements.get(name)) customElements.define(name, View);
}

// A select box whose options come from the server.

import { h, setChildren } from "./dom.js";

/**
 * The element's `set(options, chosen)` takes values, or pairs of a value and its label.
 * @param {string} label
 * @param {(value: string) => unknown} onchange
 */
export function selectBox(label, onchange) {
  const element = h("select", { class: "tt-select", "aria-label": label });
  element.addEventListener("change", () => onchange(element.value));
  let listed = "";
  /**
   * @param {readonly (string | readonly string[])[]} options
   * @param {string | null | undefined} chosen
   */
  function set(options, chosen) {
    // Replacing the options would close the list while the user has it open.
    if (listed !== JSON.stringify(options)) {
      const pairs = options.map((option) =>
        typeof option === "string" ? [option, option] : option,
      );
      setChildren(
        element,
        pairs.map(([value, text]) => h("option", { value }, text)),
      );
    }
    listed = JSON.stringify(options);
    element.value = chosen ?? "";
  }
  return Object.assign(element, { set });
}

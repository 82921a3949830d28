// A modal dialog, with a title and a button that closes it.

import { button, h } from "../lib/dom.js";
import { waits } from "./status.js";

/**
 * Open one. It is taken out of the page when it closes.
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} content
 */
export function openDialog(title, ...content) {
  const look = { "aria-label": "Close", class: "tt-button tt-plain tt-push" };
  const close = button("×", () => dialog.close(), look);
  const heading = h("div", { class: "tt-bar" }, h("h2", {}, title), close);
  const body = h("div", { class: "tt-stack" }, heading, content);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "tt-dialog", "aria-label": title }, body);
  // Progress, Cancel and Undo stay within reach, in front of the dialog.
  waits.replaceWith(dialog);
  dialog.append(waits);
  dialog.addEventListener("close", () => dialog.replaceWith(waits));
  dialog.showModal();
  return dialog;
}

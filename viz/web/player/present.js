// The Present view: a player alone in the window, in large type.

import { button, h } from "../lib/dom.js";

/**
 * While it is open, the player stands in a dialog that fills the window.
 * @param {HTMLElement} player
 * @param {object} listeners
 * @param {(event: KeyboardEvent) => void} listeners.onKey
 * @param {() => void} listeners.onClose hears of Escape and the Close button
 */
export function createPresentation(player, { onKey, onClose }) {
  const hint = h("span", { class: "tt-muted" }, "← → to step");
  const close = button("Close", () => dialog.close(), { title: "Escape" });
  const dialog = h(
    "dialog",
    { class: "tt-present", "aria-label": "Present", onkeydown: onKey, onclose: closed },
    h("div", { class: "tt-bar tt-present-bar" }, hint, close),
  );
  let wanted = false;

  function closed() {
    if (!wanted || dialog.open) return;
    setOpen(false);
    onClose();
  }

  function enter() {
    if (!wanted || dialog.open || !player.isConnected) return;
    player.before(dialog);
    dialog.append(player);
    player.classList.add("tt-presenting");
    dialog.showModal();
    player.focus();
  }

  function leave() {
    if (!dialog.contains(player)) return;
    dialog.close();
    player.classList.remove("tt-presenting");
    dialog.replaceWith(player);
    player.focus({ preventScroll: true });
  }

  function setOpen(/** @type {boolean} */ open) {
    wanted = open;
    if (!open) leave();
    else if (player.checkVisibility()) enter();
    else requestAnimationFrame(enter); // a page is hidden until its first view has been drawn
  }

  return {
    setOpen,
    get isOpen() {
      return wanted;
    },
  };
}

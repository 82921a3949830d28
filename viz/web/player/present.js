// The Present view: a player alone in the window, in large type.

import { button, h } from "../lib/dom.js";

/** Move the player into a dialog that fills the window, until Escape or Close puts it back. */
export function present(player, onKey) {
  const close = button("Close", () => dialog.close(), { title: "Escape" });
  const hint = h("span", { class: "tt-muted" }, "← → to step");
  const dialog = h(
    "dialog",
    { class: "tt-present", "aria-label": "Present", onkeydown: onKey, onclose: putBack },
    h("div", { class: "tt-bar tt-present-bar" }, hint, close),
  );

  function putBack() {
    player.classList.remove("tt-presenting");
    dialog.replaceWith(player);
    player.focus({ preventScroll: true });
  }

  player.before(dialog);
  dialog.append(player);
  player.classList.add("tt-presenting");
  dialog.showModal();
  player.focus();
}

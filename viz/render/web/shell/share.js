// Links to the page as it stands. `viz/ui/links.py` makes the parameters and reads them back.

import { copyButton, h, menu, setChildren } from "../lib/dom.js";

// Many proxies and mail programs break longer ones.
const LONGEST_LINK = 8000;
const ADDRESS_DELAY_MS = 300;

/**
 * The Share menu, with `extras` after the link. `instead` says what to do when no link can be made.
 * `update(link, more)` takes a link from Python, and parameters that only the browser knows.
 * The address bar follows too, with no new entry for the Back button.
 */
export function createShare({ extras = [], instead = "" } = {}) {
  const field = h("input", {
    type: "text",
    readonly: true,
    "aria-label": "Link",
    onfocus: () => field.select(),
  });
  const offer = h(
    "div",
    { class: "tt-stack" },
    field,
    copyButton("Copy link", () => field.value),
  );
  const refusal = h("p", { class: "tt-notice tt-small", hidden: true });
  const element = menu("Share", offer, refusal, extras);
  let state = null;
  let timer;

  function refresh() {
    clearTimeout(timer);
    const { link, more, path } = state;
    if (!element.isConnected || path !== location.pathname) return;
    const extra = Object.entries(more).filter(([, value]) => value != null);
    const page = location.origin + path;
    const url = `${page}?${new URLSearchParams([...link.params, ...extra])}`.replace(/\?$/, "");
    const blocked =
      link.blocked ?? (url.length > LONGEST_LINK ? "The text is too long for a link." : null);
    field.value = blocked ? "" : url;
    offer.hidden = Boolean(blocked);
    refusal.hidden = !blocked;
    setChildren(refusal, blocked, " ", instead);
    history.replaceState(history.state, "", blocked ? page : url);
  }

  element.firstChild.addEventListener("click", refresh);
  return {
    element,
    update(link, more = {}) {
      state = { link, more, path: location.pathname };
      clearTimeout(timer);
      timer = setTimeout(refresh, ADDRESS_DELAY_MS);
    },
  };
}

/** The menu alone, for a page that is made of Streamlit's widgets. */
export function create(root) {
  const share = createShare();
  share.element.classList.add("tt-push");
  root.append(h("div", { class: "tt-bar" }, share.element));
  return { update: (view) => share.update(view.link) };
}

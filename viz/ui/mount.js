// The Streamlit component. Streamlit calls it again when the theme changes or it reconnects.

/**
 * A few seconds into a break, Streamlit opens a dialog that takes the keyboard from whoever is
 * typing. The pages report a break themselves, so it is closed before it is painted.
 * If a later Streamlit has no such dialog, this finds nothing and does nothing.
 */
function dismissConnectionErrors() {
  /** @type {HTMLElement | null} */
  let focused = null;
  const dialogOf = (/** @type {EventTarget | null} */ target) =>
    target instanceof Element ? target.closest("[data-testid=stDialog]") : null;
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (target instanceof HTMLElement && dialogOf(relatedTarget) && !dialogOf(target))
      focused = target;
  });
  new MutationObserver(() => {
    const title = document.querySelector("[data-testid=stDialog] h2");
    if (title?.textContent === "Connection error") {
      const close = dialogOf(title)?.querySelector("[aria-label=Close]");
      if (close instanceof HTMLElement) close.click();
    } else if (!title) {
      focused?.focus({ preventScroll: true });
      focused = null;
    }
  }).observe(document.body, { childList: true });
}

dismissConnectionErrors();

const preloaded = new Set();

function preload(/** @type {URL} */ { href }, /** @type {object} */ attributes) {
  if (preloaded.has(href)) return;
  preloaded.add(href);
  document.head.append(Object.assign(document.createElement("link"), { href, ...attributes }));
}

/** @param {{ parentElement: HTMLElement, data: Record<string, string> }} component */
export default function mount({ parentElement, data }) {
  const folder = new URL(`_tt/web/${data.version}/`, location.href);
  // All at once: the browser would otherwise find them one level of imports at a time.
  const modules = data[location.pathname.split("/").pop() ?? ""] ?? data.explore;
  preload(new URL("app.css", folder), { rel: "preload", as: "style" });
  for (const module of modules.split(" "))
    preload(new URL(module, folder), { rel: "modulepreload" });
  import(new URL("shell/main.js", folder).href).then((shell) => shell.show(parentElement));
}

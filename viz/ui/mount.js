// The Streamlit component. Streamlit calls it again when the theme changes or it reconnects.

/**
 * A few seconds into a break, Streamlit opens a dialog that takes the keyboard from whoever is
 * typing. The pages report a break themselves, so it is closed before it is painted.
 */
function dismissConnectionErrors() {
  let focused = null;
  const dialogOf = (element) => element.closest("[data-testid=stDialog]");
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (relatedTarget && dialogOf(relatedTarget) && !dialogOf(target)) focused = target;
  });
  new MutationObserver(() => {
    const title = document.querySelector("[data-testid=stDialog] h2");
    if (title?.textContent === "Connection error") {
      dialogOf(title).querySelector("[aria-label=Close]").click();
    } else if (!title) {
      focused?.focus({ preventScroll: true });
      focused = null;
    }
  }).observe(document.body, { childList: true });
}

dismissConnectionErrors();

const preloaded = new Set();

function preload({ href }, attributes) {
  if (preloaded.has(href)) return;
  preloaded.add(href);
  document.head.append(Object.assign(document.createElement("link"), { href, ...attributes }));
}

export default function mount({ parentElement, data }) {
  const folder = new URL(`_tt/web/${data.version}/`, location.href);
  // All at once: the browser would otherwise find them one level of imports at a time.
  const modules = data[location.pathname.split("/").pop()] ?? data.explore;
  preload(new URL("app.css", folder), { rel: "preload", as: "style" });
  for (const module of modules.split(" "))
    preload(new URL(module, folder), { rel: "modulepreload" });
  import(new URL("shell/main.js", folder).href).then((shell) => shell.show(parentElement));
}

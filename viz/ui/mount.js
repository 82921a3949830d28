// The Streamlit component. Streamlit calls it again when the theme changes or it reconnects.

export default function mount({ parentElement, data }) {
  const folder = new URL(`_tt/web/${data.version}/`, location.href);
  // All at once: the browser would otherwise find them one level of imports at a time.
  for (const module of data.modules.split(" ")) import(new URL(module, folder).href);
  import(new URL("shell/main.js", folder).href).then((shell) => shell.show(parentElement));
}

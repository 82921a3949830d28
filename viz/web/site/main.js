// A static site's first module. It shows the app's own shell, with a worker in the server's place.

import { show } from "../shell/main.js";
import { createTransport } from "./transport.js";

/** @type {import("./types.js").Site} */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const home = new URL(site.home, location.href);
const { send, start } = createTransport(site, home);
const main = document.createElement("main");
document.body.replaceChildren(main);

// Several sites may share a host, as on GitHub Pages, and each has tokenizers of its own.
await show(main, { home, folders: true, storage: `tokentrace:${home.pathname}`, send });
// Only now, so that the download does not hold up the opening view.
start().catch(() => {}); // the first request that needs Python tries again, and reports a failure

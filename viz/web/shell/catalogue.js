// The tokenizers that can be picked: the visitor's own, then those that the server offers.

import { act } from "./actions.js";
import { ownTokenizers } from "./own.js";
import { pauseBeforeRetry } from "./server.js";

/** @typedef {{ name: string, title: string, about: string, group: string }} Choice */

/** @type {Choice[]} */
let offered = [];
let loading = null;

/** @returns {Promise<{ entries: Choice[], mostFileBytes: number }>} */
export function loadCatalogue() {
  loading ??= fetchCatalogue();
  return loading;
}

async function fetchCatalogue() {
  for (;;) {
    // A server that is in trouble is reported by the page's own request.
    const catalogue = await act({ page: "picker", action: "catalogue" }, () => {});
    if (catalogue) {
      offered = catalogue.entries;
      return catalogue;
    }
    await pauseBeforeRetry();
  }
}

export async function fileLimit() {
  return (await loadCatalogue()).mostFileBytes;
}

export async function reservedNames() {
  return (await loadCatalogue()).entries.map((entry) => entry.name);
}

/** @returns {Choice[]} */
export function choices() {
  const own = ownTokenizers().map(({ name, files, base }) => ({
    name,
    title: name,
    about: base
      ? `${base}, with your answers`
      : files.map((file) => file.name || "pasted").join(", "),
    group: "Yours, kept in this browser",
  }));
  return [...own, ...offered];
}

/**
 * The choices that a typed text may mean, with those that it names or begins first.
 * @param {Choice[]} all
 */
export function matching(all, typed) {
  const wanted = typed.trim().toLowerCase();
  function distance({ name, title }) {
    const names = [name, title].map((each) => each.toLowerCase());
    if (names.includes(wanted)) return 0;
    if (names.some((each) => each.startsWith(wanted))) return 1;
    return names.some((each) => each.includes(wanted)) ? 2 : Infinity;
  }
  const found = all.filter((choice) => distance(choice) < Infinity);
  return found.sort((a, b) => distance(a) - distance(b));
}

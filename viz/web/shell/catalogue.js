// The tokenizers that can be picked: the visitor's own, then those that the server offers.

import { askPicker } from "./actions.js";
import { ownTokenizers } from "./own.js";
import { pauseBeforeRetry } from "./server.js";

/**
 * @import { Catalogue, Entry } from "../contract/pages/picker.js"
 * @typedef {Entry & { value: string }} Choice `value` is what an option calls it
 */

/** @type {Choice[]} */
let offered = [];
/** @type {Promise<Catalogue> | null} */
let loading = null;

export function loadCatalogue() {
  loading ??= fetchCatalogue();
  return loading;
}

async function fetchCatalogue() {
  for (;;) {
    // A server that is in trouble is reported by the page's own request.
    const catalogue = await askPicker("catalogue", {}, () => {});
    if (catalogue) {
      offered = catalogue.entries.map((entry) => ({ ...entry, value: entry.name }));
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
  const own = ownTokenizers().map(({ key, name, files, base }) => ({
    value: key,
    name,
    title: name,
    about: base
      ? `${base}, with your assumptions`
      : `Read from ${files.map((file) => file.name || "a pasted text").join(", ")}`,
    group: "Yours, kept in this browser",
  }));
  return [...own, ...offered];
}

/**
 * The choices that a typed text may mean, the likeliest first. Enter takes the first.
 * @param {Choice[]} all
 * @param {string} typed
 * @returns {Choice[]}
 */
export function matching(all, typed) {
  const wanted = typed.toLowerCase();
  function distance(/** @type {Choice} */ { name, title }) {
    const withoutOwner = name.slice(name.indexOf("/") + 1);
    const names = [name, title, withoutOwner].map((each) => each.toLowerCase());
    if (names.includes(wanted)) return 0;
    if (names.some((each) => each.startsWith(wanted))) return 2;
    return names.some((each) => each.includes(wanted)) ? 3 : Infinity;
  }
  const ranked = all.map((choice) => ({ choice, distance: distance(choice) }));
  if (!all.some(({ value }) => value === typed)) {
    const about = "Open it as a Hugging Face Hub id or an OpenAI model";
    // A whole id means itself, and not a longer one that begins with it.
    const isWholeId = /.\/./.test(typed);
    const choice = { value: typed, name: typed, title: typed, about, group: "" };
    ranked.push({ choice, distance: isWholeId ? 1 : 4 });
  }
  return ranked
    .filter((each) => each.distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ choice }) => choice);
}

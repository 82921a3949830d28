// Your work: the dialog that lists what this browser keeps, to rename, remove or bring back.

import { PAGES } from "../contract/page-list.js";
import { button, h, number, once, setChildren } from "../lib/dom.js";
import { reservedNames } from "./catalogue.js";
import { openDialog } from "./dialog.js";
import { bringBack, excerptOf, kindOf } from "./earlier.js";
import {
  cleanName,
  corpora,
  ownTokenizer,
  ownTokenizers,
  remove,
  removeEverything,
  saveTokenizer,
} from "./own.js";
import { keptWork } from "./session.js";
import { only } from "./state.js";
import { offerUndo } from "./status.js";
import { watchStorage } from "./storage.js";
import { withoutRemoved } from "./work.js";

/**
 * @import { Session } from "./session.js"
 * @import { Corpus, Earlier, OwnTokenizer } from "./types.js"
 */

const ABOUT =
  "Your tokenizers, corpora and texts are kept in this browser, and are here when you come back. " +
  "Nobody else can see them.";

/** The page goes on without it, and Undo puts it back there too. */
async function removeWithUndo(
  /** @type {Session} */ session,
  /** @type {OwnTokenizer | Corpus} */ record,
) {
  const { page, state } = session.tab.entry;
  const others = keptWork().owned.filter((key) => key !== record.key);
  const fields = withoutRemoved(page, state, others);
  const params = Object.keys(fields);
  if (params.length) session.dispatch({ type: "push", fields });
  const restore = await remove(record);
  async function undo() {
    await restore();
    if (!params.length || session.tab.entry.page !== page) return;
    // Only `tokenizers` holds several values, and a page reads the others as single ones.
    const values = Object.entries(only(state, params));
    const before = values.map(([name, all]) => [name, name === "tokenizers" ? all : all[0]]);
    session.dispatch({ type: "push", fields: Object.fromEntries(before) });
  }
  offerUndo(`Removed ${record.name}.`, undo, true);
}

async function removeAllWithUndo(/** @type {Session} */ session) {
  const { page, state } = session.tab.entry;
  const restore = await removeEverything();
  session.forget();
  session.dispatch({ type: "link", page, state: {} });
  async function undo() {
    await restore();
    session.forget();
    session.dispatch({ type: "bringBack", page, state });
  }
  offerUndo("Removed everything that this browser kept.", undo, true);
}

function nameField(/** @type {OwnTokenizer} */ { key, name }) {
  const field = h("input", { type: "text", value: name, "aria-label": `Name of ${name}` });
  field.addEventListener("input", () => field.setCustomValidity(""));
  field.addEventListener("change", async () => {
    const taken = [...(await reservedNames()), ...ownTokenizers().map((each) => each.name)];
    const [tokenizer, wanted] = [ownTokenizer(key), cleanName(field.value)];
    if (!tokenizer) return;
    if (!wanted || wanted === tokenizer.name) {
      field.value = tokenizer.name;
    } else if (taken.includes(wanted)) {
      field.setCustomValidity("Another tokenizer has this name.");
      field.reportValidity();
    } else {
      Object.assign(field, { value: wanted, ariaLabel: `Name of ${wanted}` });
      await saveTokenizer({ ...tokenizer, name: wanted });
    }
  });
  return field;
}

function section(/** @type {string} */ title, /** @type {HTMLElement[]} */ rows) {
  const heading = h("h3", { class: "tt-heading" }, title);
  return rows.length > 0 && h("section", { class: "tt-kept tt-stack" }, heading, rows);
}

export function openKeptDialog(/** @type {Session} */ session) {
  const lists = h("div", { class: "tt-stack" });
  const removeAll = once(async () => {
    dialog.close();
    await removeAllWithUndo(session);
  });
  const dialog = openDialog(
    "Your work",
    h("p", { class: "tt-muted tt-small" }, ABOUT),
    lists,
    h("div", { class: "tt-kept" }, button("Remove everything", removeAll)),
  );
  let drawn = "";

  function removeButton(/** @type {string} */ key) {
    const find = () => ownTokenizer(key) ?? corpora().find((corpus) => corpus.key === key);
    const element = button(
      "Remove",
      once(() => {
        const record = find();
        if (record) removeWithUndo(session, record);
      }),
    );
    element.ariaLabel = `Remove ${find()?.name}`;
    return element;
  }

  function tokenizerRow(/** @type {OwnTokenizer} */ tokenizer) {
    const [field, removal] = [nameField(tokenizer), removeButton(tokenizer.key)];
    field.addEventListener("change", () => {
      removal.ariaLabel = `Remove ${field.value}`;
    });
    return h("div", { class: "tt-bar" }, field, removal);
  }

  function corpusRow(/** @type {Corpus} */ { name, key, size }) {
    const label = h("span", {}, `${name} (${number(Math.ceil(size / 1024))} KB)`);
    return h("div", { class: "tt-bar" }, label, removeButton(key));
  }

  function earlierRow(/** @type {Earlier} */ work) {
    const place = h("span", { class: "tt-muted" }, `${PAGES[work.page].title}, ${kindOf(work)}: `);
    const label = h("span", { class: "tt-excerpt" }, place, h("bdi", {}, excerptOf(work)));
    function open() {
      dialog.close();
      bringBack(session, work);
    }
    return h("div", { class: "tt-bar" }, label, button("Bring back", open));
  }

  /** A new name draws nothing anew, so that the click that ends the typing finds its button. */
  function draw() {
    const { owned, earlier } = keptWork();
    const now = JSON.stringify([owned, earlier.map(excerptOf)]);
    if (now === drawn) return;
    drawn = now;
    setChildren(
      lists,
      section("Tokenizers", ownTokenizers().map(tokenizerRow)),
      section("Corpora", corpora().map(corpusRow)),
      section("Replaced by later work", earlier.map(earlierRow)),
    );
  }

  dialog.addEventListener("close", watchStorage(draw));
  draw();
}

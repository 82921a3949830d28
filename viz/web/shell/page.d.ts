// What the shell gives a page's `create(root, page)`, and what it expects back.

import type { PageName, Pages } from "../contract/index.js";
import type { Made } from "../contract/pages/picker.js";

type Served = keyof Pages;
export type Options<Name extends Served> = Pages[Name]["options"];
export type View<Name extends Served> = Pages[Name]["view"];

/** Some of these values. Null puts one back to its default. */
export type Changes<Values> = { [Key in keyof Values]?: Values[Key] | null };
export type Fields<Name extends Served> = Changes<Options<Name>>;

type Actions<Name extends Served> = Pages[Name]["actions"];
type ArgumentsOf<Action> = Action extends { arguments: infer Values } ? Changes<Values> : never;
/** Undefined if the action was refused or cancelled, of which the visitor has been told. */
type ResultOf<Action> = Promise<(Action extends { result: infer Value } ? Value : never) | undefined>;

export interface NoticeOptions {
  bad?: boolean;
  actions?: Record<string, () => unknown>;
}

/** What works on every page. */
export interface App {
  /** Jump to a page as if by a link. The tokenizer and the text come along unless given. */
  open<Name extends PageName>(page: Name, fields?: Fields<Name>, lesson?: import("../pages/tour/progress.js").Place | null): void;
  /** Keep a tokenizer that a page made, and resolve to the value that options name it by. */
  adopt(made: Made): Promise<string>;
  /** Keep a corpus, and resolve to its key. One that is too large gets a notice, and no key. */
  keep(file: File, mostBytes?: number): Promise<string | undefined>;
  /** Pick a tokenizer, once it has loaded. */
  choose(name: string): unknown;
  /** Open the Add your own dialog. `use` hears of the values that name what was added. */
  addTokenizer(use: (values: string[]) => void): void;
  /** The name for people of what an option names: an own tokenizer, a kept corpus, or else itself. */
  nameOf(value: string): string;
  /** The corpora that this browser keeps, oldest first. */
  corpora(): { key: string; name: string; size: number }[];
  notify(message: string, options?: NoticeOptions): void;
  /** A notice with an Undo button. */
  offerUndo(message: string, undo: () => unknown): void;
  /** Small values that outlast the visit. */
  recall(name: string): unknown;
  store(name: string, value: unknown): unknown;
  /** Run an action of any page, on the options given. */
  actOn<Name extends Served, Action extends keyof Actions<Name>>(
    page: Name,
    action: Action,
    options?: Fields<Name>,
    fields?: ArgumentsOf<Actions<Name>[Action]>,
  ): ResultOf<Actions<Name>[Action]>;
}

export interface Page<Name extends PageName> extends App {
  /** Each option as the view shows it, or as the visitor has since set it. */
  readonly options: Options<Name>;
  /** Change options, and ask for the view that they give. */
  set(fields: Fields<Name>): void;
  /** The same as a new history entry, for a change that replaces the visitor's work. */
  push(fields: Fields<Name>): void;
  /** Like `push`, with a notice whose Undo puts these options back as they were. */
  replace(fields: Fields<Name>, message: string): void;
  /** Change options that only the browser acts on, such as the player's step, with no request. */
  note(fields: Fields<Name>): void;
  /** Run one of the page's actions, and resolve to its result or save its file. */
  act<Action extends keyof Actions<Name>>(
    action: Action,
    fields?: ArgumentsOf<Actions<Name>[Action]>,
  ): ResultOf<Actions<Name>[Action]>;
  /** The link to what is on show, or why there can be none. */
  link(): { url: string | null; blocked: string | null };
  /** A place for the page's menus, in the picker's row. */
  readonly tools: HTMLElement;
  /** The buttons that download the picked tokenizer, for the Share menu. */
  readonly downloads: HTMLElement;
  /** Whether a link opened the page. */
  readonly byLink: boolean;
}

export interface DrawnPage<Name extends PageName> {
  /** `settled` is false while the view is older than the visitor's last change. */
  update(view: View<Name>, settled: boolean): void;
  dispose?(): void;
}

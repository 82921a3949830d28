// The shell's own types: what a tab knows, what the browser keeps, and what travels.

import type { PageName } from "../contract/index.js";
import type { Problem, Wait } from "../contract/pages/answers.js";
import type { StoredFile } from "../contract/pages/picker/adding.js";
import type { Place } from "../pages/tour/progress.js";

/** A page's state is its link parameters: a list of texts for each name. */
export type State = Record<string, string[]>;
export type Value = string | number | boolean | null | undefined;
/** Changes to a state. Null or undefined removes a name. */
export type Fields = Record<string, Value | readonly Value[]>;

/** How a page stands. */
export interface Standing {
  state: State;
  /** The texts and corpora that a link or a jump brought. They are not the visitor's own work. */
  given: string[];
  /** Whether its tokenizers are the ones that it opens on, which the visitor did not pick. */
  unpicked?: boolean;
}

/** A history entry. */
export interface Entry extends Standing {
  page: PageName;
  byLink?: boolean;
  /** The visitor has changed it, so a return to it makes it what their next visit finds. */
  edited?: boolean;
  /** The lesson of the tour that sits above the page. */
  lesson?: Place | null;
}

/** Each page as it was left, and the options that follow the visitor from page to page. */
export interface Work {
  pages: Partial<Record<PageName, Standing>>;
  carried: State;
}

/** Work that other work has taken the place of. */
export interface Earlier {
  page: PageName;
  state: State;
  /** The options in which it differed. */
  params: string[];
}

/** What the browser keeps for the next visit, and shares between tabs. */
export interface Kept extends Work {
  /** Newest first. */
  earlier: Earlier[];
  /** The values that name the visitor's own tokenizers and corpora. */
  owned: string[];
}

export interface Tab {
  entry: Entry;
  left: Work;
  /** Each option's value: the server's, or the visitor's if that is newer. */
  options: Record<string, unknown>;
  /** The changes since the last request was sent, which its answer will not know. */
  unsent: Fields;
  /**
   * How the view stands to the state: a request is due; one is on its way; a job is under way, so
   * another request is due; or there is nothing more to ask.
   */
  phase: "stale" | "asking" | "waiting" | "settled";
  /** The server's link to the view of the present state, or why there is none. Null until then. */
  shown: { link: State; blocked: string | null } | null;
  /** What the next request does about jobs: start failed ones again, or stop those under way. */
  jobs: "retry" | "cancel" | null;
  /** The server's marks for the jobs that the visitor has cancelled. */
  stopped: string[];
}

export type Event =
  /** A reload, Back or Forward reached an entry that knows its state. */
  | { type: "restore"; entry: Entry }
  /** An address was opened. With no parameters, the page is as it was left. */
  | { type: "link"; page: PageName; state: State }
  | { type: "navigate"; page: PageName }
  | { type: "jump"; page: PageName; fields: Fields; lesson?: Place | null }
  | { type: "bringBack"; page: PageName; state: State }
  | { type: "startAfresh" }
  | { type: "leaveLesson" }
  /** `push` makes a new history entry, and `note` asks for no new view. */
  | { type: "set" | "push" | "note"; fields: Fields }
  | { type: "asked" }
  | { type: "answered"; sent: State; answer: Answer }
  /** `refresh` says that a tokenizer has changed under its value. */
  | { type: "offline" | "refresh" | "retry" | "cancel" | "carryOn" };

export interface Outcome {
  tab: Tab;
  kept: Kept;
  /** The entry is a new one in the history. */
  pushed?: boolean;
  /** The page is to be drawn anew. */
  entered?: boolean;
  /** Work to offer back, and whether it has been replaced or is merely not on show. */
  offer?: Earlier & { replaced: boolean };
  /** A tokenizer that followed the visitor to a page that had no room for it. */
  noRoomFor?: string;
}

/** A tokenizer is its files, or a shared one as `base`, and what to assume of them. */
export interface Recipe {
  files: StoredFile[];
  base?: string;
  assume: Record<string, string>;
}

export interface OwnTokenizer extends Recipe {
  /** What options name it by. It never changes. */
  key: string;
  name: string;
  added: number;
  /** What history entries of version 1 call it, its last name there first. */
  version1Names?: string[];
}

export interface Corpus extends StoredFile {
  size: number;
  added: number;
}

/** `viz/framework/request.py` reads it. */
export interface Request {
  page: PageName | "picker";
  state?: State;
  action?: string;
  arguments?: State;
  own?: Record<string, Recipe & { name: string }>;
  waiter?: string;
  held?: string[];
  retry?: boolean;
  cancel?: boolean;
  stopped?: string[];
}

/** `viz/pages/answers.py` writes it. */
export interface Answer {
  /** The keys of the files to send. With this there is nothing else. */
  need?: string[];
  wait?: Wait | null;
  problems?: Problem[];
  drawn?: boolean;
  options?: Record<string, unknown>;
  link?: [string, string][];
  blocked?: string | null;
  result?: unknown;
  file?: { name: string; blob: Blob };
}

/** Each part has its stamp, and its value unless the browser holds that. */
export type Parts = Record<string, [string | 0] | [string | 0, unknown]>;

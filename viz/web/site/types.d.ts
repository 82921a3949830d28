type Part = "loader" | "glue" | "wasm" | "stdlib" | "regex" | "code";

/** What `viz/site/build.py` writes into each page. */
export interface Site {
  home: string;
  runtime: Record<Part, { path: string; size: number }>;
  /** `viz/site/contents.py`'s, as JSON. */
  contents: string;
  firstName: string;
  /** The answers that need no Python, as JSON. */
  catalogue: string;
  openingViews: Record<string, string>;
}

/** What a worker is started from: Pyodide, and the archive of tokentrace's own Python. */
export type Runtime = Record<Part, Blob>;

export interface Setup {
  /** The Python module whose functions are called. */
  module: string;
  runtime: Runtime;
  home: string;
  contents: string;
}

export interface Call {
  id: number;
  name: string;
  data: Blob | Uint8Array;
}

export type Values = (string | Uint8Array<ArrayBuffer>)[];

/** From a worker to whoever started it. */
export type Message =
  | { kind: "started" }
  | { kind: "result"; id: number; values: Values; isOvergrown: boolean }
  | { kind: "fault"; id: number; trace: string }
  | { kind: "news"; values: Values }
  | { kind: "deadline"; seconds: number }
  | { kind: "crashed"; trace: string };

export type PythonModule = Record<
  string,
  (data: ArrayBuffer | Uint8Array) => Values | Promise<Values>
>;

/** The part of Pyodide that `worker.js` uses. `viz/site/runtime.py` pins its version. */
export interface Pyodide {
  pyimport(module: string): PythonModule;
  registerJsModule(name: string, members: object): void;
  unpackArchive(archive: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
  setInterruptBuffer(buffer: { 0: number } | undefined): void;
  ffi: { PythonError: new () => Error & { type: string } };
  _api: { sitePackages: string; on_fatal: (error: unknown) => void };
  _module: { HEAP8: Int8Array };
}

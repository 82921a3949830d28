// A worker that runs Pyodide, and calls the functions of one module in `viz/site/browser/`.

import { download } from "./download.js";
import { startPython } from "./python.js";

/** @import { Call, Message, Pyodide, PythonModule, Runtime, Setup, Values } from "./types.js" */

const ABI = "2025_0";
// WebAssembly never gives memory back, so a worker that has grown this far is replaced.
const MOST_HEAP_BYTES = 2 ** 31;

/** @type {Promise<{ pyodide: Pyodide, functions: PythonModule }> | null} */
let started = null;

function post(/** @type {Message} */ message) {
  self.postMessage(message);
}

function crash(/** @type {unknown} */ error) {
  post({ kind: "crashed", trace: String(error) });
}

/** Pyodide, from files that are already here. So a restart needs no network. */
async function loadPyodide(/** @type {Runtime} */ runtime) {
  const [loader] = await Promise.all(
    [runtime.loader, runtime.glue].map(
      (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))),
    ),
  );
  // The loader takes no address for its WebAssembly, and would wait for ever if that failed.
  const { instantiate } = WebAssembly;
  const wasm = await runtime.wasm.arrayBuffer();
  WebAssembly.instantiateStreaming = (_, imports) =>
    instantiate(wasm, imports).catch((error) => {
      crash(error);
      throw error;
    });
  return /** @type {Promise<Pyodide>} */ (
    loader.loadPyodide({
      indexURL: "data:,",
      stdLibURL: URL.createObjectURL(runtime.stdlib),
      lockFileContents: { info: { abi_version: ABI }, packages: {} },
      env: { PYTHONHASHSEED: "0" }, // so that the next worker knows a cancelled job by its mark
    })
  );
}

/**
 * Interrupt busy Python after some seconds, or with 0 never. Pyodide polls a buffer for signals.
 * A static host cannot allow shared memory, so this buffer looks at the clock when it is read.
 * @param {Pyodide} pyodide
 * @param {number} seconds
 * @param {number} signal
 */
function signalAfter(pyodide, seconds, signal) {
  let due = performance.now() + seconds * 1000;
  const buffer = {
    get 0() {
      if (performance.now() < due) return 0;
      due = Infinity;
      return signal;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(seconds ? buffer : undefined);
}

async function start(/** @type {Setup} */ setup) {
  const pyodide = await loadPyodide(setup.runtime);
  pyodide._api.on_fatal = crash;
  for (const archive of [setup.runtime.regex, setup.runtime.code]) {
    const extractDir = pyodide._api.sitePackages;
    pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  }
  // `viz/site/browser/bridge.py` describes these.
  pyodide.registerJsModule("browser", {
    home: setup.home,
    contents: setup.contents,
    tell: (/** @type {Values} */ values) => post({ kind: "news", values }),
    signal_after: signalAfter.bind(null, pyodide),
    end_after: (/** @type {number} */ seconds) => post({ kind: "deadline", seconds }),
    start_python: (/** @type {string} */ module, /** @type {() => void} */ onNews) =>
      startPython({ ...setup, module }, onNews),
    download,
  });
  const functions = pyodide.pyimport(setup.module);
  post({ kind: "started" });
  return { pyodide, functions };
}

async function answer(/** @type {Call} */ { id, name, data }) {
  if (!started) return;
  const { pyodide, functions } = await started;
  try {
    const values = await functions[name](data instanceof Blob ? await data.arrayBuffer() : data);
    const isOvergrown = pyodide._module.HEAP8.length > MOST_HEAP_BYTES;
    post({ kind: "result", id, values, isOvergrown });
  } catch (error) {
    const isPythons = error instanceof pyodide.ffi.PythonError && error.type !== "MemoryError";
    if (isPythons) post({ kind: "fault", id, trace: String(error) });
    else crash(error);
  }
}

self.onmessage = (/** @type {MessageEvent<Setup | Call>} */ { data }) => {
  if ("runtime" in data) {
    started = start(data);
    started.catch(crash);
  } else {
    answer(data).catch(crash);
  }
};

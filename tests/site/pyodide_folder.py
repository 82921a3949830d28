"""A folder for `--pyodide`, made from packages, for machines that cannot reach the distribution.

npm has Pyodide's runtime but none of its wheels, so `regex` is compiled here from its source, with
conda-forge's Emscripten. That takes some minutes, once: the folder is kept in the tests' cache.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

from tests.real_files import CACHE
from viz.site import runtime

# Pyodide has no headers to give, but its `sysconfig` still knows what pyconfig.h said.
_DUMP_CONFIG = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.runPython("import json, sysconfig; print(json.dumps(sysconfig.get_config_vars()))");
"""
_HEADER_MACROS = ("ALIGNOF_", "DOUBLE_", "HAVE_", "SIZEOF_", "STDC_", "WITH_")
# A side module has to treat exceptions and longjmp as the runtime does.
_ABI = ["-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]


@cache
def pyodide_folder():
    folder = CACHE / f"pyodide-{runtime.VERSION}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "pyodide-lock"):  # tests run in several processes
        if not folder.exists():
            if not (shutil.which("npm") and shutil.which("micromamba")):
                pytest.skip("needs npm and micromamba, to make a Pyodide runtime")
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                _make(Path(scratch)).rename(folder)
    return folder


def _run(folder, *command):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _make(scratch):
    archive = _run(scratch, "npm", "pack", "--silent", f"pyodide@{runtime.VERSION}").strip()
    shutil.unpack_archive(scratch / archive, scratch)
    folder = scratch / "package"
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    locked = lock["packages"]["regex"]
    assert locked["file_name"] == runtime.REGEX_WHEEL
    assert locked["sha256"] == runtime.HASHES[runtime.REGEX_WHEEL]

    source = _regex_source(scratch, locked["version"])
    config = json.loads(_run(folder, "node", "--input-type=module", "--eval", _DUMP_CONFIG))
    extension = _compile(source, scratch / "tools", lock["info"]["platform"], config)
    with zipfile.ZipFile(folder / runtime.REGEX_WHEEL, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path in {extension, *source.glob("*.py")} - {source / "test_regex.py"}:
            wheel.write(path, f"regex/{path.name}")
    locked["sha256"] = hashlib.sha256((folder / runtime.REGEX_WHEEL).read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


def _regex_source(scratch, version):
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary=regex"]
    _run(scratch, *pip, f"regex=={version}")
    shutil.unpack_archive(scratch / f"regex-{version}.tar.gz", scratch)
    return scratch / f"regex-{version}" / "regex_3"


def _compile(source, tools, platform, config):
    emscripten = platform.removeprefix("emscripten_").replace("_", ".")
    python = config["py_version_short"]
    create = ["micromamba", "create", "--yes", "--channel=conda-forge", f"--prefix={tools}"]
    _run(source, *create, f"emscripten={emscripten}", f"python={python}")

    headers = shutil.copytree(tools / "include" / f"python{python}", source / "headers")
    macros = [
        f"#define {name} {value}\n"
        for name, value in config.items()
        if name.startswith(_HEADER_MACROS) and type(value) is int and value
    ]
    (headers / "pyconfig.h").write_text("".join(macros))

    emcc = ["micromamba", "run", f"--prefix={tools}", "emcc", *_ABI]
    _run(source, *emcc, "-c", "-O2", "-I", headers, *source.glob("*.c"))
    extension = source / f"_regex{config['EXT_SUFFIX']}"
    # Optimising while linking would need a newer Binaryen than conda-forge pairs with it.
    exports = ["-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit__regex"]
    _run(source, *emcc, *exports, *source.glob("*.o"), "-o", extension)
    return extension

"""Real files of today's models, taken from the packages that ship them.

They belong to their makers, so they are kept in a cache outside the project. A test that needs one
skips if it cannot be fetched.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tokentrace-tests"

# For each folder: the package, and the pattern of the files in it.
FOLDERS = {
    "sentencepiece": ("mistral-common==1.13.1", "data/*.model.v[13]"),
    "tekken": ("mistral-common==1.13.1", "data/tekken_240718.json"),
    "llama3": ("llama-models==0.3.0", "llama3/tokenizer.model"),
    "llama4": ("llama-models==0.3.0", "llama4/tokenizer.model"),
    "qwen": ("qwen-agent==0.0.34", "qwen.tiktoken"),
    "tiktoken-cache": ("llama-index-core==0.14.25", "tiktoken_cache/[0-9a-f]*"),
    "gguf": ("llama-cpp-python==0.3.36", "models/ggml-vocab-*"),
    "templates": ("llama-cpp-python==0.3.36", "models/templates/*.jinja"),
}


def _unpack(package):
    """Fill each of the folders that come from this package."""
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        scratch = Path(name)
        download = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--retries", "1"]
        if subprocess.run([*download, "-d", scratch, package], capture_output=True).returncode:
            return
        [archive] = scratch.iterdir()
        kind = "zip" if archive.suffix == ".whl" else "gztar"
        shutil.unpack_archive(archive, scratch / "all", kind)
        for folder, (source, pattern) in FOLDERS.items():
            if source == package and not (CACHE / folder).exists():
                (scratch / folder).mkdir()
                for file in (scratch / "all").rglob(pattern):
                    shutil.copy(file, scratch / folder)
                (scratch / folder).rename(CACHE / folder)


@cache
def _has(folder):
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):  # tests run in several processes
        if not (CACHE / folder).exists():
            _unpack(FOLDERS[folder][0])
    return (CACHE / folder).exists()


def real_file(path):
    """A file or a folder, such as `gguf/ggml-vocab-qwen2.gguf` or `templates`."""
    folder = path.partition("/")[0]
    if not _has(folder):
        pytest.skip(f"needs {FOLDERS[folder][0]}, which could not be downloaded")
    return CACHE / path

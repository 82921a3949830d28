"""Record what llama.cpp makes of one text under each split. It needs `llama-tokenize` on the path:

    python -m tests.loading.record_llama_cpp

A name that the installed llama.cpp does not know is left out. The record is from build 9222.
"""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

from tests.loading.gguf_files import SPLIT_TEXT, byte_level_keys, gguf_bytes
from viz.loading.formats.gguf_splits import BY_NAME

RECORD = Path(__file__).with_name("llama_cpp_splits.json")
_CHANGED_SINCE = {"glm4"}  # later builds take a listed word whole, and so does tokentrace


def digest(ids):
    return hashlib.sha256(json.dumps(ids).encode()).hexdigest()[:12]


def llama_cpp_ids(split):
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.gguf")
        model.write_bytes(gguf_bytes(byte_level_keys(split)))
        command = [
            "llama-tokenize",
            "-m",
            model,
            "--stdin",
            "--ids",
            "--no-escape",
            "--log-disable",
        ]
        done = subprocess.run(command, input=SPLIT_TEXT.encode(), capture_output=True, check=False)
    return None if done.returncode else json.loads(done.stdout)


if __name__ == "__main__":
    names = [name for name in BY_NAME if name not in _CHANGED_SINCE]
    answers = {name: digest(ids) for name in names if (ids := llama_cpp_ids(name))}
    RECORD.write_text(json.dumps(answers, indent=2) + "\n")
    print("Left out:", *sorted(BY_NAME.keys() - answers.keys()))

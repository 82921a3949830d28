"""Writing files so that a failure leaves the old ones whole."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4


def replace_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then rename each into it.

    Another process sees a whole file or none. A symbolic link is replaced, and its target, such as
    a blob in the Hub's cache, stays as it was.
    """
    unfinished = {path: path.with_name(f".{uuid4().hex}.incomplete") for path in contents}
    try:
        for path, beside in unfinished.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            beside.write_bytes(contents[path])
            if path.is_file() and not path.is_symlink():
                shutil.copymode(path, beside)
        for path, beside in unfinished.items():
            beside.replace(path)
    finally:
        for beside in filter(Path.exists, unfinished.values()):
            beside.unlink()

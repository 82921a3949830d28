"""Functions for worker processes to run. A test ends `gated` by making a file."""

import os
import time
from pathlib import Path

from viz.core.errors import TokenizerError


def gated(folder, name, progress):
    with (Path(folder) / "starts").open("a") as starts:
        print(name, file=starts)
    progress(0.5, ("halfway", os.getpid()))
    while not (Path(folder) / name).exists():
        time.sleep(0.01)
    return name.upper()


def refusing():
    raise TokenizerError("no")


def pipeline_identity(pipeline, _):
    return os.getpid(), id(pipeline), pipeline.encode("The")

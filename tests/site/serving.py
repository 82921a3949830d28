"""A built site on a plain file server, for tests and benchmarks."""

import sys
import tempfile
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from tests.real_files import real_file
from tests.serving import free_port, listening
from tests.site.pyodide_folder import pyodide_folder
from viz.cli import main
from viz.site.build import hub_endpoint

SUBFOLDER = "a-course/tokens"


def build(folder, *arguments, hub=None):
    """`hub` is where visitors fetch Hub ids from. The build itself uses the real Hub."""
    arguments = [folder, *arguments, "--pyodide", pyodide_folder()]
    with (
        patch.dict("os.environ", TIKTOKEN_CACHE_DIR=str(real_file("tiktoken-cache"))),
        patch("viz.site.build.hub_endpoint", return_value=hub or hub_endpoint()),
    ):
        assert main(["site", *map(str, arguments)]) == 0


@contextmanager
def serving_site(*arguments, hub=None):
    """Yields the site's address, which is a subfolder's, and the folder."""
    with tempfile.TemporaryDirectory() as root:
        with redirect_stdout(sys.stderr):  # a benchmark's output is its table
            build(Path(root, SUBFOLDER), *arguments, hub=hub)
        with serving_files(root) as url:
            yield f"{url}/{SUBFOLDER}", Path(root, SUBFOLDER)


@contextmanager
def serving_files(folder):
    port = free_port()
    with listening([sys.executable, "-c", _SERVE, str(port), "--bind=127.0.0.1"], port, folder):
        yield f"http://127.0.0.1:{port}"


# `python -m http.server`, but silent about a browser that hangs up in the middle of a file.
_SERVE = """
import runpy, socketserver
socketserver.BaseServer.handle_error = lambda *_: None
runpy.run_module("http.server", run_name="__main__")
"""

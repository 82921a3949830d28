"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, cwd=ROOT, env=None):
    """Run a command, and yield its process once the port is open."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command, cwd=cwd, env=os.environ | (env or {}), stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + 120
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"the server did not start:\n{log.read().decode()}")
                time.sleep(0.02)
            yield process
        finally:
            process.kill()
            process.wait()
            log.seek(0)
            output = log.read().decode()
        assert "Traceback" not in output, output


@contextmanager
def serving(*arguments, env=None):
    """Run `tokentrace` with these arguments, and yield its address."""
    with Server(*arguments, env=env) as server:
        yield server.url


def chromium_path(playwright):
    """Playwright's own Chromium or the system's, or None."""
    candidates = [
        "chromium-headless-shell",  # it opens a page in half the time
        playwright.chromium.executable_path,
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, map(shutil.which, candidates)), None)


class Server:
    """A server that a test can stop and start again on the same port."""

    def __init__(self, *arguments, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [sys.executable, "-m", "viz", "--no-browser", f"--port={self.port}"]
        self._command += map(str, arguments)
        self._env = env
        self._running = ExitStack()

    def start(self):
        self.process = self._running.enter_context(
            listening(self._command, self.port, env=self._env)
        )

    def stop(self):
        self._running.close()

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

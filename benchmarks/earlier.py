"""This checkout beside an earlier commit, in turns, so that both meet the same machine."""

import compileall
import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import explore, key_waits, start_seconds
from benchmarks.chat import MODELS, chat_key
from benchmarks.released import JOBS
from benchmarks.report import Row
from tests.serving import ROOT, chromium_path, free_port, listening

ROUNDS = 7


def unpack(commit: str, folder: Path) -> None:
    """Only the product. The benchmarks and their helpers are today's on both sides."""
    archive = subprocess.check_output(["git", "archive", commit, "viz", "tokenizers"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def library(folders: list[Path]):
    def timer(folder):
        return subprocess.Popen(
            [sys.executable, "-m", "benchmarks.released"],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def seconds(process, job):
        print(job, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    with timer(folders[0]) as now, timer(folders[1]) as then:
        for job in JOBS:
            rounds = [(seconds(now, job), seconds(then, job)) for _ in range(ROUNDS)]
            yield job, *(1000 * min(times) for times in zip(*rounds, strict=True))


def serve(port: int) -> list[str]:
    return [sys.executable, "-m", "viz", "--no-browser", f"--port={port}"]


def app(folders: list[Path]):
    def medians(measure, sides, rounds):
        taken = [[measure(side) for side in sides] for _ in range(rounds)]
        return map(statistics.median, zip(*taken, strict=True))

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))

        def start(folder):
            return 1000 * start_seconds(browser, serve, "[data-token-id]", folder)

        def explore_key(url):
            return statistics.median(key_waits(browser, explore(url), ".tt-stats", 1_000))

        yield "Command to first painted result", *medians(start, folders, ROUNDS)
        with ExitStack() as servers:
            urls = []
            for folder in folders:
                port = free_port()
                servers.enter_context(listening(serve(port), port, folder))
                urls.append(f"http://127.0.0.1:{port}")
            yield "Key on Explore, GPT-2, 1,000 characters", *medians(explore_key, urls, 2)
            keys = medians(lambda url: chat_key(browser, url, MODELS["SmolLM2"], 10), urls, 2)
            yield "Key on Chat, SmolLM2, ten messages", *keys


def measure(commit: str):
    with tempfile.TemporaryDirectory() as name:
        folders = [ROOT, Path(name)]
        unpack(commit, folders[1])
        for folder in folders:
            compileall.compile_dir(folder / "viz", quiet=1)  # as pip does on installing
        for part in (library, app):
            for title, now, then in part(folders):
                yield Row(title, f"{now:,.0f} ms", f"{then:,.0f} ms ({commit})", now / then)

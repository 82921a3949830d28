"""What a server keeps, and what it gives back."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.report import Row
from benchmarks.texts import prose
from benchmarks.visitors import Visitor, megabytes
from tests.hub import hub_file
from tests.pages.client import Client
from tests.serving import Server
from viz.framework.host import Host
from viz.framework.uploads import OWN_IDLE_SECONDS

VISITORS = 200


def uploads(distinct: bool) -> Row:
    bert = Path(hub_file("google-bert/bert-base-uncased")).read_bytes()
    with Server() as server:
        Visitor(server.port).ask("explore")
        before = sum(megabytes(server.process.pid))
        for number in range(VISITORS):
            visitor = Visitor(server.port)
            mine = visitor.add("bert", bert + b" " * number if distinct else bert)
            visitor.ask("explore", tokenizer=mine, text=prose()[:200])
        during = sum(megabytes(server.process.pid))
        time.sleep(OWN_IDLE_SECONDS + 15)
        after = sum(megabytes(server.process.pid))
    return Row(
        f"Memory after {VISITORS} visitors upload BERT and leave, "
        f"{'each a different file' if distinct else 'the same file'}",
        f"{after:.0f} MB ({during:.0f} MB while there)",
        f"{before:.0f} MB (before)",
    )


def export() -> Row:
    state = {"tokenizer": "FacebookAI/xlm-roberta-base", "text": (prose() * 3)[:200_000]}
    with Server() as server, ThreadPoolExecutor(1) as pool:
        visitor = Visitor(server.port)
        visitor.ask("explore", **state)  # as the page that has the button does
        before = peak = sum(megabytes(server.process.pid))
        running = pool.submit(visitor.ask, "explore", "export", {"format": "json"}, **state)
        while not running.done():
            peak = max(peak, sum(megabytes(server.process.pid)))
            time.sleep(0.02)
        running.result()
    [size] = visitor.downloads
    return Row(
        "JSON export, XLM-R, 200,000 characters: memory that it adds",
        f"{peak - before:.0f} MB; sent once, as {size / 1e6:.0f} MB",
        f"{before:.0f} MB (server and worker before)",
    )


def training() -> Row:
    pick = random.Random(0).choices
    text = "".join(pick([chr(0x4E00 + number) for number in range(3_000)], k=17_000))
    client = Client(Host())
    client.view("train", corpus=text, split="none", symbols="bytes", merges=10_000)
    counted = client.host.cache.size / 1e6
    client.host.close()
    return Row(
        "Kept for 10,000 merges on 17,000 unsplit Chinese characters, in bytes",
        f"{counted:.0f} MB, as the cache counts it",
    )


def measure():
    yield export()
    yield training()
    yield uploads(distinct=False)
    yield uploads(distinct=True)

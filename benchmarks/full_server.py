"""More large uploads than a server can hold. Each visitor should finish, or be told."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.report import Row
from benchmarks.visitors import Refused, Visitor, megabytes
from tests.hub import hub_file
from tests.serving import Server
from viz.framework.uploads import OWN_IDLE_SECONDS

MEGABYTES = 2_700  # the most that a free host gives


def upload_and_compare(port: int, number: int, count: int, data: bytes) -> tuple[bool, int]:
    """Whether the view came, and how many files were sent again. No two files are equal."""
    visitor = Visitor(port)
    own = [visitor.add(f"t{at}", data + b" " * (number * count + at)) for at in range(count)]
    try:
        visitor.ask("compare", tokenizers=own)
        finished = True
    except Refused:
        finished = False
    return finished, len(visitor.sent) - len(set(visitor.sent))


def crowd(visitors: int, count: int):
    data = Path(hub_file("FacebookAI/xlm-roberta-base")).read_bytes()
    title = f"{visitors} visitors upload {count} × {len(data) / 1e6:.0f} MB each"
    with Server(f"--memory={MEGABYTES}") as server, ThreadPoolExecutor(visitors) as pool:
        bystander = Visitor(server.port)
        bystander.ask("explore")
        before = peak = sum(megabytes(server.process.pid))
        began = time.monotonic()
        running = [
            pool.submit(upload_and_compare, server.port, number, count, data)
            for number in range(visitors)
        ]
        waits = []
        while not all(each.done() for each in running):
            asked = time.monotonic()
            bystander.ask("explore", tokenizer="tiny-bpe", text=f"key {len(waits)}")
            waits.append(time.monotonic() - asked)
            peak = max(peak, sum(megabytes(server.process.pid)))
            time.sleep(0.2)
        seconds = time.monotonic() - began
        finished, resent = map(sum, zip(*(each.result() for each in running), strict=True))
        time.sleep(OWN_IDLE_SECONDS + 15)
        after = sum(megabytes(server.process.pid))
    outcome = f"{finished} finished and {visitors - finished} were told, in {seconds:.0f} s"
    yield Row(title, f"{outcome}; {resent} files sent twice")
    waits.sort()
    wait = f"{1000 * waits[len(waits) // 2]:,.0f} ms ({1000 * waits[-1]:,.0f} ms)"
    yield Row(f"{title}: a bystander's key, median (worst)", wait)
    memory = f"{after:.0f} MB ({peak:.0f} MB at most)", f"{before:.0f} MB (before)"
    yield Row(f"{title}: memory after they leave", *memory)


def measure():
    yield from crowd(10, 6)
    yield from crowd(20, 1)

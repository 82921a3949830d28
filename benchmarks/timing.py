"""Timing that holds up on a busy machine: processor time, and the best of several runs."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from typing import Any


def best_seconds(
    run: Callable[[Any], object], prepare: Callable[[], Any] = lambda: None, repeats: int = 5
) -> float:
    """`run` is handed what `prepare` made afresh. Neither that nor freeing the result is timed."""
    times = []
    for _ in range(repeats):
        prepared = prepare()
        gc.collect()
        began = time.process_time()
        result = run(prepared)
        times.append(time.process_time() - began)
        del prepared, result
    return min(times)


def side_by_side(*jobs: tuple[Callable[[Any], object], Callable[[], Any]]) -> list[float]:
    """The best time of each `run` and `prepare`. They take turns, to meet the same conditions."""
    rounds = [[best_seconds(run, prepare, repeats=1) for run, prepare in jobs] for _ in range(15)]
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_bytes(run: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

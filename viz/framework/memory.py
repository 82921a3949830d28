"""How much memory the server may use, and how it is shared between the cache and the workers."""

import ctypes
import gc
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from viz.core.errors import TokenizerError, quote

VARIABLE = "TOKENTRACE_MEMORY"
LEAST_MEGABYTES = 400
_MOST_UNASKED_MEGABYTES = 4_096  # on a larger machine, taking more is the host's choice
_OWN_MEGABYTES = 150  # Python, Streamlit and the bundled tokenizers
_WORKER_MEGABYTES = 300
_MOST_WORKERS = min(max(os.cpu_count() or 1, 3), 8)
# A container's limit, under version 2 and version 1 of Linux's control groups.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

BYTES_PER_TOKEN = 800  # with its merge, its share of the document, and the indexes made from them


class MemoryPlan(NamedTuple):
    cache_bytes: int
    workers: int
    tokens_per_worker: int  # in the vocabularies that a worker keeps between jobs


def plan_memory(megabytes: int | None = None) -> MemoryPlan:
    """Half for the cache, and half for the workers. `megabytes` is for all processes together."""
    half = ((megabytes or _allowed_megabytes()) - _OWN_MEGABYTES) // 2
    workers = min(max(half // _WORKER_MEGABYTES, 1), _MOST_WORKERS)
    return MemoryPlan(half * 2**20, workers, half * 2**20 // workers // BYTES_PER_TOKEN)


def read_megabytes(text: str, name: str) -> int:
    if not (text.isdecimal() and int(text) >= LEAST_MEGABYTES):
        raise TokenizerError(
            f"{name} must be a number of megabytes from {LEAST_MEGABYTES} up, not {quote(text)}"
        )
    return int(text)


def _allowed_megabytes() -> int:
    if setting := os.environ.get(VARIABLE, "").strip():
        return read_megabytes(setting, VARIABLE)
    limits = [_MOST_UNASKED_MEGABYTES * 2**20]
    for file in _LIMIT_FILES:
        with suppress(OSError, ValueError):  # no such group, or "max" for no limit
            limits.append(int(Path(file).read_text("ascii")))
    with suppress(AttributeError, OSError, ValueError):  # Windows does not tell it this way
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return max(min(limits) // 2**20, LEAST_MEGABYTES)


def collect_seldom() -> None:
    """For a process of our own. A trace makes many small objects, and no cycles."""
    gc.set_threshold(50_000, 20, 20)


def give_back() -> None:
    """Return to the system the memory of what has been dropped."""
    gc.collect()  # a pipeline's parts refer to each other
    with suppress(AttributeError, OSError, TypeError):  # only glibc keeps it, and has this call
        ctypes.CDLL(None).malloc_trim(0)

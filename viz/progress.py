"""How slow work says how far it is, and how a terminal shows that."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature
from typing import Protocol, TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.0  # a short run shows nothing
_WITH_SHARE = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
_WITHOUT_SHARE = "{desc}: {elapsed}"


class Progress(Protocol):
    def __call__(self, share: float | None, partial: object = None) -> None:
        """`share` runs from 0 to 1, or is None if the whole is not known.

        `partial` is as much of the result as a page can already show.
        """


def no_progress(share: float | None, partial: object = None) -> None:
    """For work that nobody watches."""


def call_with_progress(
    function: Callable[..., T], arguments: tuple[object, ...], progress: Progress
) -> T:
    """The function gets `progress` if it has a parameter of that name."""
    if "progress" in signature(function).parameters:
        return function(*arguments, progress=progress)
    return function(*arguments)


@contextmanager
def terminal_progress(label: str) -> Iterator[Progress]:
    """If standard error is a terminal, a bar there that goes when the work ends."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    from tqdm import tqdm  # only a terminal needs it

    with tqdm(
        desc=label, total=1.0, delay=QUIET_SECONDS, leave=False, miniters=0, bar_format=_WITH_SHARE
    ) as bar:

        def show(share: float | None, partial: object = None) -> None:
            bar.bar_format = _WITHOUT_SHARE if share is None else _WITH_SHARE
            bar.update(min(share or 0.0, 1.0) - bar.n)

        yield show

"""Lets plain functions wait for the browser, where nothing may block.

A function that needs something slow is abandoned, and is called again when that has arrived. So it
must ask for all that it needs before it does anything costly.
"""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, TypeVar, cast

T = TypeVar("T")

_asked: ContextVar[dict[Hashable, asyncio.Task[Any]]] = ContextVar("asked")


class _NotYet(BaseException):
    """Not an `Exception`, so that it passes through the code that reports failures."""

    def __init__(self, task: asyncio.Task[Any]) -> None:
        self.task = task


def result_of(key: Hashable, start: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Inside `until_done`: the result of `start()`, which is started once for each `key`."""
    asked = _asked.get()
    if key not in asked:
        asked[key] = asyncio.create_task(start())
        raise _NotYet(asked[key])
    return cast(T, asked[key].result())


async def until_done(function: Callable[[], T]) -> T:
    asked: dict[Hashable, asyncio.Task[Any]] = {}
    _asked.set(asked)
    try:
        while True:
            try:
                return function()
            except _NotYet as not_yet:
                with suppress(Exception):  # `result_of` raises it where it was asked for
                    await not_yet.task
    finally:
        asked.clear()

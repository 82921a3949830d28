"""A queue for jobs that take too much memory to run side by side."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_POLL_SECONDS = 0.25


class Turns:
    """One visitor at a time, in the order that they came."""

    def __init__(self) -> None:
        self._queue: list[object] = []

    @contextmanager
    def take(self, waiting: Callable[[int], object]) -> Iterator[None]:
        """`waiting` keeps hearing how many are ahead, and may raise to leave the queue.

        It polls because Streamlit can only stop a script when that draws something.
        """
        ticket = object()
        self._queue.append(ticket)
        try:
            while ahead := self._queue.index(ticket):
                waiting(ahead)
                time.sleep(_POLL_SECONDS)
            yield
        finally:
            self._queue.remove(ticket)

"""What one server process holds for all its visitors."""

import time
from collections.abc import Callable, Sequence

from viz.analysis.tour.lesson import Lesson
from viz.framework.cache import Cache
from viz.framework.memory import MemoryPlan, give_back, plan_memory
from viz.framework.queues import Queues
from viz.framework.runner import Runner
from viz.framework.shared import SharedTokenizers
from viz.framework.uploads import DISK_BYTES
from viz.loading import Loaded

_BYTES_WORTH_GIVING_BACK = 2**24


class Host:
    """`lessons` are a course's own, for the Tour. `runner` makes what runs the slow work."""

    def __init__(
        self,
        shared: SharedTokenizers | None = None,
        *,
        lessons: Sequence[Lesson] = (),
        memory: MemoryPlan | None = None,
        runner: Callable[[Cache, MemoryPlan], Runner] = Queues,
    ) -> None:
        memory = memory or plan_memory()
        self.shared = shared or SharedTokenizers()
        self.lessons = lessons
        self.cache = Cache(memory.cache_bytes)
        self.disk = Cache(DISK_BYTES)
        self.runner = runner(self.cache, memory)

    @property
    def files(self) -> dict[str, Loaded]:
        return self.shared.files

    @property
    def first_name(self) -> str:
        return self.shared.first_name

    def tidy(self) -> None:
        """Free what visitors who have left were using. Call it every few seconds."""
        now = time.monotonic()
        self.runner.tidy(now)
        self.disk.drop_idle(now)
        self.cache.drop_idle(now)
        if self.cache.freed > _BYTES_WORTH_GIVING_BACK:
            self.cache.freed = 0
            give_back()

    def close(self) -> None:
        self.runner.tidy(float("inf"))

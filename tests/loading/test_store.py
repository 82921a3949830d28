import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.loading.helpers import bundled_document
from viz import TokenizerError
from viz.loading import Loaded, loads
from viz.loading.store import SharedCache, Store

TINY = loads('["a"]')


def test_the_least_recently_used_goes_first():
    store = Store(most=2, most_bytes=10_000)
    assert store.put("a", TINY) == store.put("b", TINY) == []
    store.get("a")
    assert store.names() == ["a", "b"]
    assert store.put("c", TINY) == ["b"]
    assert store.get("b") is None


def test_size_is_bounded_too_but_the_newest_stays():
    store = Store(most=10, most_bytes=2 * TINY.size)
    assert [store.put(name, TINY) for name in "abc"] == [[], [], ["a"]]
    assert store.put("big", Loaded.from_document("big", bundled_document("tiny-bpe"))) == ["b", "c"]
    assert store.names() == ["big"]


def test_many_visitors_cause_one_load_and_block_no_other():
    cache, release, calls = SharedCache(4, 100), threading.Event(), []

    def slow():
        calls.append(release.wait())
        return TINY

    with ThreadPoolExecutor(8) as pool:
        waiting = [pool.submit(cache.get, "slow", slow) for _ in range(8)]
        other = cache.get("other", lambda: TINY)
        release.set()
    assert [future.result() for future in waiting] == [other] * 8
    assert calls == [True]


@pytest.mark.parametrize("error", [TokenizerError, KeyboardInterrupt])
def test_a_failed_or_interrupted_load_is_tried_again(error):
    def fail():
        raise error

    cache = SharedCache(4, 100)
    with pytest.raises(error):
        cache.get("a", fail)
    assert cache.get("a", lambda: TINY) is TINY

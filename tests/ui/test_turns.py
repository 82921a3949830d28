from threading import Event, Thread

import pytest

from viz.analysis.training import MAX_MERGES
from viz.analysis.training.presets import PRESETS, Setup
from viz.ui.pages import train
from viz.ui.pages.train_state import Bench
from viz.ui.turns import Turns


class LeftError(Exception):
    pass


def leave(*_):
    raise LeftError


def test_visitors_go_one_at_a_time_in_the_order_that_they_came():
    turns, log, threads = Turns(), [], []

    def visitor(name, queued):
        with turns.take(lambda ahead: queued.set()):
            log.append(name)

    with turns.take(leave):
        for name in "abc":
            queued = Event()
            threads.append(Thread(target=visitor, args=(name, queued)))
            threads[-1].start()
            assert queued.wait(30)
        assert log == []
    for thread in threads:
        thread.join()
    assert log == ["a", "b", "c"]


def test_one_who_leaves_or_fails_holds_nobody_up():
    turns = Turns()
    with pytest.raises(LeftError), turns.take(leave), turns.take(leave):
        pytest.fail("two had the turn")
    with turns.take(lambda ahead: pytest.fail("the queue is not empty")):
        pass


@pytest.mark.parametrize("large", [Setup("a b " * 30_000), Setup("ab" * 1_000, MAX_MERGES)])
def test_only_a_large_training_waits(large):
    class Bar:
        def progress(self, share, text):
            if text == "Waiting for 1 other training on this server":
                leave()

        def empty(self):
            pass

    with train._large_trainings.take(leave):
        assert all(train._trained(Bench(each.setup), Bar()).training for each in PRESETS.values())
        with pytest.raises(LeftError):
            train._trained(Bench(large), Bar())
    assert train._trained(Bench(large), Bar()).training

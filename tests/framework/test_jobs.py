import os
import time
from threading import Event

import psutil
import pytest

from tests.framework import slow_work
from tests.pages.client import Client
from viz.core.errors import TokenizerError
from viz.framework import Context, Pending, queues
from viz.framework import cache as caching
from viz.framework.cache import Cache
from viz.framework.host import Host
from viz.framework.memory import MemoryPlan
from viz.framework.queues import MOST_DOWNLOADS
from viz.framework.request import Request
from viz.framework.runner import Job, Kept
from viz.loading import load
from viz.workers import Failed

MB = 2**20


@pytest.fixture
def host():
    host = Host(memory=MemoryPlan(100 * MB, workers=2, tokens_per_worker=10**5))
    yield host
    host.close()


def ask(host, waiter, *call, **flags):
    """One request: the job's result, or its Pending."""
    context = Context(host, Request("explore", waiter=waiter, **flags))
    try:
        return context.run("Working", *call)
    except Pending as pending:
        return pending
    finally:
        context.hold()
        host.runner.leave(waiter, context.waiting, flags.get("cancel", False))


def eventually(find):
    for _ in range(12_000):
        if found := find():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")


def result(host, waiter, *call):
    def finished():
        found = ask(host, waiter, *call)
        return None if isinstance(found, Pending) else found

    return eventually(finished)


def started(host, waiter, *call):
    """The worker's process, once the job is halfway."""
    return psutil.Process(eventually(lambda: ask(host, waiter, *call).partial)[1])


def test_a_shared_job_runs_once_elsewhere_and_outlives_the_first_visitor(host, tmp_path):
    call = (slow_work.gated, str(tmp_path), "a")
    assert started(host, "first", *call).pid != os.getpid()
    ask(host, "second", *call)
    ask(host, "first", *call, cancel=True)
    (tmp_path / "a").touch()
    assert result(host, "second", *call) == ask(host, "third", *call) == "A"
    assert (tmp_path / "starts").read_text() == "a\n"


def test_cancel_ends_a_job_that_nobody_else_wants(host, tmp_path):
    call = (slow_work.gated, str(tmp_path), "a")
    worker = started(host, "only", *call)
    ask(host, "only", *call, cancel=True)
    eventually(lambda: not worker.is_running())
    (tmp_path / "a").touch()
    assert result(host, "only", *call) == "A"


def test_a_worker_that_dies_costs_only_its_job_which_can_be_tried_again(host, tmp_path):
    doomed, other = ((slow_work.gated, str(tmp_path), name) for name in "ab")
    worker = started(host, "first", *doomed)
    started(host, "second", *other)
    worker.kill()
    with pytest.raises(Failed, match="Working stopped before it had finished"):
        result(host, "first", *doomed)
    for name in "ab":
        (tmp_path / name).touch()
    assert result(host, "second", *other) == "B"
    assert result(host, "newcomer", *doomed) == "A"  # a failure is not kept for others
    ask(host, "first", *doomed, retry=True)
    assert result(host, "first", *doomed) == "A"


def test_jobs_queue_and_one_that_is_no_longer_wanted_gives_way(host, tmp_path):
    a, b, c, d = ((slow_work.gated, str(tmp_path), name) for name in "abcd")
    left_behind = started(host, "typist", *a)
    started(host, "other", *b)
    started(host, "typist", *c)
    eventually(lambda: not left_behind.is_running())
    ask(host, "third", *d)
    assert (tmp_path / "starts").read_text().split() == ["a", "b", "c"]
    (tmp_path / "b").touch()
    started(host, "third", *d)


def test_a_refusal_is_a_result_and_not_a_failure(host):
    with pytest.raises(TokenizerError, match=r"^no$") as refusal:
        result(host, "a", slow_work.refusing)
    assert not isinstance(refusal.value, Failed)


def test_a_worker_is_sent_a_pipeline_once(host):
    pipeline = load("quark-0.5m").pipeline
    first, second = (result(host, "a", slow_work.pipeline_identity, pipeline, n) for n in (1, 2))
    assert first == second
    assert first[2] == pipeline.encode("The")


def test_idle_workers_end(host):
    pipeline = load("tiny-bpe").pipeline
    worker = psutil.Process(result(host, "a", slow_work.pipeline_identity, pipeline, 0)[0])
    host.runner.tidy(time.monotonic() + 3600)
    assert not worker.is_running()


def test_the_cache_drops_the_least_recently_used_and_the_idle_but_nothing_that_is_held(monkeypatch):
    monkeypatch.setattr(caching, "_NEW_SECONDS", -1)
    cache = Cache(budget=10)
    cache.hold("visitor", {"a", "b", "c"})
    cache.put("a", 1, 4, idle_seconds=5_000)
    cache.put("b", 2, 4)
    cache.get("a")
    cache.put("c", 3, 4, idle_seconds=500)
    assert (cache.size, cache.make_room(0)) == (12, False)
    cache.hold("visitor", {"c"})
    assert cache.make_room(0)
    assert ["a" in cache, "b" in cache] == [True, False]
    cache.drop_idle(time.monotonic() + 1_000)
    assert (cache.get("a"), cache.size) == (1, 4)


def test_quick_work_is_done_at_once_and_a_template_holds_no_request(host, tmp_path):
    context = Context(host, Request("explore", waiter="w"))
    assert context.run("", os.getpid, characters=10) == os.getpid()
    slow = (slow_work.gated, str(tmp_path))
    for name in "abc":  # three keys, each before the last one's template has ended
        with pytest.raises(Pending):
            context.run("", *slow, name, characters=10, template=True)
    assert [job.started for job in context.waiting] == [True, False, False]
    for name in "abc":
        (tmp_path / name).touch()
    context.waiting[-1].finished.result(60)
    assert context.run("", *slow, "c", characters=10, template=True) == "C"


def reading(host, waiter, names, read):
    """One request for several tokenizers of 20 MB: for each, its value, Pending or failure."""
    context, found = Context(host, Request("compare", waiter=waiter)), []
    for name in names:
        work = lambda _, name=name: read.append(name) or Kept(name, 20 * MB)  # noqa: E731
        try:
            found.append(context.wait_for(name, "", lambda work=work: work, "reading", 20 * MB))
        except (Pending, Failed) as error:
            found.append(type(error))
    context.hold()
    host.runner.leave(waiter, context.waiting)
    return found


def test_a_full_server_queues_or_refuses_and_never_drops_what_is_in_use(host, monkeypatch):
    monkeypatch.setattr(caching, "_NEW_SECONDS", -1)
    read = []
    eventually(lambda: reading(host, "first", "abcd", read) == list("abcd"))
    for _ in range(3):
        assert reading(host, "second", "efg", read) == [Pending] * 3
    assert Client(host).view("explore", tokenizer="tiny-bpe", text="a" * 20_000)

    monkeypatch.setattr(queues, "PATIENCE_WHEN_FULL", 0)
    eventually(lambda: reading(host, "second", "efg", read) == [Failed] * 3)
    assert reading(host, "first", "abcd", read) == list("abcd")

    monkeypatch.setattr(queues, "PATIENCE_WHEN_FULL", 60)
    reading(host, "first", "", read)
    eventually(lambda: reading(host, "third", "efg", read) == list("efg"))
    assert read == list("abcdefg")


def test_a_result_larger_than_the_cache_is_refused(host, tmp_path):
    host.cache.budget = 100
    (tmp_path / ("a" * 50)).touch()
    with pytest.raises(TokenizerError, match="more than this server can hold"):
        result(host, "a", slow_work.gated, str(tmp_path), "a" * 50)


def test_downloads_queue_apart_from_readings_and_one_that_nobody_waits_for_is_dropped(host):
    gate = Event()

    def start(name, kind):
        job = Job(name, "Opening", lambda _: Kept(gate.wait(), 0), kind)
        return host.runner.join(name, name, lambda: job)

    *running, left, queued = (start(str(n), "download") for n in range(MOST_DOWNLOADS + 2))
    assert all(job.started for job in [*running, start("own", "reading")])
    assert not left.started and not queued.started
    host.runner.leave(left.key, [])
    gate.set()
    queued.finished.result(60)
    assert not left.started


def test_a_cancelled_job_stays_so_while_another_starts(host, tmp_path):
    cancelled, other = ((slow_work.gated, str(tmp_path), name) for name in "ab")
    context = Context(host, Request("explore", waiter="w", cancel=True))
    with pytest.raises(Pending):
        context.run("Working", *cancelled)
    ask(host, "w", *cancelled, stopped=tuple(context.cancelled))
    ask(host, "w", *other, stopped=tuple(context.cancelled))
    (tmp_path / "b").touch()
    assert result(host, "w", *other) == "B"
    assert (tmp_path / "starts").read_text() == "b\n"

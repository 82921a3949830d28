"""A template that is broken, refuses or never ends gives an error, and harms nothing."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.analysis.chat.conversations import chat_tokenizer, user
from viz.analysis.chat import TemplateError, build, build_chat
from viz.analysis.chat.sandbox.process import in_sandbox
from viz.workers import Failed

TOKENIZER = chat_tokenizer()
ENDLESS = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
DOUBLING = (
    "{% set n = namespace(s=START) %}{% for _ in range(99) %}{% set n.s = STEP %}{% endfor %}"
)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")


def doubling(step, start="'ab'"):
    return DOUBLING.replace("START", start).replace("STEP", step)


def failure(template):
    with pytest.raises(TemplateError) as caught:
        build_chat(TOKENIZER, [user("Hi")], template=template)
    assert "Hi" in build_chat(TOKENIZER, [user("Hi")]).text  # the next job is served
    return caught.value


@pytest.fixture(autouse=True)
def little_time(monkeypatch):
    monkeypatch.setattr(build, "SECONDS", 0.4)


@pytest.mark.parametrize(
    ("template", "cause", "line", "words"),
    [
        ("a\n{% if %}", "syntax", 2, "Expected an expression"),
        ("a\n\n{{ 1 | nothing }}", "syntax", 3, "No filter named 'nothing'"),
        ("a\n{{ raise_exception('Roles must\nalternate') }}", "refusal", 2, "Roles must alternate"),
        ("\n{% macro f() %}\n{{ 'a' + [] }}{% endmacro %}\n{{ f() }}", "fault", 3, "concatenate"),
        ("{{ messages[0].content.a.b }}", "fault", 1, "'str object' has no attribute 'a'"),
        ("{{ messages.append(1) }}", "fault", 1, "unsafe"),
        ("{{ messages[0].content._marks.tolist() }}", "fault", 1, "_marks"),
        ("{% include 'other.jinja' %}", "fault", 1, "no loader"),
    ],
)
def test_a_fault_gives_its_line(template, cause, line, words):
    error = failure(template)
    assert (error.cause, error.line) == (cause, line)
    assert words in error.reason
    assert str(error) == f"chat template, line {line}: {error.reason}"


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (ENDLESS, "limit of 0.4 s"),
        ("{{ 'a' * 10**12 }}", "characters"),
        ("{% for a in range(99999) %}" + "many words " * 9 + "{% endfor %}", "characters"),
        (doubling("n.s + n.s"), "characters"),
        (doubling("n.s ~ n.s"), "characters"),
        (doubling("[n.s, n.s] | join"), "characters"),
        (doubling("n.s | replace('ab', 'ab' * 99)"), "characters"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "depth"),
        pytest.param("{{ 'a'.center(10**10) }}", "512 MB", marks=on_linux),
        pytest.param("{{ [0] * 10**10 }}", "512 MB", marks=on_linux),
    ],
    ids=lambda value: value[-28:],
)
def test_limits(template, words):
    error = failure("\n" + template)
    assert (error.cause, words in error.reason) == ("limit", True), error
    assert error.line == 2 or "many words" in template


def test_one_operation_that_never_ends_is_stopped_with_its_process():
    two_trees = doubling("[n.s, n.s]", "[]") + doubling("[m.s, m.s]", "[]").replace("t n", "t m")
    assert failure(two_trees + "{{ n.s == m.s }}").cause == "limit"


def test_a_sandbox_that_is_killed_from_outside_is_not_blamed_on_the_template():
    with pytest.raises(Failed, match="from outside"):
        in_sandbox(signal.raise_signal, signal.SIGTERM, seconds=5)
    assert "Hi" in build_chat(TOKENIZER, [user("Hi")]).text


def test_a_huge_template_is_refused_unread():
    assert "200,000" in str(failure("{{" * 100_001))


def test_others_are_served_while_a_template_loops(monkeypatch):
    monkeypatch.setattr(build, "SECONDS", 2)
    with ThreadPoolExecutor(3) as threads:
        looping = threads.submit(failure, ENDLESS)
        texts = threads.map(lambda n: build_chat(TOKENIZER, [user(f"n={n};")]).text, range(8))
        assert all(f"n={n};" in text for n, text in enumerate(texts))
        assert not looping.done()
        assert looping.result().cause == "limit"

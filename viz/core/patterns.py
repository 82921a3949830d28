"""A file's own search patterns, for Split and Replace: a fixed string or a regex."""

import re
import time
from collections.abc import Iterator

import regex

from viz.core.aligned import Span
from viz.core.errors import quote
from viz.core.limits import OverBudget, current_budget
from viz.core.regexes.source import BadRegex, Dialect
from viz.core.regexes.translate import compile_regex
from viz.core.runs import concatenate
from viz.core.spec import Spec


def spans_of(pattern: "re.Pattern[str] | regex.Pattern[str]", text: str) -> list[Span]:
    """Every match of a pattern that cannot match empty text."""
    if isinstance(pattern, re.Pattern):
        return list(map(re.Match.span, pattern.finditer(text)))
    # By default `regex` lets go of the GIL for every match, and then queues to get it back.
    return list(map(regex.Match.span, pattern.finditer(text, concurrent=False)))


def texts_of(pattern: "re.Pattern[str] | regex.Pattern[str]", text: str) -> list[str]:
    """The same matches as text. The pattern must have no groups."""
    if isinstance(pattern, re.Pattern):
        return pattern.findall(text)
    return pattern.findall(text, concurrent=False)


class Pattern:
    def __init__(self, spec: Spec) -> None:
        self.literal = spec.optional("String", str)
        self._matches_nothing = spec.version == "2.0" and self.literal == ""
        if self.literal is not None:
            return
        if spec.version == "2.0":
            entry = spec.child("Regex")
            source = entry.get("pattern", str)
            dialect = Dialect(entry.choice("syntax", ("fancy_regex", "oniguruma")))
        else:
            source, dialect = spec.get("Regex", str), Dialect.ONIGURUMA
        try:
            self._regex, self._can_be_empty = compile_regex(source, dialect)
        except (BadRegex, OverBudget) as error:
            raise spec.refuse(f"bad regex {quote(source)}: {error}", "Regex") from None
        self._runs = None if self._can_be_empty or self._regex.groups else _runs_of(self._regex)

    def find(self, text: str) -> list[Span]:
        """Every match, left to right."""
        if not text or self._matches_nothing:
            return []
        if self.literal is not None:
            return list(_occurrences(self.literal, text))
        budget = current_budget()
        began = time.thread_time()
        try:
            if budget.regex_seconds <= 0:
                raise TimeoutError
            if self._runs:
                runs = self._runs.finditer(text, concurrent=False, timeout=budget.regex_seconds)
                spans = concatenate(run.spans(1) for run in runs)
            elif self._can_be_empty:
                spans = list(self._one_by_one(text, began + budget.regex_seconds))
            else:
                matches = self._regex.finditer(text, concurrent=False, timeout=budget.regex_seconds)
                spans = list(map(regex.Match.span, matches))
        except (TimeoutError, MemoryError):
            raise OverBudget("has a regex that ran past its time limit on this text") from None
        budget.regex_seconds -= time.thread_time() - began
        return spans

    def _one_by_one(self, text: str, deadline: float) -> Iterator[Span]:
        """Unlike Python, move on after an empty match, and skip one that touches the last match."""
        position, last_end = 0, None
        while position <= len(text):
            if (seconds := deadline - time.thread_time()) <= 0:
                raise TimeoutError
            match = self._regex.search(text, position, concurrent=False, timeout=seconds)
            if not match:
                return
            start, end = match.span()
            if end != last_end:
                yield start, end
            position, last_end = end + (start == end), end


def _runs_of(pattern: "regex.Pattern[str]") -> "regex.Pattern[str]":
    """A regex for several matches in a row, each of which is a capture of group 1.

    With a time limit, `regex` reads the clock once for each match, which takes longer than
    matching a word. The group is atomic, so each capture is the match that a search would find.
    """
    return regex.compile(f"(?>({pattern.pattern})){{1,256}}", pattern.flags, cache_pattern=False)


def _occurrences(literal: str, text: str) -> Iterator[Span]:
    start = text.find(literal)
    while start >= 0:
        yield start, start + len(literal)
        start = text.find(literal, start + (len(literal) or 1))

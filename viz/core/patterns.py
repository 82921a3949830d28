"""A file's own search patterns, for Split and Replace: a fixed string or a regex."""

import re
import time

import regex

from viz.core.aligned import Span
from viz.core.errors import quote
from viz.core.limits import OverBudget, current_budget
from viz.core.spec import Spec


class Pattern:
    def __init__(self, spec: Spec) -> None:
        self.literal = spec.optional("String", str)
        if self.literal is not None:
            self._string = re.compile(re.escape(self.literal))
            return
        source = spec.get("Regex", str)
        try:
            self._regex = regex.compile(source)
        except regex.error as error:
            raise spec.refuse(f"bad regex {quote(source)}: {error}", "Regex") from None

    def find(self, text: str) -> list[Span]:
        """Every match, left to right."""
        if not text:
            return []
        if self.literal is not None:
            return [match.span() for match in self._string.finditer(text)]
        budget = current_budget()
        began = time.thread_time()
        try:
            matches = self._regex.finditer(text, timeout=max(budget.regex_seconds, 1e-6))
            spans = [match.span() for match in matches]
        except TimeoutError:
            raise OverBudget("has a regex that ran past its time limit on this text") from None
        budget.regex_seconds -= time.thread_time() - began
        return spans

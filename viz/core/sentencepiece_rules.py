"""SentencePiece's normalization: a table of replacements, then its rules for spaces."""

import re
from collections.abc import Iterator

from viz.core.aligned import Aligned, Edit
from viz.core.charsmap import read_charsmap, refusing_broken
from viz.core.lexicon import Lexicon
from viz.core.limits import current_budget
from viz.core.spec import Spec, describe

MARKER = "▁"


class SentencePieceRules:
    """A model's `normalizer_spec`, or its `denormalizer_spec`."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self.charsmap = read_charsmap(spec) if spec.optional("precompiled_charsmap", str) else None
        self.removes_extra_spaces = spec.get("remove_extra_whitespaces", bool)
        self.dummy_space = spec.choice("dummy_space", ("prefix", "suffix", "none"))
        self.space = MARKER if spec.get("escape_whitespaces", bool) else " "
        self._kept = frozenset(read_strings(spec, "keep"))  # user-defined pieces escape the table
        self._lexicon = Lexicon(self._kept)
        self._kept_openers = frozenset(piece[:1] for piece in self._kept)

        # Most places in most texts need no look.
        openers = "".join(sorted(self._kept_openers))
        if self.removes_extra_spaces:
            openers += " "
        places = []
        if self.charsmap:
            openers += self.charsmap.ascii_openers()
            places = [r"[^\0-\x7f]", r"[\0-\x7f](?=[^\0-\x7f])"]
        if openers:
            places.append(f"[{re.escape(openers)}]")
        self._worth_a_look = re.compile("|".join(places) or "(?!)")

    def apply(self, piece: Aligned) -> Aligned:
        with refusing_broken(self._spec):
            edits = list(self._edits(piece.text))
            if self.removes_extra_spaces and self._is_blank(piece.text):
                return Aligned("")
        result = piece.rewrite(edits)
        result = result.respell(result.text.replace(" ", self.space))
        if self.removes_extra_spaces and result.text.endswith(self.space):
            kept = len(result.text.rstrip(self.space))
            result = result.rewrite([Edit(kept, len(result.text), "")])
        return self._with_dummy_space(result, piece)

    def _with_dummy_space(self, result: Aligned, original: Aligned) -> Aligned:
        if self.dummy_space == "none":
            return result
        if not result.text:
            if self.dummy_space == "prefix" and self.removes_extra_spaces:
                return result  # the dummy space is also a space at the end
            return original.rewrite([Edit(0, len(original.text), self.space)])
        if self.dummy_space == "prefix":
            return result.prepend(self.space)
        end = len(result.text)
        return result.rewrite([Edit(end, end, self.space, [(end - 1, end, end)])])

    def _edits(self, text: str) -> Iterator[Edit]:
        """Extra spaces are removed between matches, and never from the middle of one."""
        after_space = True
        done = 0
        while found := self._worth_a_look.search(text, done):
            start, end, new, _ = self._match(text, found.start())
            if self.removes_extra_spaces:
                after_space = after_space and start == done
                new = new.lstrip(" ") if after_space else new
                after_space = new.endswith(" ") if new else after_space
            if new != text[start:end]:
                yield Edit(start, end, new)
            done = end

    def _match(self, text: str, start: int) -> Edit:
        """What stands at `start`: a user-defined piece, a key of the table, or one character."""
        if text[start] in self._kept_openers:
            ends = self._lexicon.ends(text, start)
            current_budget().spend(len(ends))
            for end in reversed(ends):
                if text[start:end] in self._kept:
                    return Edit(start, end, text[start:end])
        replaced = self.charsmap.longest(text, start) if self.charsmap else None
        return replaced or Edit(start, start + 1, text[start])

    def _is_blank(self, text: str) -> bool:
        """Whether all of the text turns into single spaces."""
        position = 0
        while position < len(text):
            _, position, new, _ = self._match(text, position)
            if new != " ":
                return False
        return True

    def summary(self) -> str:
        jobs = {
            "applies its table of replacements": self.charsmap is not None,
            "removes extra spaces": self.removes_extra_spaces,
            "adds a space in front": self.dummy_space == "prefix",
            "adds a space at the end": self.dummy_space == "suffix",
            f"writes each space as {MARKER}": self.space == MARKER,
        }
        return ", ".join(job for job, wanted in jobs.items() if wanted) or "changes nothing"


def read_strings(spec: Spec, key: str) -> list[str]:
    strings = spec.get(key, list, [])
    for index, value in enumerate(strings):
        if not (isinstance(value, str) and value):
            raise spec.refuse(f"expected some text, found {describe(value)}", f"{key}[{index}]")
    spec.check_text(strings, key)
    return strings

"""The structure of a regex: alternatives, groups, flags, anchors and repeats."""

from dataclasses import dataclass
from itertools import groupby

import regex

from viz.core.limits import MAX_NESTING, current_budget
from viz.core.regexes import folding, sets
from viz.core.regexes.source import BadRegex, Dialect, Source

_MAX_COUNT = 100_000  # Oniguruma's
_LONGEST_LITERAL = 128
_SHORT_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_REFUSED = {
    r"\\[GKyY]": "the anchor",
    r"\\g.?": "the subexpression call",
    r"\(\?~": "the absent operator",
    r"\(\?\(": "the conditional",
    r"\(\*|\(\?\{": "the callout",
}


@dataclass(frozen=True, slots=True)
class Part:
    """Some of a regex, in the syntax of the `regex` package."""

    text: str
    size: int = 1  # roughly its compiled size: the engine writes counted repeats out in full
    can_be_empty: bool = False
    caseless: str = ""  # literal text under `(?i)`, which may fold together with the next


def compile_regex(text: str, dialect: Dialect) -> tuple["regex.Pattern[str]", bool]:
    """The compiled regex, and whether it could match empty text."""
    budget = current_budget()
    budget.compile(len(text))
    source = Source(text, dialect)
    whole = _Translator(source).alternatives(0)
    if source.take(r"\)"):
        raise source.bad("a parenthesis is closed but never opened")
    budget.compile(max(whole.size - len(text), 0))
    try:
        return regex.compile(whole.text, regex.V1, cache_pattern=False), whole.can_be_empty
    except RecursionError:
        raise BadRegex("it nests too deeply") from None


class _Translator:
    def __init__(self, source: Source) -> None:
        self.source = source
        # `i` ignores case, `x` skips spaces, `.` matches a newline and `^` works per line.
        self.flags = frozenset("^" if source.dialect is Dialect.FANCY_AS_ONIGURUMA else "")
        self.looks_behind = False
        self.parts = 0  # since a literal was last broken
        self.groups = 0
        self.closed: dict[str, int] = {}  # the groups to refer back to, by number and by name

    def alternatives(self, depth: int) -> Part:
        source = self.source
        if depth > MAX_NESTING:
            raise source.bad(f"groups nest deeper than the limit of {MAX_NESTING}")
        branches: list[list[Part]] = [[]]
        while True:
            self._skip()
            if source.peek(r"\)|\Z"):
                break
            if source.take(r"\|"):
                branches.append([])
            elif switch := source.take(r"\(\?([A-Za-z-]+)\)"):
                self._switch(switch[1])
                if source.oniguruma:  # it opens a group: `a(?i)b|c` is `a(?i:b|c)`
                    branches[-1].append(self.alternatives(depth + 1))
            else:
                branches[-1] += self._paced(self._repeated(self._atom(depth)))
        joined = [self._joined(branch) for branch in branches]
        return Part(
            f"(?:{'|'.join(branch.text for branch in joined)})",
            sum(branch.size for branch in joined) + 1,
            any(branch.can_be_empty for branch in joined),
            joined[0].caseless if len(joined) == 1 else "",
        )

    def _paced(self, part: Part) -> list[Part]:
        """`regex` prepares a literal in cubic time, outside its time limit. Keep literals short."""
        self.parts += 1
        if self.parts < _LONGEST_LITERAL or part.caseless.lower() != part.caseless.upper():
            return [part]
        self.parts = 0
        return [part, Part(r"(?:\b|\B)", can_be_empty=True)]

    def _skip(self) -> None:
        comment = r"\(\?#(?:\\.|[^\\)])*+\)"
        self.source.take(
            rf"(?:{comment}|[ \t\n\r\f]|#[^\n]*)*+" if "x" in self.flags else f"(?:{comment})*+"
        )

    def _joined(self, parts: list[Part]) -> Part:
        text = ""
        for caseless, run in groupby(parts, key=lambda part: bool(part.caseless)):
            if caseless:
                text += folding.any_spelling("".join(part.caseless for part in run))
            else:
                text += "".join(part.text for part in run)
        literal = [part.caseless for part in parts]
        return Part(
            text,
            sum(part.size for part in parts),
            all(part.can_be_empty for part in parts),
            "".join(literal) if all(literal) else "",
        )

    def _switch(self, letters: str) -> None:
        meaning = {"i": "i", "x": "x", "m": "."}
        if not self.source.oniguruma:
            meaning |= {"m": "^", "s": "."}
        on, _, off = letters.partition("-")
        for letter in on + off:
            if letter not in meaning:
                raise self.source.unsupported("the flag", f"(?{letter})")
        self.flags |= {meaning[letter] for letter in on}
        self.flags -= {meaning[letter] for letter in off}

    def _atom(self, depth: int) -> Part:
        source = self.source
        for pattern, name in _REFUSED.items():
            if found := source.take(pattern):
                raise source.unsupported(name, found[0])
        if self._repeat():
            raise source.bad("there is nothing to repeat")
        if source.take(r"\("):
            return self._group(depth + 1)
        if anchor := self._anchor():
            return Part(anchor, 1 + len(anchor) // 8, can_be_empty=True)
        if source.take(r"\\O" + r"|\." * ("." in self.flags)):
            return Part(sets.ANYTHING)
        if source.take(r"\\N|\."):
            return Part(r"[^\n]")
        if self.looks_behind and (found := source.take(r"\\[RX]")):
            raise source.unsupported("inside a look-behind, the escape", found[0])
        if source.take(r"\\R"):
            return Part(r"(?>\r\n|[\n-\r\x85\u2028\u2029])", 8)
        if source.oniguruma and source.take(r"\\X"):
            return Part(r"\X", 8)
        if reference := source.take(r"\\([1-9])(?![0-9])|\\k[<'](\w+)[>']"):
            return self._reference(reference[0], reference[1] or reference[2])
        if source.take(r"\["):
            members = sets.read_brackets(source, "i" in self.flags)
            return Part(members, 1 + len(members) // 8)
        if named := sets.read_class(source, "i" in self.flags):
            return Part(named, 1 + len(named) // 8)
        literal = sets.read_character(source)
        if "i" not in self.flags:
            return Part(folding.escape(literal), len(literal))
        if source.oniguruma and not self.looks_behind:
            return Part(folding.any_spelling(literal), 3 * len(literal), caseless=literal)
        return Part(folding.any_case(literal), 3)

    def _anchor(self) -> str | None:
        source = self.source
        found = source.take(r"[$^]|\\[AzZbB]" + r"|\\[<>]" * (source.dialect is Dialect.FANCY))
        if not found:
            return None
        if found[0] in (r"\b", r"\B") and not source.oniguruma and source.peek(r"\{\s*[a-z]"):
            raise source.unsupported("the anchor", found[0] + "{")
        word = sets.word_set(source)
        starts, ends = f"(?<!{word})(?={word})", f"(?<={word})(?!{word})"
        per_line = source.oniguruma or "^" in self.flags
        line_start = r"(?<![^\n])" if source.dialect is Dialect.FANCY else r"(?:\A|(?<=\n)(?!\Z))"
        return {
            "^": line_start if per_line else r"\A",
            "$": r"(?![^\n])" if per_line else r"\Z",
            r"\A": r"\A",
            r"\z": r"\Z",
            r"\Z": r"(?=\n?\Z)" if source.oniguruma else r"(?=\n*\Z)",
            r"\b": f"(?:{starts}|{ends})",
            r"\B": f"(?!{starts}|{ends})",
            r"\<": starts,
            r"\>": ends,
        }[found[0]]

    def _reference(self, written: str, name: str) -> Part:
        if name not in self.closed:
            raise self.source.bad(f"the back-reference {written} has no group before it")
        if "i" in self.flags or self.looks_behind:
            raise self.source.unsupported("a caseless or look-behind back-reference", written)
        return Part(rf"\g<{self.closed[name]}>", can_be_empty=True)

    def _group(self, depth: int) -> Part:
        source = self.source
        flags, looked_behind = self.flags, self.looks_behind
        names: list[str] = []
        only_groups = False
        if kind := source.take(r"\?(?:[=!>]|<[=!])"):
            opening = kind[0]
            self.looks_behind |= "<" in opening
            if looked_behind and "<" not in opening:
                raise source.unsupported("inside a look-behind, the group", "(" + opening)
        elif switch := source.take(r"\?([A-Za-z-]*):"):
            opening, only_groups = "?:", not switch[1]
            self._switch(switch[1])
        else:
            named = source.take(r"\?[<'](\w+)[>']" + r"|\?P<(\w+)>" * (not source.oniguruma))
            if not named and (other := source.take(r"\?.?")):
                raise source.unsupported("the group", "(" + other[0])
            self.groups += 1
            opening, names = "", [str(self.groups), *filter(None, named.groups() if named else ())]
        inner = self.alternatives(depth)
        source.need(r"\)", "a parenthesis is never closed")
        self.looks_behind = looked_behind
        if source.oniguruma or opening == "?:":  # fancy-regex lets flags out of other groups
            self.flags = flags
        for name in names:
            if name in self.closed:
                raise source.unsupported("a second group with the name", name)
            self.closed[name] = int(names[0])
        if only_groups:
            return inner
        looks = opening[-1:] in ("=", "!")
        return Part(f"({opening}{inner.text})", inner.size, looks or inner.can_be_empty)

    def _repeat(self) -> tuple[int, int | None, str] | None:
        """The least and most times, then `?` for a lazy repeat or `+` for a possessive one."""
        source = self.source
        fancy = source.dialect is Dialect.FANCY
        if short := source.take(r"([?*+])([?+]?)"):
            return *_SHORT_REPEATS[short[1]], short[2]
        counted = source.take(
            r"\{(?=,?\d)(\d*)(,?)(\d*)\}" if source.oniguruma else r"\{(?!\})(\d*)(,?)(\d*)\}"
        )
        if not counted:
            return None
        first, comma, last = counted.groups()
        if any(len(count) > 9 or int(count or 0) > _MAX_COUNT for count in (first, last)):
            raise source.bad(f"a repeat count is past the limit of {_MAX_COUNT:,}")
        least = int(first or 0)
        most = int(last) if last else None if comma else least
        if most is not None and most < least:
            raise source.unsupported("the backwards repeat", counted[0])
        if not source.oniguruma:
            self._skip()
        # To Oniguruma, `{1,3}+` and `{2}?` repeat the repeat.
        manner = source.take(
            "[?+]" if fancy else r"\?" if comma or not source.oniguruma else "(?!)"
        )
        return least, most, manner[0] if manner else ""

    def _repeated(self, part: Part) -> Part:
        source = self.source
        stacks = True  # whether another repeat would repeat what we have
        for _ in range(MAX_NESTING):
            self._skip()
            start = source.position
            if not (repeat := self._repeat()):
                return part
            least, most, manner = repeat
            written = source.text[start : source.position]
            if manner == "+" and self.looks_behind:
                raise source.unsupported("inside a look-behind, the possessive repeat", written)
            if not stacks:
                raise source.unsupported("the repeat of a repeat", written)
            # The engines differ on whether to go round again after a turn that took nothing.
            counted = max(least, most or 0) > 1
            if part.can_be_empty and (counted or (most is None and not source.oniguruma)):
                raise source.unsupported("on a part that can be empty, the repeat", written)
            stacks = source.oniguruma or (source.dialect is not Dialect.FANCY and not manner)
            part = Part(
                f"(?:{part.text}){{{least},{'' if most is None else most}}}{manner}",
                part.size * (least + 1),
                part.can_be_empty or least == 0,
            )
        raise source.bad(f"repeats nest deeper than the limit of {MAX_NESTING}")

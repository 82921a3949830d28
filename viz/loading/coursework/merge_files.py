"""Files with a merge on each line: merges.txt, subword-nmt's codes, and minbpe's .model."""

import re

from viz.core.errors import TokenizerError, quote
from viz.loading.coursework.shapes import Coursework, from_ids
from viz.loading.files import lines_of

END_OF_WORD = "</w>"

_LINE = re.compile(r"([^ ]+) ([^ ]+)(?: \d+)?")  # fastBPE adds the pair's count
_IDS = re.compile(r"([0-9]{1,10}) ([0-9]{1,10})")
_SPECIAL = re.compile(r"(.+) ([0-9]{1,10})")
_SAMPLE = 400  # characters, from which a list is recognised


def is_minbpe(text: str) -> bool:
    return text.lstrip().startswith("minbpe v")


def read_minbpe(text: str) -> Coursework:
    """A version, the split's regex, a count of special tokens, those tokens, and the merges."""
    as_written = lines_of(text.lstrip())  # a pattern may open with a space
    lines = [line.strip() for line in as_written]
    if lines[0] != "minbpe v1":
        raise TokenizerError(f"line 1: expected minbpe v1, found {quote(lines[0])}")
    if len(lines) < 3 or not re.fullmatch("[0-9]{1,9}", lines[2]):
        raise TokenizerError("line 3: expected the number of special tokens, after the pattern")
    numbered = [(number, line) for number, line in enumerate(lines[3:], 4) if line]
    count = int(lines[2])
    if count > len(numbered):
        raise TokenizerError(f"the file is cut off before the last of its {count:,} special tokens")
    special = [_fields(_SPECIAL, "a special token and its id", *at) for at in numbered[:count]]
    pairs = [_fields(_IDS, "two ids", *at) for at in numbered[count:]]
    merged = from_ids(
        [(int(left), int(right)) for left, right in pairs], [*range(256, 256 + len(pairs))], None
    )
    pattern = as_written[1] if lines[1] else ""
    return merged._replace(pattern=pattern, special={token: int(at) for token, at in special})


def is_list(text: str) -> bool:
    """Whether it opens as a list of merges does: each part is a symbol, or was made before."""
    if text.lstrip().startswith("#version"):
        return True
    lines = _lines(text[:_SAMPLE])[: -1 if len(text) > _SAMPLE else None]
    if _are_ids(lines):
        return True
    known = {END_OF_WORD}
    for _, line in lines:
        if not (pair := _LINE.fullmatch(line)):
            return False
        if any(len(p.removesuffix(END_OF_WORD)) > 1 and p not in known for p in pair.groups()):
            return False
        known.add(pair[1] + pair[2])
    return bool(lines)


def read_list(text: str) -> Coursework:
    lines = _lines(text)
    pairs = [_fields(_LINE, "two tokens and a space", *line) for line in lines]
    if _are_ids(lines):
        return from_ids([(int(left), int(right)) for left, right in pairs], None, None)
    return Coursework(pairs)


def _lines(text: str) -> list[tuple[int, str]]:
    stripped = enumerate((line.strip(" \t") for line in lines_of(text)), 1)
    return [(at, line) for at, line in stripped if line and not line.startswith("#version")]


def _are_ids(lines: list[tuple[int, str]]) -> bool:
    """A first merge of digits as text would join two single ones."""
    if not lines or not all(_IDS.fullmatch(line) for _, line in lines):
        return False
    return len(lines[0][1]) > 3 and all(int(part) < 256 for part in lines[0][1].split())


def _fields(shape: re.Pattern[str], expected: str, number: int, line: str) -> tuple[str, str]:
    if not (found := shape.fullmatch(line)):
        raise TokenizerError(f"line {number}: expected {expected}, found {quote(line)}")
    return found[1], found[2]

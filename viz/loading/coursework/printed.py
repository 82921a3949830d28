"""Reading what `print` and `pprint` give for lists, tuples and dicts of tokens. Nothing is run.

`ast.literal_eval` reads each token. It is not given the whole text: it would take hundreds of
times its size in memory, refuse `print(vocab, merges)`, and join `b'a' b'b'` into one token.
"""

import ast
import re
import warnings
from typing import Any

from viz.core.errors import TokenizerError, quote
from viz.loading.files import place

_TEXT = r"""b?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_PART = rf"(?:{_TEXT}|\d++)"
# A name before a value, as in `merges = `, `Vocab: ` and `OrderedDict(`, is passed over.
_ITEM = re.compile(
    rf"""
      (?P<text> {_TEXT} ) | (?P<number> \d{{1,10}}\b ) | (?P<open> [(\[{{] ) | (?P<close> [)\]}}] )
    | (?P<skipped> [\s,:=]+ | <class\ '\w+'> | \#.* | ```\w* | [A-Za-z_][\w ]{{0,40}}+(?=[:=(]) )
    | (?P<other> . )
    """,
    re.VERBOSE,
)
_ABOVE = r"(?:\s|```\w*|#.*|[A-Za-z_][\w ]{0,40}+[:=]|[A-Za-z]++(?=\()|<class '\w+'>,)*+"
# JSON opens with a string in double quotes, or with a number in a list.
_OPENING = re.compile(rf"""{_ABOVE}(?:[\[{{]{_ABOVE})*+(?:\(|b?'|b"|\d+\s*:)""")
_PAIR_OR_BYTES = re.compile(rf"""[(\[]\s*{_PART}\s*,\s*{_PART}\s*[)\]]|\bb['"]""")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_MAX_DEPTH = 10


def is_printed(text: str) -> bool:
    return bool(_OPENING.match(text[:2_000]) and _PAIR_OR_BYTES.search(text))


def literal(text: str) -> str | bytes:
    """One string or bytes literal. Anything else raises ValueError."""
    if not re.fullmatch(_TEXT, text):
        raise ValueError(text)
    if "\\" not in text:
        return text[2:-1].encode("ascii") if text[0] == "b" else text[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):  # of an unknown escape
            value: str | bytes = ast.literal_eval(text)
    except SyntaxError:
        raise ValueError(text) from None
    return value


def parse(text: str) -> object:
    """The value. Several in a row, as from `print(vocab, merges)` or a loop, come as a list."""
    items: list[Any] = []
    outer: list[tuple[str, list[Any]]] = []  # each open bracket, and the items before it
    for found in _ITEM.finditer(text):
        try:
            match found.lastgroup:
                case "text":
                    items.append(literal(found[0]))
                case "number":
                    items.append(int(found[0]))
                case "open" if len(outer) < _MAX_DEPTH:
                    outer.append((found[0], items))
                    items = []
                case "close" if outer and _CLOSING[outer[-1][0]] == found[0]:
                    bracket, before = outer.pop()
                    before.append(_joined(bracket, items))
                    items = before
                case "open" | "close" | "other":
                    raise ValueError(found[0])
        except (ValueError, TypeError):
            raise _explain(text, found.start()) from None
    if outer:
        raise TokenizerError("the printed value is cut off: a bracket is never closed")
    if items and len(items) % 2 == 0 and all(isinstance(item, str | bytes) for item in items):
        return list(zip(items[::2], items[1::2], strict=True))  # print(left, right) in a loop
    return items[0] if len(items) == 1 and not _is_one_merge(items[0]) else items


def _joined(bracket: str, items: list[Any]) -> object:
    if bracket == "{":
        return dict(zip(items[::2], items[1::2], strict=True))
    if bracket == "(":
        return items[0] if len(items) == 1 and isinstance(items[0], dict | list) else tuple(items)
    return items


def _is_one_merge(value: object) -> bool:
    return isinstance(value, tuple) and all(isinstance(part, str | bytes | int) for part in value)


def _explain(text: str, index: int) -> TokenizerError:
    found = text[index : index + 20].partition("\n")[0]
    problem = (
        "the rest was left out, as a notebook does with a long value; use print() for all of it"
        if found.startswith(("...", "…"))
        else f"expected tokens, ids and brackets as Python prints them, found {quote(found)}"
    )
    return TokenizerError(f"{place(text, index)}: {problem}")

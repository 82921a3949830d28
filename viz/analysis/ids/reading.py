"""Ids as people hold or paste them: a list, a tensor, a tokenizer's output, or a line of a log."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from viz.core.errors import TokenizerError, quote

IGNORED = -100  # the label of a token that is not trained on

# What libraries and servers call the ids of a prompt, the likeliest first.
_KEYS = ("input_ids", "prompt_token_ids", "token_ids", "ids", "tokens", "prompt", "context")
_OTHER_LISTS = re.compile(r"mask|type_ids|position_ids|stop_|bad_|allowed_|length|shape|logprobs")
_NUMPY_NUMBER = re.compile(r"np\.u?int\d+\((-?\d+)\)")
_WRAPPING = re.compile(r"\b(?:tensor|array)\(|\b(?:dtype|device)=[^,)\s]*|[][(),;\s\ufeff]|```\w*")
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_LIST = re.compile(r"\[[-0-9\s,.…\[\]]*")
# The name that stands before a list, with anything like `': tensor(` between them.
_NAME_BEFORE = re.compile(r"(\w+)\W*(?:<tf\.Tensor[^\[]*|(?:tensor|array)\(|dtype=\w+\W*)?$")
_NAME_LENGTH = 120
_NEXT_ROW = re.compile(r"\]\s*,?\s*\[")
# llama.cpp prints each id beside its text: `15496 -> 'Hello'`, or `'Hello':15496`.
_BESIDE_TEXT = re.compile(r"(?:^|(?<=\s))(\d+) -> '|':(\d+)(?=, '|\s*\])")


class GivenIds(NamedTuple):
    """If only labels were given, they are the `ids` too, with IGNORED where the id is not known."""

    ids: list[int]
    labels: list[int] | None = None


def read_ids(given: object) -> GivenIds:
    """From a text, a mapping with `input_ids`, an object with `ids`, or whole numbers."""
    if isinstance(given, str):
        lists = _lists_in(given)
    elif isinstance(given, Mapping):
        lists = {key: _numbers_of(given[key]) for key in (*_KEYS[:4], "labels") if key in given}
    else:
        lists = {"ids": _numbers_of(getattr(given, "ids", given))}
    labels = lists.pop("labels", None)
    ids = next((lists[key] for key in _KEYS if key in lists), None)
    if ids is None and len(lists) > 1:
        raise TokenizerError(f"This holds {len(lists)} lists of numbers. Give only the ids.")
    if ids is None:
        ids = next(iter(lists.values()), labels)
    if ids is None:
        raise TokenizerError("This has no input_ids and no labels.")
    if labels is not None and len(labels) != len(ids):
        raise TokenizerError(f"There are {len(ids):,} ids but {len(labels):,} labels.")
    return GivenIds(ids, ids if labels is None and IGNORED in ids else labels)


def _numbers_of(value: Any) -> list[int]:
    """A tensor or an array becomes a list, and a batch of one row becomes that row."""
    try:
        items = value.tolist() if hasattr(value, "tolist") else list(value)
        if items and isinstance(items[0], Iterable) and not isinstance(items[0], str):
            _check_one_row(len(items))
            items = items[0]
        return [operator.index(item) for item in items]
    except TypeError:
        raise TokenizerError(f"expected a list of whole numbers, not {quote(value)}") from None


def _check_one_row(rows: int) -> None:
    if rows > 1:
        raise TokenizerError(f"This is a batch of {rows:,} rows. Give one row at a time.")


def _lists_in(text: str) -> dict[str, list[int]]:
    """Each list of numbers that could be ids or labels, by the name that stands before it."""
    text = _NUMPY_NUMBER.sub(r"\1", text).replace("\u2212", "-")
    if beside_text := _BESIDE_TEXT.findall(text):
        return {"ids": [int(before or after) for before, after in beside_text]}
    if not re.search(r"[^\W\d]", _WRAPPING.sub(" ", text)):
        return {"ids": _read_list(text)}
    lists: dict[str, list[int]] = {}
    for found in _LIST.finditer(text):
        named = _NAME_BEFORE.search(text[max(found.start() - _NAME_LENGTH, 0) : found.start()])
        name = named[1] if named else ""
        numbers, closing, _ = found[0].rpartition("]")
        if not closing or not re.search(r"\d", numbers) or _OTHER_LISTS.search(name):
            continue
        if name in (*_KEYS, "labels"):
            _check_one_row(1 + (name in lists))
            lists[name] = _read_list(numbers)
        elif "," in numbers or all(map(_NUMBER.fullmatch, _WRAPPING.sub(" ", numbers).split())):
            lists[f"{name} at {found.start()}"] = _read_list(numbers)
    return lists or {"ids": _read_list(text)}  # which names the first word that is not a number


def _read_list(text: str) -> list[int]:
    if text.lstrip().count("[[") and (breaks := _NEXT_ROW.findall(text)):
        _check_one_row(len(breaks) + 1)
    words = _WRAPPING.sub(" ", text).split()
    for word in words:
        if word in ("...", "…"):
            raise TokenizerError("This list was printed with its middle left out. Print it whole.")
        if not _NUMBER.fullmatch(word):
            raise TokenizerError(
                f"{quote(word)} is not an id. Give whole numbers, such as 12, 7, 40."
            )
    return [int(word) for word in words]

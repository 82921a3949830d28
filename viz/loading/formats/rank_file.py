"""tiktoken's rank files: a token in base64 and its rank on each line, and no list of merges."""

import binascii
import re
import sys
from base64 import b64decode
from itertools import pairwise

from viz.core.byte_alphabet import spell
from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, is_id
from viz.loading import parts
from viz.loading.content import Content
from viz.loading.files import lines_of
from viz.loading.loaded import Record

MAX_TOKEN_BYTES = 1_024  # finding a token's merge takes time in the square of its length

_SINGLE_BYTE = re.compile(r"^[A-Za-z0-9+/]{2}==[ \t]+\d+\s*$", re.MULTILINE)
_LINE = re.compile(r"\s*(\S+)\s+([0-9]{1,10})\s*")
_SPLIT_BY_SIZE = {100_256: "cl100k", 128_000: "llama3", 151_643: "qwen", 199_998: "o200k"}
_NO_RANK = sys.maxsize


def recognises(content: Content) -> bool:
    if content.opens_with_brace:
        return False
    return content.name.endswith(".tiktoken") or bool(_SINGLE_BYTE.search(content.text, 0, 2_000))


def convert(content: Content, record: Record) -> Document:
    name, ranks = content.name, _read_ranks(content.text)
    named = next((split for split in _SPLIT_BY_SIZE.values() if split in name.lower()), "gpt2")
    guess = _SPLIT_BY_SIZE.get(len(ranks), named)
    split = record.assume("split", parts.SPLIT_QUESTION, parts.BYTE_SPLITS, guess)
    record.notes += [
        "A rank file lists no merges, so they were worked out from the ranks.",
        "A rank file lists no special tokens, so one such as <|endoftext|> is read as plain text.",
    ]
    merges = [pair for token in ranks if (pair := _last_merge(token, ranks))]
    # tiktoken also takes a word whole if it is listed, whatever the merges would make of it.
    return parts.document(parts.bpe(ranks, merges, ignore_merges=True), **parts.byte_level(split))


def _read_ranks(text: str) -> dict[str, int]:
    """Each token, spelled in the byte alphabet, in order of rank."""
    tokens: dict[int, str] = {}
    for number, line in enumerate(lines_of(text), 1):
        if not line.strip():
            continue
        entry = _LINE.fullmatch(line)
        token = _decode(entry[1]) if entry else None
        if entry is None or token is None or not is_id(rank := int(entry[2])):
            problem = f"expected a token in base64 and its rank, found {quote(line)}"
        elif rank in tokens:
            problem = f"the rank {rank} is given twice"
        elif len(token) > MAX_TOKEN_BYTES:
            problem = f"the token is longer than the limit of {MAX_TOKEN_BYTES:,} bytes"
        else:
            tokens[rank] = spell(token)
            continue
        raise TokenizerError(f"line {number}: {problem}")
    return {token: rank for rank, token in sorted(tokens.items()) if token}


def _decode(field: str) -> bytes | None:
    try:
        return b"" if field == "=" else b64decode(field.encode(), validate=True)  # Whisper's is "="
    except binascii.Error:
        return None


def _last_merge(token: str, ranks: dict[str, int]) -> list[str] | None:
    """The one pair from which tiktoken can make this token.

    tiktoken merges whichever neighbours join into the token of lowest rank. Wherever a token
    comes about, its bytes have merged just as they do on their own, so one run finds the pair.
    """
    symbols = list(token)
    joined = [ranks.get(left + right, _NO_RANK) for left, right in pairwise(symbols)]
    while len(joined) > 1 and (best := min(joined)) != _NO_RANK:
        at = joined.index(best)
        symbols[at] += symbols.pop(at + 1)
        del joined[at]
        if at:
            joined[at - 1] = ranks.get(symbols[at - 1] + symbols[at], _NO_RANK)
        if at < len(joined):
            joined[at] = ranks.get(symbols[at] + symbols[at + 1], _NO_RANK)
    return symbols if len(symbols) == 2 and all(symbol in ranks for symbol in symbols) else None

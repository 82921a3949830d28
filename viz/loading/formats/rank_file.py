"""tiktoken's rank files: a token in base64 and its rank on each line, and nothing else."""

import re
from binascii import a2b_base64
from collections.abc import Collection
from typing import NoReturn

from viz.core.byte_alphabet import spell
from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, is_id
from viz.loading import parts
from viz.loading.byte_splits import BYTE_SPLITS, byte_level
from viz.loading.content import Content
from viz.loading.files import lines_of
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings
from viz.loading.ranks import MAX_TOKEN_BYTES, MERGES_NOTE, rank_document
from viz.loading.ranks.makers import Maker, makers_of

_SINGLE_BYTE = re.compile(r"(?<![^\r\n])[A-Za-z0-9+/]{2}==[ \t]+\d+[ \t]*(?![^\r\n])")
_ENTRY = r"[ \t]*+(\S++)[ \t]++([0-9]{1,10})[ \t]*+"
_ENTRIES = re.compile(rf"\s*+(?:{_ENTRY}(?:[\r\n]\s*+|\Z))*+")
_SPECIAL_LINE = re.compile(r"(?P<token>.+?)(?:[ \t](?P<id>[0-9]{1,10}))?")
# A file that is not its maker's own may still have been trained, or extended, in the same way.
_SPLIT_BY_SIZE = {
    100_256: "cl100k",
    128_000: "llama3",
    151_643: "qwen",
    199_998: "o200k",
    200_000: "o200k",
}


def recognises(content: Content) -> bool:
    if content.opens_with_brace:
        return False
    return content.name.endswith(".tiktoken") or bool(_SINGLE_BYTE.search(content.text, 0, 2_000))


def convert(content: Content, record: Record) -> Document:
    fields = content.text.split()
    by_rank = _read_tokens(content.text, fields)
    # Whisper's file ends with an empty token, which only holds a rank.
    ranks = {token: rank for rank in sorted(by_rank) if (token := by_rank[rank])}
    makers = makers_of(fields)
    likeliest = next(iter(makers.values()), None)
    guess = likeliest.split if likeliest else _guess_split(content.name, len(by_rank))
    split = record.assume("split", parts.SPLIT_QUESTION, BYTE_SPLITS, guess, doubtful=not makers)
    special = _makers_special(makers, record) if makers else _ask_special(by_rank, ranks, record)
    nfc = bool(likeliest and likeliest.nfc)
    if nfc:
        record.notes.append("Text is put in Unicode's composed form (NFC), as by the maker's code.")
    record.notes.append(MERGES_NOTE)
    return rank_document(ranks, special, byte_level(split), nfc)


def _guess_split(name: str, size: int) -> str:
    named = next((split for split in _SPLIT_BY_SIZE.values() if split in name), "gpt2")
    return _SPLIT_BY_SIZE.get(size, named)


def _makers_special(makers: dict[str, Maker], record: Record) -> dict[str, int]:
    options = {key: f"those of {maker.title}, whose file this is" for key, maker in makers.items()}
    question = "which special tokens there are"
    answer = record.assume("special", question, options | {"none": "none"}, next(iter(makers)))
    if not (maker := makers.get(answer)):
        return {}
    record.settings = ModelSettings(roles=maker.roles, stop_tokens=maker.stop_tokens)
    return dict(maker.special)


def _ask_special(taken: Collection[int], ranks: dict[str, int], record: Record) -> dict[str, int]:
    hint = "One on each line, such as <|endoftext|>. Put its id after a space, or it gets the next."
    answer = record.ask("special", "which special tokens there are", hint)
    special: dict[str, int] = {}
    ids = set(taken)
    token_id = max(ids, default=-1)
    for entry in filter(None, (_SPECIAL_LINE.fullmatch(line.strip()) for line in lines_of(answer))):
        token, token_id = entry["token"].rstrip(), int(entry["id"] or token_id + 1)
        if token in special or token in ranks:
            raise TokenizerError(f"the special token {quote(token)} is a token already")
        if token_id in ids or not is_id(token_id):
            raise TokenizerError(f"the id {token_id} is not free for {quote(token)}")
        special[token] = token_id
        ids.add(token_id)
    record.notes.append(
        f"Special tokens, as given: {parts.listing(special)}."
        if special
        else "A rank file lists no special tokens, so one such as <|endoftext|> is read as plain "
        "text until you add it."
    )
    return special


def _read_tokens(text: str, fields: list[str]) -> dict[int, str]:
    """By rank, each token spelled in the byte alphabet."""
    try:
        tokens = list(map(spell, map(_decode, fields[::2])))
        by_rank = dict(zip(map(int, fields[1::2]), tokens, strict=True))
    except ValueError:
        _refuse_first_bad_line(text)
    within_limits = is_id(max(by_rank)) and max(map(len, tokens)) <= MAX_TOKEN_BYTES
    if not (within_limits and len(by_rank) == len(tokens) and _ENTRIES.fullmatch(text)):
        _refuse_first_bad_line(text)
    return by_rank


def _decode(field: str) -> bytes:
    return b"" if field == "=" else a2b_base64(field, strict_mode=True)


def _refuse_first_bad_line(text: str) -> NoReturn:
    seen: set[int] = set()
    for number, line in enumerate(lines_of(text), 1):
        if line.strip() and (problem := _problem_with(line, seen)):
            raise TokenizerError(f"line {number}: {problem}")
    raise TokenizerError("expected a token in base64 and its rank on each line")


def _problem_with(line: str, seen: set[int]) -> str | None:
    malformed = f"expected a token in base64 and its rank, found {quote(line)}"
    entry = re.fullmatch(_ENTRY, line)
    if entry is None or not is_id(rank := int(entry[2])):
        return malformed
    try:
        token = _decode(entry[1])
    except ValueError:
        return malformed
    if rank in seen:
        return f"the rank {rank} is given twice"
    seen.add(rank)
    if len(token) > MAX_TOKEN_BYTES:
        return f"the token is longer than the limit of {MAX_TOKEN_BYTES:,} bytes"
    return None

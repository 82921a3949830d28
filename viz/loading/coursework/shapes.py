"""The Python and JSON values in which course work holds its merges and its vocabulary."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, cast

from viz.core.errors import TokenizerError, quote
from viz.core.spec import is_id
from viz.loading.coursework import printed

Token = bytes | str
Merges = list[tuple[bytes, bytes]] | list[tuple[str, str]]
Vocabulary = dict[int, bytes] | dict[int, str]

MAX_MERGED_BYTES = 2**26  # a few dozen merges of ids can spell a token of any length
BYTES = {byte: bytes([byte]) for byte in range(256)}

_PAIR_OF_IDS = re.compile(r"[(\[]?\s*(\d{1,10})[\s,_-]+(\d{1,10})\s*[)\]]?")  # as a key in JSON
_EXPECTED = "expected merges, such as [(b'a', b'b')] or {(97, 98): 256}, or (vocab, merges)"


class Coursework(NamedTuple):
    merges: Merges
    vocab: Vocabulary | None = None  # by id, of the same type as the merges
    # What minbpe keeps too: the regex that splits text, which is "" for none, and special tokens.
    pattern: str | None = None
    special: Mapping[str, int] = MappingProxyType({})


def from_value(value: object) -> Coursework:
    vocab, merges = _separate(value)
    tokens = None if vocab is None else _read_vocabulary(vocab)
    pairs, made_ids = _read_pairs(merges)
    if pairs and all(type(part) is int for pair in pairs for part in pair):
        return from_ids(pairs, made_ids, tokens)
    found = _in_one_type(pairs, tokens)
    if isinstance(value, Mapping) and isinstance(value.get("pattern"), str):
        return found._replace(pattern=value["pattern"])
    return found


def from_ids(
    pairs: list[tuple[int, int]], made_ids: list[int] | None, vocab: dict[int, Token] | None
) -> Coursework:
    """With no vocabulary, ids are minbpe's: the bytes, then one for each merge."""
    tokens: dict[int, Any] = dict(BYTES if vocab is None else _in_one_type([], vocab).vocab or {})
    merges, size = [], 0
    for index, (left, right) in enumerate(pairs):
        for part in (left, right):
            if part not in tokens:
                lack = "is not in the vocabulary" if vocab else "no earlier merge makes"
                raise TokenizerError(f"merge {index + 1:,} uses the id {quote(part)}, which {lack}")
        merges.append((tokens[left], tokens[right]))
        size += len(tokens[left]) + len(tokens[right])
        if size > MAX_MERGED_BYTES:
            raise TokenizerError(f"the merges spell more than {MAX_MERGED_BYTES:,} bytes of tokens")
        made_id = made_ids[index] if made_ids else len(BYTES) + index
        if made_ids or vocab is None:
            tokens.setdefault(made_id, tokens[left] + tokens[right])
    return Coursework(merges, tokens if vocab or made_ids else None)


def _separate(value: Any) -> tuple[Any, Any]:
    """The vocabulary, or None, and the merges."""
    if isinstance(value, Mapping):
        if isinstance(value.get("model"), Mapping):  # a tokenizer.json
            value = value["model"]
        if isinstance(value.get("merges"), Mapping | list | tuple):
            return value.get("vocab", value.get("vocabulary")), value["merges"]
    elif isinstance(value, list | tuple) and len(value) == 2:
        for vocab, merges in (value, reversed(value)):
            if _is_vocabulary(vocab) and not _is_vocabulary(merges):
                return vocab, merges
    if isinstance(value, Mapping) and _is_vocabulary(value):
        raise TokenizerError("this is a vocabulary with no merges; give both, as (vocab, merges)")
    return None, value


def _is_vocabulary(value: object) -> bool:
    if isinstance(value, Mapping):
        return bool(value) and not all(map(_is_pair_key, value))
    is_list = isinstance(value, list | tuple) and len(value) > 3  # longer than any merge
    return is_list and all(isinstance(item, Token) for item in cast(list[object], value))


def _is_pair_key(key: object) -> bool:
    return isinstance(key, tuple) or (isinstance(key, str) and bool(_PAIR_OF_IDS.fullmatch(key)))


def _read_pairs(merges: Any) -> tuple[list[tuple[Any, Any]], list[int] | None]:
    """The pairs, and the id that each makes, where the merges say."""
    if isinstance(merges, Mapping):
        merges = list(merges.items())
    if not isinstance(merges, list | tuple):
        raise TokenizerError(f"{_EXPECTED}, not {quote(merges)}")
    entries = [_read_entry(entry, number) for number, entry in enumerate(merges, 1)]
    if not entries or not all(is_id(made) for _, made in entries):
        return [pair for pair, _ in entries], None
    entries.sort(key=lambda entry: entry[1])  # pprint and JSON may have sorted them by key
    are_ranks = entries[0][1] <= 1
    return [pair for pair, _ in entries], None if are_ranks else [made for _, made in entries]


def _read_entry(entry: Any, number: int) -> tuple[tuple[Any, Any], Any]:
    """A pair, and whatever stands with it: an id, a rank, the merged token or None."""
    pair: Any = entry
    made: Any = None
    match entry:
        case str() if entry.count(" ") == 1:
            pair = entry.split(" ")
        case (str() as key, int() as made) if ids := _PAIR_OF_IDS.fullmatch(key):
            pair = (int(ids[1]), int(ids[2]))
        case ([_, _] as pair, int() | str() | bytes() as made):
            pass
        case (left, right, made):
            pair = (left, right)
    match pair:
        case (int() as left, int() as right):
            return (left, right), made
        case (left, right) if (left := _token(left)) and (right := _token(right)):
            return (left, right), made
    raise TokenizerError(f"merge {number:,}: expected two tokens or two ids, found {quote(entry)}")


def _token(value: object) -> Token | None:
    if isinstance(value, Token):
        return value
    if isinstance(value, list | tuple) and all(type(at) is int and at in BYTES for at in value):
        return bytes(value)
    return None


def _read_vocabulary(vocab: Any) -> dict[int, Token]:
    if not isinstance(vocab, Mapping | list | tuple):
        raise TokenizerError(f"expected a vocabulary, such as {{0: b'a'}}, not {quote(vocab)}")
    tokens: dict[int, Token] = {}
    for key, value in vocab.items() if isinstance(vocab, Mapping) else enumerate(vocab):
        if type(value) is int:
            key, value = value, key
        token_id = int(key) if isinstance(key, str) and re.fullmatch("[0-9]{1,10}", key) else key
        if not is_id(token_id) or (token := _token(value)) is None:
            found = f"{quote(key)} and {quote(value)}"
            raise TokenizerError(f"the vocabulary: expected an id and a token, found {found}")
        if token_id in tokens:
            both = f"{quote(tokens[token_id])} and {quote(token)}"
            raise TokenizerError(f"the vocabulary gives the id {token_id} to both {both}")
        tokens[token_id] = token
    return dict(sorted(tokens.items()))


def _from_repr(text: str) -> bytes:
    if not isinstance(value := printed.literal(text), bytes):
        raise ValueError(text)
    return value


# JSON has no bytes. These are the ways in which people write them there, apart from GPT-2's.
_BYTES_AS_TEXT: tuple[Callable[[str], bytes], ...] = (
    _from_repr,
    bytes.fromhex,
    lambda text: b64decode(text, validate=True),
    lambda text: text.encode("latin-1"),
)


def _in_one_type(pairs: list[tuple[Any, Any]], vocab: dict[int, Token] | None) -> Coursework:
    """Bytes throughout if any token is bytes, or is bytes written as text. Otherwise text."""
    tokens = [*(vocab or {}).values(), *(part for pair in pairs for part in pair)]
    if any(type(token) is int for token in tokens):
        raise TokenizerError("the merges mix ids with tokens; give one or the other")
    texts = [token for token in tokens if isinstance(token, str)]
    for text in texts:
        if re.search("[\ud800-\udfff]", text):
            raise TokenizerError(f"the token {quote(text)} holds half of a character; give bytes")
    to_bytes = str.encode if len(texts) < len(tokens) else _way_to_bytes(texts)
    if to_bytes is None:
        return Coursework(pairs, cast(dict[int, str] | None, vocab))

    def as_bytes(token: Token) -> bytes:
        return token if isinstance(token, bytes) else to_bytes(token)

    return Coursework(
        [(as_bytes(left), as_bytes(right)) for left, right in pairs],
        {token_id: as_bytes(token) for token_id, token in vocab.items()} if vocab else None,
    )


def _way_to_bytes(texts: list[str]) -> Callable[[str], bytes] | None:
    """The reading under which every token is bytes, and each of the 256 bytes is a token."""
    for way in _BYTES_AS_TEXT:
        found = _all_read(way, texts)
        if found and (way is _from_repr or found.issuperset(BYTES.values())):
            return way
    if texts.count("\ufffd") >= 128:
        raise TokenizerError(
            "bytes above 127 were saved as \ufffd, so they cannot be told apart; "
            "bring what print((vocab, merges)) gives instead"
        )
    return None


def _all_read(way: Callable[[str], bytes], texts: Iterable[str]) -> set[bytes] | None:
    try:
        return set(map(way, texts))
    except ValueError:
        return None

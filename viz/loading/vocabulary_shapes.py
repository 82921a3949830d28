"""The shapes of JSON in which people save a vocabulary from their own code."""

import re
from unicodedata import normalize

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, describe, is_id
from viz.loading import parts
from viz.loading.loaded import Record
from viz.loading.wrong_files import NO_TOKENIZER
from viz.loading.wrong_json import refuse_settings

_TOKEN, _TO, _ID = "(?:char|ch|token|tok|word|str)s?", "(?:_to_|_?2_?)", "(?:id|idx|ix|index|int)s?"
_FORWARD = re.compile(f"stoi|{_TOKEN}{_TO}{_ID}|word_index|encoder")
_REVERSE = re.compile(f"itos|{_ID}{_TO}{_TOKEN}|index_word|decoder")
_EITHER = ("chars", "characters", "vocab", "vocabulary", "tokens")


def find_vocabulary(value: object, record: Record) -> tuple[dict[str, int], bool]:
    """The tokens with their ids, and whether the file calls them characters."""
    if isinstance(value, list):
        return _from_list(value, "", record), False
    if not isinstance(value, dict):
        raise TokenizerError(f"expected a tokenizer or a vocabulary, found {describe(value)}")
    maps: Document = {
        key: item
        for key, item in value.items()
        if (item and isinstance(item, dict | list)) or (key == "chars" and isinstance(item, str))
    }
    forward = next(filter(_FORWARD.fullmatch, maps), None)
    reverse = next(filter(_REVERSE.fullmatch, maps), None)
    key = forward or reverse or next((key for key in _EITHER if key in maps), None)
    if key is None:
        return _from_flat(value, record), False
    if forward:
        vocab = parts.checked_ids(maps[forward], forward)
        if reverse:
            _check_agreement(vocab, _tokens_by_id(maps[reverse], reverse), forward, reverse)
    elif not isinstance(maps[key], dict):
        vocab = _from_list(list(maps[key]), key, record)
    elif reverse or _is_reverse(maps[key]):
        vocab = parts.ids_by_token(_tokens_by_id(maps[key], key).items(), record)
    else:
        vocab = parts.checked_ids(maps[key], key)
    return vocab, "ch" in key


def _from_flat(value: Document, record: Record) -> dict[str, int]:
    refuse_settings(value)
    if _is_reverse(value):
        return parts.ids_by_token(_tokens_by_id(value, "").items(), record)
    for key, item in value.items():
        if not is_id(item) and (key in _EITHER or _FORWARD.match(key) or _REVERSE.match(key)):
            raise TokenizerError(f"{quote(key)}: the vocabulary is empty, or not a list or a map")
    if 2 * sum(map(is_id, value.values())) < len(value):
        raise TokenizerError(
            f'this JSON has no "model", and no vocabulary such as "char_to_idx" or "stoi": the '
            f"keys are {parts.listing(value, 4)}. It is {NO_TOKENIZER}"
        )
    return parts.checked_ids(value)


def _is_reverse(entries: Document) -> bool:
    return all(key.isdecimal() and isinstance(item, str) for key, item in entries.items())


def _from_list(tokens: list[object], path: str, record: Record) -> dict[str, int]:
    record.notes.append("The file lists no ids. Assumed: each token's place in the list, from 0.")
    return parts.ids_by_token(_tokens_by_id(tokens, path).items(), record)


def _tokens_by_id(entries: Document | list[object], path: str) -> dict[int, str]:
    tokens: dict[int, str] = {}
    for key, token in entries.items() if isinstance(entries, dict) else enumerate(entries):
        if not (re.fullmatch(r"[0-9]{1,10}", str(key)) and is_id(int(key))):
            raise TokenizerError(f"{path}[{quote(key)}]: expected an id as the key")
        if not isinstance(token, str):
            raise TokenizerError(f"{path}[{quote(key)}]: expected a token, found {describe(token)}")
        tokens[int(key)] = token
    return dict(sorted(tokens.items()))


def _check_agreement(ids: dict[str, int], tokens: dict[int, str], forward: str, back: str) -> None:
    """Each map must be the other turned round, though that loses repeated tokens or ids."""
    for token, token_id in ids.items():
        if token_id not in tokens or ids.get(tokens[token_id]) != token_id:
            other = f"gives {quote(tokens[token_id])}" if token_id in tokens else "is missing"
            if normalize("NFC", tokens.get(token_id, "")) == normalize("NFC", token):
                other += ", which looks the same but is made of other characters"
            raise TokenizerError(
                f"the two maps disagree: {forward}[{quote(token)}] is {token_id}, "
                f"but {back}[{token_id}] {other}"
            )
    for token_id, token in tokens.items():
        if token not in ids:
            raise TokenizerError(
                f"the two maps disagree: {back}[{token_id}] is {quote(token)}, "
                f"but {forward} lacks that token"
            )

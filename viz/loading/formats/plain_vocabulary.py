"""Vocabularies that people save from their own code: tokens and ids, and nothing on their use."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, describe, is_id
from viz.loading import parts
from viz.loading.content import Content
from viz.loading.files import HalfMissing
from viz.loading.loaded import Record
from viz.loading.wrong_files import VOCAB_ALONE, refuse_settings, refuse_unread_json

_TOKEN, _TO, _ID = "(?:char|ch|token|tok|word|str)s?", "(?:_to_|_?2_?)", "(?:id|idx|ix|index|int)s?"
_FORWARD = re.compile(f"stoi|{_TOKEN}{_TO}{_ID}|word_index|encoder")
_REVERSE = re.compile(f"itos|{_ID}{_TO}{_TOKEN}|index_word|decoder")
_EITHER = ("chars", "characters", "vocab", "vocabulary", "tokens")

_SPLITS = {
    "characters": "into single characters",
    "longest": "into the longest listed tokens, from the left",
    **parts.WORD_SPLITS,
}
_UNKNOWN = re.compile(r"[<\[|_]+(?i:unk|unknown|oov)[>\]|_]+|UNK|OOV|\ufffd")
_WORD_WITH_PUNCTUATION = re.compile(r"\w[^\w\s]|[^\w\s]\w")
_MOST_CANDIDATES = 300  # for the unknown token, in a menu


def recognises(content: Content) -> bool:
    """Any JSON that no other format took is tried as a vocabulary."""
    return True


def convert(content: Content, record: Record) -> Document:
    value = content.json
    refuse_unread_json(value, content.name)
    vocab, of_characters = _find_vocabulary(value, record)
    if _is_spelled_in_bytes(vocab):
        raise HalfMissing(VOCAB_ALONE)
    named = value.get("unk_token") if isinstance(value, dict) else None
    return build(vocab, record, of_characters, named if isinstance(named, str) else "")


def build(
    vocab: dict[str, int], record: Record, of_characters: bool = False, named_unknown: str = ""
) -> Document:
    """A tokenizer round a bare vocabulary."""
    if not any(vocab):
        raise TokenizerError("the vocabulary is empty")
    special = dict.fromkeys(filter(parts.looks_special, vocab))
    plain = [token for token in vocab if token and token not in special]
    guess = _guess_split([t for t in plain if not _UNKNOWN.fullmatch(t)], of_characters)
    split = record.assume("split", parts.SPLIT_QUESTION, _SPLITS, guess)
    if named_unknown and named_unknown in vocab:
        unknown = named_unknown
    else:
        unknown = _assume_unknown(special, plain, split, record)

    if apart := [token for token in plain if normalize("NFC", token) not in vocab]:
        record.notes.append(
            "These are not in Unicode's composed form (NFC), so will not match text that is, "
            f"though it looks the same: {parts.listing(apart)}."
        )
    added = [parts.added_token(token, vocab[token]) for token in special]
    if added:
        record.notes.append(f"Taken as special tokens, by their names: {parts.listing(special)}.")
    stages: Document = {"added_tokens": added}
    model = parts.bpe(vocab, [], unk_token=unknown or None)
    if split not in parts.WORD_SPLITS:
        stages["decoder"] = {"type": "Fuse"}
        if split == "longest":  # which is just how added tokens are found
            added += [parts.added_token(t, vocab[t], special=False) for t in plain if len(t) > 1]
        return parts.document(model, **stages)

    if not parts.has_capitals(plain) and parts.assume_lower_case(record, guess=False):
        stages["normalizer"] = {"type": "Lowercase"}
    if unknown:
        model = {"type": "WordLevel", "vocab": vocab, "unk_token": unknown}
    else:  # WordLevel would stop at the first unlisted word
        model["ignore_merges"] = True
    return parts.document(model, pre_tokenizer=parts.word_splitter(split), **stages)


def _is_spelled_in_bytes(vocab: dict[str, int]) -> bool:
    """Whether `Ġ` stands for a space here, and is not just a letter of Maltese."""
    opening = sum(token.startswith("Ġ") for token in vocab)
    return " " not in vocab and ({"Ġ", "Ċ", "Ā"} <= vocab.keys() or opening > 1 + len(vocab) / 10)


def _guess_split(tokens: list[str], of_characters: bool) -> str:
    longer = [token for token in tokens if len(token) > 1]
    if not longer:
        return "characters"
    if of_characters or 2 * len(longer) <= len(tokens) or any(t[0] == " " for t in tokens):
        return "longest"
    return "whitespace" if any(map(_WORD_WITH_PUNCTUATION.search, longer)) else "words"


def _assume_unknown(special: Iterable[str], plain: list[str], split: str, record: Record) -> str:
    """The unknown token, or "" for none."""
    tokens = [*special, *plain]
    guess = next(filter(_UNKNOWN.fullmatch, tokens), "")
    without = (
        "none, so an unlisted word keeps only its listed characters"
        if split in parts.WORD_SPLITS
        else "none, so an unlisted character is dropped"
    )
    options = {"": without} | {t: quote(t) for t in (guess, *tokens[:_MOST_CANDIDATES]) if t}
    return record.assume("unknown", "which token means unknown", options, guess)


def _find_vocabulary(value: object, record: Record) -> tuple[dict[str, int], bool]:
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
            'found no tokenizer in this JSON: expected a "model", or a vocabulary such as '
            f'"char_to_idx" or "stoi", but the keys are {parts.listing(value)}'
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

"""Vocabularies that people save from their own code: tokens and ids, and nothing on their use."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.core.special_names import looks_special
from viz.loading import parts
from viz.loading.content import Content
from viz.loading.loaded import Record
from viz.loading.lone_vocabulary import refuse_without_merges
from viz.loading.vocabulary_shapes import find_vocabulary
from viz.loading.wrong_json import refuse_unread_json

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
    vocab, of_characters = find_vocabulary(value, record)
    refuse_without_merges(vocab, content.name, record)
    named = value.get("unk_token") if isinstance(value, dict) else None
    return build(vocab, record, of_characters, named if isinstance(named, str) else "")


def build(
    vocab: dict[str, int], record: Record, of_characters: bool = False, named_unknown: str = ""
) -> Document:
    """A tokenizer round a bare vocabulary."""
    if not any(vocab):
        raise TokenizerError("the vocabulary is empty")
    special = dict.fromkeys(filter(looks_special, vocab))
    plain = [token for token in vocab if token and token not in special]
    guess = _guess_split([t for t in plain if not _UNKNOWN.fullmatch(t)], of_characters)
    split = record.assume(
        "split", parts.SPLIT_QUESTION, _SPLITS, guess, doubtful=guess != "characters"
    )
    if named_unknown and named_unknown in vocab:
        unknown = named_unknown
    else:
        unknown = _assume_unknown(special, plain, split, record)

    if apart := [token for token in plain if normalize("NFC", token) not in vocab]:
        record.warn(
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

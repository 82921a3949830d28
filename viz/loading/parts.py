"""Entries of a tokenizer.json document, for the formats that are converted into one."""

from collections.abc import Iterable, Mapping

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, describe, is_id
from viz.core.special_names import looks_special
from viz.loading.loaded import Record

SPLIT_QUESTION = "how text is split"

WORD_SPLITS = {"words": "into words and punctuation", "whitespace": "at whitespace only"}


def listing(tokens: Iterable[str], most: int = 6) -> str:
    shown = [quote(token) for token in tokens]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def checked_ids(entries: object, path: str = "") -> dict[str, int]:
    """A JSON object of tokens and ids."""
    if not isinstance(entries, dict):
        found = describe(entries)
        raise TokenizerError(f"{path or 'the file'}: expected tokens with ids, found {found}")
    for token, value in entries.items():
        if not is_id(value):
            raise TokenizerError(f"{path}[{quote(token)}]: expected an id, found {describe(value)}")
    return entries


def ids_by_token(entries: Iterable[tuple[int, str]], record: Record) -> dict[str, int]:
    """Turn a list of tokens round. A repeated token gets its last id, as in a Python dict."""
    vocab: dict[str, int] = {}
    repeated: dict[str, None] = {}
    for token_id, token in entries:
        if token in vocab:
            repeated[token] = None
        vocab[token] = token_id
    if repeated:
        record.warn(f"Listed more than once, and given the last id: {listing(repeated)}.")
    return vocab


def has_capitals(tokens: Iterable[str]) -> bool:
    return any(token != token.lower() and not looks_special(token) for token in tokens)


def assume_lower_case(record: Record, guess: bool) -> bool:
    options = {"keep": "capitals are kept", "lower": "text is lower-cased"}
    question = "what happens to capitals"
    return record.assume("case", question, options, "lower" if guess else "keep") == "lower"


def added_token(content: str, token_id: int, special: bool = True) -> Document:
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip"), False)
    return {
        "id": token_id,
        "content": content,
        **flags,
        "normalized": not special,
        "special": special,
    }


def special_entries(tokens: Iterable[str], vocab: Mapping[str, int]) -> list[Document]:
    """`added_tokens` for special tokens that are in the vocabulary."""
    return [
        added_token(token, vocab[token]) for token in sorted(set(tokens), key=vocab.__getitem__)
    ]


def template(
    before: list[str], after: list[str], ids: Mapping[str, int], before_second: bool = True
) -> Document:
    """The post-processor that puts these tokens round a text, and round the second of a pair."""

    def wrapped(sequence: str, type_id: int, opening: list[str]) -> list[Document]:
        return [
            *({"SpecialToken": {"id": token, "type_id": type_id}} for token in opening),
            {"Sequence": {"id": sequence, "type_id": type_id}},
            *({"SpecialToken": {"id": token, "type_id": type_id}} for token in after),
        ]

    return {
        "type": "TemplateProcessing",
        "single": wrapped("A", 0, before),
        "pair": wrapped("A", 0, before) + wrapped("B", 1, before if before_second else []),
        "special_tokens": {
            token: {"id": token, "ids": [ids[token]], "tokens": [token]} for token in before + after
        },
    }


def bpe(vocab: Mapping[str, int], merges: list[list[str]], **settings: object) -> Document:
    return {"type": "BPE", **settings, "vocab": vocab, "merges": merges}


def word_splitter(split: str) -> Document:
    return {"type": "Whitespace" if split == "words" else "WhitespaceSplit"}


def document(model: Document, **stages: object) -> Document:
    """A whole document, with its keys in the library's order."""
    absent = dict.fromkeys(("normalizer", "pre_tokenizer", "post_processor", "decoder"))
    head: Document = {"version": "1.0", "truncation": None, "padding": None, "added_tokens": []}
    return {**head, **absent, **stages, "model": model}

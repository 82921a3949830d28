"""Merges as course work has them, with their vocabulary or alone. See `loading/coursework/`."""

import re
from collections.abc import Iterable
from typing import cast

from viz.core.byte_alphabet import ALPHABET, spell, unspell
from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, is_id
from viz.core.special_names import looks_special
from viz.loading import byte_splits, coursework, families, json_text, parts, wrong_files
from viz.loading.content import Content
from viz.loading.coursework import Coursework, merge_files, printed
from viz.loading.coursework.merge_files import END_OF_WORD
from viz.loading.file_names import role_of
from viz.loading.files import HalfMissing
from viz.loading.formats.vocab_pair import CHARACTER_SPLITS, character_stages
from viz.loading.loaded import Record

Pairs = list[tuple[str, str]]

_BYTE_ORDERS = {
    "bytes": "each byte's own value, then the merges in order from 256",
    "gpt2": "the bytes in GPT-2's order, then the merges in order from 256",
}
_USUAL_CHARACTERS = "".join(c for c in map(chr, range(0x21, 0x100)) if c.isprintable())
_UNKNOWN = "<unk>"
_END_SYMBOL = "▁"  # a symbol of its own can only be one character
_BRING_VOCABULARY = "If these merges have a vocabulary, such as a vocab.json, add it for its ids."


def recognises(content: Content) -> bool:
    text = content.text
    if merge_files.is_minbpe(text) or merge_files.is_list(text) or printed.is_printed(text):
        return True
    if role_of(content.name) == "merges" and not json_text.looks_like_json(text):
        return True
    match content.json:
        case {"model": dict()} | {"pre_tokenizer": dict()}:
            return False
        case {"merges": [_, *_]} | {"merges": dict()} | [dict(), dict() | list()]:
            return True
        case [[left, right, *_], *_]:  # and not pieces with their scores or ids
            return isinstance(left, list) or isinstance(left, str) == isinstance(right, str)
        case dict() as entries if "merges" in content.companions:  # a vocabulary by id
            return bool(entries) and all(
                key.isdecimal() and not is_id(token) for key, token in entries.items()
            )
        case dict() as entries:
            return bool(entries) and all(re.fullmatch(r"\(?\d+, ?\d+\)?", key) for key in entries)
    return False


def convert(content: Content, record: Record) -> Document:
    if merges_file := content.companions.get("merges"):
        with merges_file.named_in_errors():
            merges = coursework.from_text(wrong_files.text_of(merges_file), record.notes).merges
        vocab = printed.parse(content.text) if printed.is_printed(content.text) else content.json
        return build(coursework.read_coursework((vocab, merges)), record)
    found = coursework.from_text(content.text, record.notes)
    return build(found, record, has_header=content.text.lstrip().startswith("#version"))


def build(found: Coursework, record: Record, has_header: bool = False) -> Document:
    """`has_header`: the merges come from a file that opens as GPT-2's does."""
    if not found.merges and not found.vocab and found.pattern is None:
        raise TokenizerError("there are no merges here")
    tokens = [*(part for pair in found.merges for part in pair), *(found.vocab or {}).values()]
    if not tokens or isinstance(tokens[0], bytes):
        return _in_bytes(_spelled(found), record, "bytes")
    texts = cast(list[str], tokens)
    if not found.vocab and all(right[:2] == "##" for _, right in found.merges):
        raise HalfMissing("these merges mark pieces with ##; bring the file with its vocab.json")
    marks_ends = any(text.endswith(END_OF_WORD) for text in texts)
    marks_spaces = any("Ġ" in text or "Ċ" in text for text in texts)
    if marks_spaces and not marks_ends and " " not in texts:
        return _in_bytes(found, record, "gpt2" if has_header else "bytes")
    return _in_characters(found, record)


def _spelled(found: Coursework) -> Coursework:
    merges = cast(list[tuple[bytes, bytes]], found.merges)
    vocab = cast(dict[int, bytes] | None, found.vocab)
    return found._replace(
        merges=[(spell(left), spell(right)) for left, right in merges],
        vocab=vocab and {token_id: spell(token) for token_id, token in vocab.items()},
    )


def _in_bytes(found: Coursework, record: Record, likely_order: str) -> Document:
    merges = cast(Pairs, found.merges)
    made = dict.fromkeys(left + right for left, right in merges)
    if found.pattern is None:
        guess = _likely_byte_split(made)
        split = record.assume("split", parts.SPLIT_QUESTION, byte_splits.BYTE_SPLITS, guess)
        stages = byte_splits.byte_level(split)
    elif found.pattern:
        stages = byte_splits.byte_level_from_tiktoken(found.pattern)
    else:
        stages = byte_splits.byte_level("none")

    if found.vocab:
        listed = cast(dict[int, str], found.vocab)
    else:
        order = record.assume("ids", "which id each token has", _BYTE_ORDERS, likely_order)
        listed = _numbered(sorted(ALPHABET) if order == "gpt2" else ALPHABET, merges)
        if found.pattern is None:
            record.warn(_BRING_VOCABULARY)
    # A special token is listed as its text, which differs from its spelling at a space.
    special = {
        text: token_id
        for token_id, token in listed.items()
        if token not in made and looks_special(text := _text_of(token))
    }
    if named := [token for token in special if token not in found.special]:
        record.notes.append(f"Taken as special tokens, by their names: {parts.listing(named)}.")
    special |= found.special
    listed = listed | {token_id: token for token, token_id in special.items()}
    model = _model(listed, merges, record)
    return parts.document(
        model, added_tokens=parts.special_entries(special, model["vocab"]), **stages
    )


def _text_of(token: str) -> str:
    data = unspell(token)
    return token if data is None else data.decode(errors="replace")


def _likely_byte_split(tokens: Iterable[str]) -> str:
    """The split that could have left these tokens whole."""
    spelled = "\n".join(tokens)
    if re.search("[A-Za-z0-9.,]Ġ|[A-Za-z0-9][.,Ċ]", spelled):
        return "none"
    return "cl100k" if re.search(r"[.,(_-][A-Za-zĊ]", spelled) else "gpt2"


def _in_characters(found: Coursework, record: Record) -> Document:
    merges, listed = cast(Pairs, found.merges), cast(dict[int, str] | None, found.vocab)
    stands_alone = any(right == END_OF_WORD for _, right in merges)
    if stands_alone:
        record.notes.append(f"{END_OF_WORD} is a symbol of its own here, shown as {_END_SYMBOL}.")
        merges = [(left, right.replace(END_OF_WORD, _END_SYMBOL)) for left, right in merges]
        listed = listed and {at: t.replace(END_OF_WORD, _END_SYMBOL) for at, t in listed.items()}
    made = dict.fromkeys(left + right for left, right in merges)
    suffix = END_OF_WORD if any(token.endswith(END_OF_WORD) for token in made) else ""
    if not listed:
        listed = _numbered([_UNKNOWN, *_alphabet(made, suffix)], merges)
        record.notes.append(
            f"The file lists no ids. Assumed: {_UNKNOWN} is 0, then come the characters of Latin-1 "
            "and of the merges, then the merges in order."
        )
        record.warn(_BRING_VOCABULARY)
    special = [token for token in listed.values() if token not in made and looks_special(token)]
    unknown = next((token for token in special if "unk" in token.lower()), None)
    model = _model(listed, merges, record, unk_token=unknown, end_of_word_suffix=suffix or None)
    if stands_alone:
        stages = {
            "normalizer": families.replace(r"(?<=\S)(?!\S)", _END_SYMBOL, "Regex"),
            "pre_tokenizer": parts.word_splitter("whitespace"),
            "decoder": {"type": "BPEDecoder", "suffix": _END_SYMBOL},
        }
    else:
        guess = _likely_character_split(made)
        split = record.assume("split", parts.SPLIT_QUESTION, CHARACTER_SPLITS, guess)
        stages = character_stages(split, "", suffix)
    added = parts.special_entries(special if found.vocab else (), model["vocab"])
    return parts.document(model, added_tokens=added, **stages)


def _alphabet(made: Iterable[str], suffix: str) -> list[str]:
    characters = sorted({*_USUAL_CHARACTERS, *"".join(made)})
    return [*characters, *(character + suffix for character in characters if suffix)]


def _likely_character_split(tokens: Iterable[str]) -> str:
    if any(re.search(r"\S\s", token) for token in tokens):
        return "none"
    if any(token.startswith(" ") for token in tokens):
        return "gpt2"
    return "metaspace" if any(token.startswith("▁") for token in tokens) else "whitespace"


def _numbered(alphabet: Iterable[str], merges: Pairs) -> dict[int, str]:
    """The alphabet, what each merge makes, and last any part that no merge makes."""
    tokens = [*alphabet, *(left + right for left, right in merges)]
    known = set(tokens)
    tokens += dict.fromkeys(part for pair in merges for part in pair if part not in known)
    return dict(enumerate(tokens))


def _model(listed: dict[int, str], merges: Pairs, record: Record, **settings: object) -> Document:
    vocab: dict[str, int] = {}
    for token_id, token in listed.items():
        vocab.setdefault(token, token_id)
    if repeated := [token for token_id, token in listed.items() if vocab[token] != token_id]:
        record.warn(f"Listed more than once, and given the first id: {parts.listing(repeated)}.")
    for number, (left, right) in enumerate(merges, 1):
        for token in (left, right, left + right):
            if token not in vocab:
                raise TokenizerError(
                    f"merge {number:,}, of {quote(left)} and {quote(right)}, needs {quote(token)}, "
                    "which is not in the vocabulary"
                )
    return parts.bpe(vocab, [list(pair) for pair in dict.fromkeys(merges)], **settings)

"""The tokenizer.json for a list of learned merges."""

from collections.abc import Collection, Container
from itertools import count

from viz.analysis.training.corpus import Scheme
from viz.analysis.training.pairs import Pair
from viz.core.byte_alphabet import ALPHABET
from viz.core.pipeline import Pipeline
from viz.core.pre_tokenizers import GPT2_WORDS
from viz.core.spec import Document
from viz.loading import Loaded

_SPACES_DISCARDED = (
    "Splitting on whitespace discards the spaces, so decoding runs the words together. "
    "An end-of-word suffix or GPT-2's split keeps them apart."
)


def build_tokenizer(
    words: Collection[str], merges: dict[str, Pair], scheme: Scheme, notes: list[str]
) -> Loaded:
    """Ids run through the unknown token if any, the base symbols, and then the merges by rank."""
    base = list(ALPHABET) if scheme.symbols == "bytes" else sorted(set("".join(words)))
    if scheme.suffix:
        base += [symbol + scheme.suffix for symbol in base]
    tokens = [*base, *merges]
    unknown = None
    if scheme.symbols == "characters":
        unknown = _unknown_token(set(tokens))
        tokens.insert(0, unknown)
    document: Document = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [],
        "normalizer": None,
        "pre_tokenizer": _sequence("pretokenizers", _pre_tokenizers(scheme)),
        "post_processor": None,
        "decoder": _sequence("decoders", _decoders(scheme)),
        "model": {
            "type": "BPE",
            "unk_token": unknown,
            "end_of_word_suffix": scheme.suffix or None,
            "vocab": {token: token_id for token_id, token in enumerate(tokens)},
            "merges": [list(pair) for pair in merges.values()],
        },
    }
    if scheme.split == "whitespace" and not scheme.suffix:
        notes = [*notes, _SPACES_DISCARDED]
    return Loaded("trained-bpe", Pipeline(document), tuple(notes))


def _unknown_token(taken: Container[str]) -> str:
    """Corpora such as WikiText are full of `<unk>`, so the merges may have spelled that name."""
    return next(name for n in count() if (name := f"<unk{n or ''}>") not in taken)


def _pre_tokenizers(scheme: Scheme) -> list[Document]:
    stages: list[Document] = []
    if scheme.split == "whitespace":
        stages.append({"type": "WhitespaceSplit"})
    if scheme.symbols == "bytes":
        stages.append(_byte_level(scheme))
    elif scheme.split == "gpt2":
        pattern = {"Regex": GPT2_WORDS.pattern}
        stages.append(
            {"type": "Split", "pattern": pattern, "behavior": "Isolated", "invert": False}
        )
    return stages


def _decoders(scheme: Scheme) -> list[Document]:
    in_bytes = scheme.symbols == "bytes"
    join = _byte_level(scheme) if in_bytes else {"type": "Fuse"}
    if not scheme.suffix:
        return [join]
    if scheme.split != "whitespace":  # the words still have their spaces
        return [_replace(scheme.suffix, ""), join]
    to_spaces = {"type": "BPEDecoder", "suffix": scheme.suffix}
    # ByteLevel would pass over any token with a plain space in it.
    return [to_spaces, _replace(" ", scheme.spell(" ")), join] if in_bytes else [to_spaces]


def _byte_level(scheme: Scheme) -> Document:
    return {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": False,
        "use_regex": scheme.split == "gpt2",
    }


def _replace(old: str, new: str) -> Document:
    return {"type": "Replace", "pattern": {"String": old}, "content": new}


def _sequence(key: str, stages: list[Document]) -> Document | None:
    if len(stages) > 1:
        return {"type": "Sequence", key: stages}
    return stages[0] if stages else None

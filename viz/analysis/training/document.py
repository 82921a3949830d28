"""The tokenizer.json round a model that has been learned."""

from collections.abc import Collection, Container, Sequence
from itertools import count

from viz.analysis.training.pairs import Pair
from viz.analysis.training.scheme import SPLITS, Scheme, regex_split
from viz.core.byte_alphabet import ALPHABET
from viz.core.pre_tokenizers import GPT2_WORDS
from viz.core.spec import Document
from viz.loading import Loaded
from viz.loading.model_settings import ModelSettings

SPACES_DISCARDED = (
    "Splitting on whitespace discards the spaces, so decoding runs the words together."
)
# The roles that these names usually have. The first special token that fits takes the role.
_ROLES = {
    "bos": ("<s>", "<bos>", "[BOS]", "<|begin_of_text|>", "<|startoftext|>"),
    "eos": ("</s>", "<eos>", "[EOS]", "<|end_of_text|>", "<|endoftext|>"),
    "unk": ("<unk>", "[UNK]"),
    "pad": ("<pad>", "[PAD]", "<|pad|>"),
    "cls": ("<cls>", "[CLS]"),
    "sep": ("<sep>", "[SEP]"),
    "mask": ("<mask>", "[MASK]"),
}


def build_tokenizer(
    words: Collection[str],
    merges: dict[str, Pair],
    scheme: Scheme,
    notes: Sequence[str],
    bytes_by_spelling: bool = False,
) -> Loaded:
    """Ids run through the unknown token if any, the base symbols, and then the merges by rank.

    Bytes go in order of their values, or of their spellings, as in Hugging Face's trainer.
    """
    if scheme.symbols == "bytes":
        base = sorted(ALPHABET) if bytes_by_spelling else list(ALPHABET)
    else:
        base = sorted(set("".join(words)))
    if scheme.suffix:
        base += [symbol + scheme.suffix for symbol in base]
    tokens = [*base, *merges]
    unknown = None
    if scheme.symbols == "characters":
        named = (token for token in scheme.special_tokens if token in _ROLES["unk"])
        unknown = next(named, None) or unknown_token(set(tokens))
        tokens.insert(0, unknown)
    model: Document = {
        "type": "BPE",
        "unk_token": unknown,
        "end_of_word_suffix": scheme.suffix or None,
        "vocab": {token: token_id for token_id, token in enumerate(tokens)},
        "merges": [list(pair) for pair in merges.values()],
    }
    if scheme.split == "whitespace" and not scheme.suffix:
        cure = "An end-of-word suffix or GPT-2's split keeps them apart."
        notes = [*notes, f"{SPACES_DISCARDED} {cure}"]
    return assemble("trained-bpe", model, scheme, notes)


def assemble(
    name: str,
    model: Document,
    scheme: Scheme,
    notes: Sequence[str],
    decoder: Document | None = None,
) -> Loaded:
    """The stages round a model. Special tokens that it does not list get the ids after its own."""
    document: Document = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": _added_tokens(model, scheme.special_tokens),
        "normalizer": None,
        "pre_tokenizer": _sequence("pretokenizers", _pre_tokenizers(scheme)),
        "post_processor": None,
        "decoder": decoder or _sequence("decoders", _decoders(scheme)),
        "model": model,
    }
    roles = {
        role: token
        for token in reversed(scheme.special_tokens)
        for role, names in _ROLES.items()
        if token in names
    }
    return Loaded.from_document(name, document, notes, ModelSettings(roles=roles))


def _added_tokens(model: Document, special_tokens: Sequence[str]) -> list[Document]:
    vocab = model["vocab"]
    if isinstance(vocab, list):  # Unigram's pieces, each with its score
        vocab = {piece: token_id for token_id, (piece, _) in enumerate(vocab)}
    new_ids = count(len(vocab))
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return [
        {"id": vocab[token] if token in vocab else next(new_ids), "content": token}
        | flags
        | {"special": True}
        for token in special_tokens
    ]


def unknown_token(taken: Container[str]) -> str:
    """Corpora such as WikiText are full of `<unk>`, so the merges may have spelled that name."""
    return next(name for n in count() if (name := f"<unk{n or ''}>") not in taken)


def _pre_tokenizers(scheme: Scheme) -> list[Document]:
    stages: list[Document] = []
    if scheme.split == "whitespace":
        stages.append({"type": "WhitespaceSplit"})
    elif scheme.split not in SPLITS:
        stages.append(regex_split(scheme.split))
    elif scheme.split == "gpt2" and scheme.symbols != "bytes":
        stages.append(regex_split(GPT2_WORDS.pattern))
    if scheme.symbols == "bytes":
        stages.append(_byte_level(scheme))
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

"""Small tokenizer files that are healthy, or have one fault each."""

import json

from viz.analysis.checkup import diagnose
from viz.core.byte_alphabet import ALPHABET
from viz.loading import loads

BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
METASPACE = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}
BYTE_TOKENS = [f"<0x{byte:02X}>" for byte in range(256)]
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def load_document(document):
    return loads(json.dumps(document))


def found(document):
    """The findings that are not notes on unknown characters or on the design, by rule."""
    expected = ("unknown_characters", "long_words", "by_design")
    return {d.rule: d for d in diagnose(load_document(document)) if not d.rule.endswith(expected)}


def numbered(tokens):
    return {token: index for index, token in enumerate(dict.fromkeys(tokens))}


def added(content, token_id, special=True, normalized=False):
    flags = {"single_word": False, "lstrip": False, "rstrip": False}
    return {
        "id": token_id,
        "content": content,
        "special": special,
        "normalized": normalized,
    } | flags


def bpe(symbols, merges=(), extra=(), **settings):
    pairs = [merge.split() for merge in merges]
    vocab = numbered([*symbols, *map("".join, pairs), *extra])
    return {"type": "BPE", "vocab": vocab, "merges": pairs, **settings}


def gpt_like(merges=("a b",), extra=(), without=b"", **entries):
    symbols = [letter for byte, letter in enumerate(ALPHABET) if byte not in without]
    model = bpe(symbols, merges, extra)
    return {"pre_tokenizer": BYTE_LEVEL, "decoder": BYTE_LEVEL, "model": model, **entries}


def gpt_like_version2(without=b"", extra=()):
    model = gpt_like(extra=extra, without=without)["model"] | {"byte_level": True}
    return {"version": "2.0", "added_tokens": [], "model": model}


def llama_like(byte_tokens=BYTE_TOKENS, byte_fallback=True, **entries):
    space, marker = {"String": " "}, {"String": "▁"}
    normalizers = [
        {"type": "Prepend", "prepend": "▁"},
        {"type": "Replace", "pattern": space, "content": "▁"},
    ]
    decoders = [
        {"type": "Replace", "pattern": marker, "content": " "},
        {"type": "ByteFallback"},
        {"type": "Fuse"},
        {"type": "Strip", "content": " ", "start": 1, "stop": 0},
    ]
    symbols = ["<unk>", *byte_tokens, "▁", *LETTERS]
    return {
        "added_tokens": [added("<unk>", 0)],
        "normalizer": {"type": "Sequence", "normalizers": normalizers},
        "decoder": {"type": "Sequence", "decoders": decoders},
        "model": bpe(symbols, ["▁ a", "▁ ▁"], unk_token="<unk>", byte_fallback=byte_fallback),
        **entries,
    }


def bert_like(cls_id=1, **entries):
    tokens = ["[UNK]", "[CLS]", "[SEP]", *LETTERS, *(f"##{letter}" for letter in LETTERS)]
    model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    return {
        "added_tokens": [added(token, index) for index, token in enumerate(tokens[:3])],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", cls_id], "sep": ["[SEP]", 2]},
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "model": model | {"vocab": numbered(tokens), "max_input_chars_per_word": 100},
        **entries,
    }


def t5_like(extra=(), unk_id=0, **entries):
    pieces = [["<unk>", 0.0], *([piece, -3.0] for piece in "▁" + LETTERS), *extra]
    return {
        "added_tokens": [added("<unk>", 0)],
        "pre_tokenizer": METASPACE,
        "decoder": METASPACE,
        "model": {"type": "Unigram", "unk_id": unk_id, "vocab": pieces},
        **entries,
    }


def with_suffix(without=(), **entries):
    symbols = [s for s in [*LETTERS, *(f"{letter}</w>" for letter in LETTERS)] if s not in without]
    model = bpe(
        ["<unk>", *symbols], ["a b", "a b</w>"], unk_token="<unk>", end_of_word_suffix="</w>"
    )
    return {
        "added_tokens": [added("<unk>", 0)],
        "pre_tokenizer": {"type": "Whitespace"},
        "decoder": {"type": "BPEDecoder", "suffix": "</w>"},
        "model": model,
        **entries,
    }


def changed(document, **model):
    return document | {"model": document["model"] | model}


def template(single, pair):
    items = [[{"Sequence": {"id": text, "type_id": 0}} for text in each] for each in (single, pair)]
    return {
        "type": "TemplateProcessing",
        "single": items[0],
        "pair": items[1],
        "special_tokens": {},
    }


def padding(strategy, token="!", token_id=33):
    entry = {"direction": "Right", "pad_to_multiple_of": None, "pad_type_id": 0}
    return entry | {"strategy": strategy, "pad_token": token, "pad_id": token_id}


def truncation(max_length, strategy="LongestFirst"):
    return {"max_length": max_length, "strategy": strategy, "stride": 0, "direction": "Right"}

"""The nearest that tokenizer.json comes to the components that only tokentrace has.

`differences.py` says on what kind of text the result is not the same.
"""

import re

from viz.core import decoders, normalizers, pre_tokenizers
from viz.core.component import Component
from viz.core.models.sentencepiece_bpe import SentencePieceBPE
from viz.core.models.sentencepiece_unigram import SentencePieceUnigram
from viz.core.models.sentencepiece_words import SentencePieceWords
from viz.core.sentencepiece_rules import MARKER
from viz.core.spec import Document


def nearest_entry(component: Component) -> Document | None:
    """None for a component that tokenizer.json has itself."""
    data = component.spec.data
    match component:
        case normalizers.SentencePiece():
            return _normalizer(component)
        case normalizers.LlamaCppBert():
            return data | {"type": "BertNormalizer"}
        case pre_tokenizers.MarkerSplit():
            return _split(data)
        case decoders.SentencePiece():
            return _decoder(component)
        case decoders.Denormalizer():
            return {"type": "Fuse"}
        case SentencePieceBPE():
            return _bpe(component)
        case SentencePieceUnigram():
            kept: Document = {key: data[key] for key in ("unk_id", "vocab") if key in data}
            return {"type": "Unigram", "byte_fallback": component.byte_fallback, **kept}
        case SentencePieceWords():
            unk_token = component.unk_token or "<unk>"
            return {"type": "WordLevel", "unk_token": unk_token, "vocab": component.vocab}
    return None


def nearest_added_token(entry: Document) -> Document:
    if "match" not in entry:
        return entry
    standard = {key: value for key, value in entry.items() if key != "match"}
    # The library would normalize the token too, and seek it with a dummy space in front.
    return standard | {"normalized": False} if entry["match"] == "verbatim" else standard


def _replace(kind: str, pattern: str, content: str) -> Document:
    return {"type": "Replace", "pattern": {kind: pattern}, "content": content}


def _normalizer(normalizer: normalizers.SentencePiece) -> Document:
    rules = normalizer.rules
    stages: list[Document] = []
    if rules.charsmap:
        table = normalizer.spec.data["precompiled_charsmap"]
        stages.append({"type": "Precompiled", "precompiled_charsmap": table})
    if rules.removes_extra_spaces:
        space = f"[ {rules.space}]"
        stages.append(_replace("Regex", rf"(?<!{space}){space}+\z|\A +|(?<= ) +", ""))
    if rules.dummy_space == "prefix":
        stages.append({"type": "Prepend", "prepend": rules.space})
    elif rules.dummy_space == "suffix":
        stages.append(_replace("Regex", r"\z", rules.space))
    if rules.space == MARKER:
        stages.append(_replace("String", " ", MARKER))
    return {"type": "Sequence", "normalizers": stages}


def _split(data: Document) -> Document:
    def escaped(text: str) -> str:
        return re.sub(r"[\0-\x7f]", lambda found: rf"\x{{{ord(found[0]):x}}}", text)

    marker, joined = escaped(data["marker"]), escaped(data.get("joined_to") or "")
    if data.get("ends_word"):
        pattern, behavior = f"{marker}(?![{joined}])", "MergedWithPrevious"
    else:
        pattern, behavior = f"(?<![{joined}]){marker}", "MergedWithNext"
    pattern = pattern if joined else marker
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": behavior, "invert": False}


def _decoder(decoder: decoders.SentencePiece) -> Document:
    stages = [_replace("String", MARKER, " ")]
    if decoder.byte_fallback:
        stages.append({"type": "ByteFallback"})
    stages.append({"type": "Fuse"})
    if decoder.strip != "none":
        stages.append({"type": "Strip", "content": " ", "start": 1, "stop": 0})
    return {"type": "Sequence", "decoders": stages}


def _bpe(model: SentencePieceBPE) -> Document:
    pieces = model.pieces
    # Of tied pieces the longest goes first, so that a run of spaces still grows from its left.
    rules = sorted(model.merges, key=lambda rule: (rule.rank, -len(pieces[rule.made])))
    return {
        "type": "BPE",
        "unk_token": model.unk_token,
        "fuse_unk": True,
        "byte_fallback": model.byte_fallback,
        "vocab": model.vocab,
        "merges": [[pieces[rule.left], pieces[rule.right]] for rule in rules],
    }

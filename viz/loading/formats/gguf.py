"""The tokenizer in a GGUF model's header, as llama.cpp runs it."""

from viz.core.byte_alphabet import ALPHABET
from viz.core.errors import TokenizerError, quote
from viz.core.sentencepiece_rules import MARKER
from viz.core.spec import Document
from viz.loading import families, parts
from viz.loading.content import Content
from viz.loading.formats import gguf_splits
from viz.loading.formats.gguf_fields import Fields
from viz.loading.formats.gguf_header import MAGIC
from viz.loading.formats.gguf_specials import Specials
from viz.loading.formats.pieces import Pieces, PieceType, marker_split, text_rules
from viz.loading.loaded import Record
from viz.loading.wrong_files import BRING

_UTF8_BYTES = [*range(0xC0), *range(0xC2, 0xF5)]  # no text holds the others
_NOT_READ = ("hybriddna", "plamo2", "rwkv", "whitespace")


def recognises(content: Content) -> bool:
    return content.data.startswith(MAGIC)


def convert(content: Content, record: Record) -> Document:
    fields = Fields(content.data)
    kind = fields.get("model", "none")
    if kind in ("none", "no_vocab"):
        raise TokenizerError(
            "this GGUF file holds no tokenizer. Bring the model itself, not an adapter, an "
            "mmproj or an imatrix file; of a model in several files, bring the first"
        )
    if kind in _NOT_READ:
        problem = f"llama.cpp runs the type {quote(kind)}, but tokentrace does not; {BRING}"
        raise fields.refuse("model", problem)
    if kind not in _CONVERTERS:
        known = ", ".join(_CONVERTERS)
        raise fields.refuse("model", f"unknown type {quote(kind)}; tokentrace knows {known}")
    tokenizer = _Tokenizer(fields, record)
    document = _CONVERTERS[kind](tokenizer)
    record.settings = tokenizer.specials.settings()
    tokenizer.specials.note_defaults(record)
    return document


class _Tokenizer:
    def __init__(self, fields: Fields, record: Record) -> None:
        self.fields, self.record = fields, record
        self.pieces: Pieces = fields.pieces()
        tokens = self.pieces.texts
        self.vocab = dict(zip(tokens, range(len(tokens)), strict=True))
        if len(self.vocab) < len(tokens):
            self.vocab = parts.ids_by_token(enumerate(tokens), record)
        self.specials = Specials(fields, self.pieces, self.vocab)

    def _document(
        self, model: Document, add_bos: bool = False, add_eos: bool = False, **stages: object
    ) -> Document:
        """`add_bos` and `add_eos` hold where the file does not say."""
        first = "bos" if self.fields.get("add_bos_token", add_bos) else None
        last = "eos" if self.fields.get("add_eos_token", add_eos) else None
        if "post_processor" not in stages:
            stages["post_processor"] = self.specials.post_processor(first, last)
        return parts.document(model, added_tokens=self.specials.added_tokens(), **stages)

    def _merging(self, **settings: object) -> Document:
        # A merge that is listed twice keeps its first rank.
        merges = list(dict.fromkeys(self.fields.items("merges", str, required=True)))
        return {"type": "BPE", **settings, "vocab": self.vocab, "merges": merges}

    def byte_level_bpe(self) -> Document:
        name = self.fields.get("pre", "")
        if name in gguf_splits.IN_CHARACTERS:
            return self.character_bpe(name)
        split = name if name in gguf_splits.BY_NAME else self._assume_split(name)
        stages = gguf_splits.pre_tokenizers(split)
        in_bytes = stages[-1]
        # llama.cpp drops an unlisted byte after the merges, so none reaches across it.
        if missing := [ALPHABET[byte] for byte in _UTF8_BYTES if ALPHABET[byte] not in self.vocab]:
            stages.append(_split("[" + "".join(rf"\u{ord(c):04x}" for c in missing) + "]"))
        return self._document(
            self._merging(ignore_merges=split in gguf_splits.TAKE_LISTED_WORDS_WHOLE),
            add_bos=name in gguf_splits.ADD_BOS,
            pre_tokenizer={"type": "Sequence", "pretokenizers": stages},
            decoder=in_bytes,
        )

    def _assume_split(self, name: str) -> str:
        """`name` is the file's own for it, which is "" or is unknown here."""
        if name:
            why = (
                f"The file names its split {quote(name)}, which tokentrace does not know. "
                "A newer llama.cpp may, and the ids here can then differ from its own"
            )
        else:
            why = "The file lacks tokenizer.ggml.pre, which says how text is split"
            if not self.record.is_chosen("split"):
                self.record.absent_keys.append("pre")
        options = {key: split.description for key, split in gguf_splits.SPLITS.items()}
        guess = "qwen2" if name else "default"
        return self.record.assume("split", parts.SPLIT_QUESTION, options, guess, True, why)

    def character_bpe(self, name: str = "gemma4") -> Document:
        """For one of `gguf_splits.IN_CHARACTERS`. Bytes are only there to fall back on."""
        model = self._merging(byte_fallback=True)
        if name == "whitespace":
            return self._document(model, pre_tokenizer=_split(r"\S+"), decoder=_decoder(False))
        cuts = [_split(r"\n+"), marker_split(self.pieces.texts)]
        stages: Document = {
            "normalizer": text_rules(b"", dummy_space="none", remove_extra_whitespaces=False),
            "pre_tokenizer": {"type": "Sequence", "pretokenizers": cuts},
            "decoder": _decoder(strip=False),
        }
        if name != "sarvam-moe":  # Gemma's BOS is added whatever the file says
            last = "eos" if self.fields.get("add_eos_token", False) else None
            stages["post_processor"] = self.specials.post_processor("bos", last)
        return self._document(model, **stages)

    def scored_bpe(self) -> Document:
        prefix = self.fields.get("add_space_prefix", True)
        dummy_space = "prefix" if prefix else "none"
        unk_id = self.specials.ids.get("unk")
        return self._document(
            self.pieces.model("SentencePieceBPE", unk_id, byte_fallback=True),
            add_bos=True,
            normalizer=text_rules(b"", dummy_space=dummy_space, remove_extra_whitespaces=False),
            pre_tokenizer=marker_split(self.pieces.texts),
            decoder=_decoder(strip=prefix),
        )

    def unigram(self) -> Document:
        pieces, fields = self.pieces, self.fields
        remove_extra = fields.get("remove_extra_whitespaces", False)
        prefix = fields.get("add_space_prefix", False) or remove_extra
        scores = [
            0.0 if kind == PieceType.USER_DEFINED else score
            for score, kind in zip(pieces.scores, pieces.types, strict=True)
        ]
        model = Pieces(pieces.texts, scores, pieces.types).model(
            "SentencePieceUnigram",
            self.specials.ids.get("unk"),
            reserved=pieces.ids_of(PieceType.UNKNOWN, PieceType.CONTROL, PieceType.BYTE),
            unk_score=pieces.unknown_score(),
            single_precision=False,
        )
        charsmap = bytes(byte & 0xFF for byte in fields.items("precompiled_charsmap", int))
        return self._document(
            model,
            add_eos=True,
            normalizer=text_rules(
                charsmap,
                dummy_space="prefix" if prefix else "none",
                remove_extra_whitespaces=remove_extra,
            ),
            pre_tokenizer=marker_split(pieces.texts) if MARKER in self.vocab else None,
            decoder=_decoder(strip=prefix),
        )

    def wordpiece(self) -> Document:
        """The file marks the pieces that open a word with ▁, and has no ## on the others."""
        if "unk" not in self.specials.ids:
            raise self.fields.refuse("unknown_token_id", "missing, or past the last token")
        lowercase = self.fields.get("normalizer.lowercase", True)
        normalizer = {
            "type": "LlamaCppBert",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": self.fields.get("normalizer.strip_accents", lowercase),
            "lowercase": lowercase,
        }
        marked = {"type": "Metaspace", "replacement": MARKER, "split": False}
        model = {
            "type": "WordPiece",
            "unk_token": self.pieces.texts[self.specials.ids["unk"]],
            "continuing_subword_prefix": "",
            "vocab": self.vocab,
        }
        cuts = [{"type": "BertPreTokenizer"}, marked]
        return self._document(
            model,
            normalizer=normalizer,
            pre_tokenizer={"type": "Sequence", "pretokenizers": cuts},
            post_processor=self.specials.post_processor("bos", "sep"),
            decoder=marked,
        )


def _split(pattern: str) -> Document:
    return families.split(pattern, "Isolated")


def _decoder(strip: bool) -> Document:
    return {"type": "SentencePiece", "byte_fallback": True, "strip": "first" if strip else "none"}


# By the names that `tokenizer.ggml.model` gives them.
_CONVERTERS = {
    "gpt2": _Tokenizer.byte_level_bpe,
    "llama": _Tokenizer.scored_bpe,
    "gemma4": _Tokenizer.character_bpe,
    "t5": _Tokenizer.unigram,
    "bert": _Tokenizer.wordpiece,
}

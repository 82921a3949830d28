"""SentencePiece's `.model` files, of all four kinds: Unigram, BPE, words and characters."""

from collections import Counter
from dataclasses import replace
from typing import Any

from viz.core.errors import TokenizerError, quote
from viz.core.sentencepiece_rules import MARKER
from viz.core.spec import Document
from viz.loading import parts
from viz.loading.content import Content
from viz.loading.formats import sentencepiece_proto
from viz.loading.formats.pieces import Pieces, PieceType, as_float32, marker_split, text_rules
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings

_FIRST_FIELD = 0x0A
_KINDS = {1: "unigram", 2: "bpe", 3: "words", 4: "characters"}
_CONTROL_IN_TEXT = {
    "text": "it is ordinary text, as in sentencepiece, except in a chat",
    "token": "it is that token, as in Transformers",
}


def recognises(content: Content) -> bool:
    """A model opens with a piece: its size, its text's size, its text, then its score or type."""
    head = content.data[:256]
    if len(head) < 4 or head[0] != _FIRST_FIELD or head[2] != _FIRST_FIELD:
        return False
    return head[4 + head[3] :].startswith((b"\x15", b"\x18"))


def convert(content: Content, record: Record) -> Document:
    proto = sentencepiece_proto.parse(content.data)
    trainer = proto.trainer_spec
    if trainer.model_type not in _KINDS:
        raise TokenizerError(f"trainer_spec.model_type: unknown type {trainer.model_type}")
    if not proto.HasField("normalizer_spec"):
        record.warn("The model has no normalizer settings, so it may be cut off.")
    kind = _KINDS[trainer.model_type]
    pieces = _read_pieces(proto)
    unk_id = next(iter(pieces.ids_of(PieceType.UNKNOWN)), None)
    unk_token = None if unk_id is None else pieces.texts[unk_id]
    record.settings = ModelSettings(roles=_roles(trainer, pieces, unk_token))

    suffix = trainer.treat_whitespace_as_suffix
    user_defined = pieces.texts_of(PieceType.USER_DEFINED)
    return parts.document(
        _model(kind, pieces, unk_id, trainer.byte_fallback),
        added_tokens=_added_tokens(kind, pieces, _control_match(pieces, content, record)),
        normalizer=_rules(proto.normalizer_spec, suffix, user_defined),
        pre_tokenizer=_word_cuts(kind, pieces, proto.normalizer_spec.escape_whitespaces, suffix),
        decoder=_decoder(proto, unk_token),
    )


def _text(data: bytes, place: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise TokenizerError(f"{place}: {quote(data)} is not UTF-8; the file is damaged") from None


def _read_pieces(proto: Any) -> Pieces:
    """With the checks that sentencepiece makes."""
    entries = [(entry.piece, entry.score, entry.type) for entry in proto.pieces]
    pieces = Pieces(
        [_text(text, "pieces") for text, _, _ in entries],
        [score for _, score, _ in entries],
        [kind if PieceType.NORMAL <= kind <= PieceType.BYTE else 1 for _, _, kind in entries],
    )
    counts = Counter(pieces.texts)
    if "" in counts:
        raise TokenizerError(f"pieces[{pieces.texts.index('')}]: the piece is empty")
    if len(counts) < len(entries):
        raise TokenizerError(f"pieces: {quote(counts.most_common(1)[0][0])} is listed twice")
    falls_back = proto.trainer_spec.byte_fallback
    byte_pieces = {f"<0x{byte:02X}>" for byte in range(256)} if falls_back else set()
    if odd := byte_pieces ^ set(pieces.texts_of(PieceType.BYTE)):
        raise TokenizerError(
            f"pieces: byte_fallback is {'on' if falls_back else 'off'}, "
            f"and the byte pieces do not fit that, starting with {quote(min(odd))}"
        )
    unknown = pieces.types.count(PieceType.UNKNOWN)
    if unknown > 1 or not (unknown or falls_back):
        raise TokenizerError(f"pieces: expected one unknown piece, found {unknown:,}")
    if falls_back and "\0" in counts:  # sentencepiece gives the byte piece in its place
        pieces.types[pieces.texts.index("\0")] = PieceType.UNUSED
    return pieces


def _model(kind: str, pieces: Pieces, unk_id: int | None, byte_fallback: bool) -> Document:
    reserved = pieces.ids_of(PieceType.UNKNOWN, PieceType.CONTROL, PieceType.BYTE)
    unused = pieces.ids_of(PieceType.UNUSED)
    settings = {"byte_fallback": byte_fallback, "reserved": reserved, "unused": unused}
    if kind == "words":
        return pieces.model("SentencePieceWords", unk_id, **settings)
    if kind == "characters":  # which is BPE with nothing to merge into
        longer = (piece_id for piece_id, text in enumerate(pieces.texts) if len(text) > 1)
        settings["reserved"] = sorted({*reserved, *longer})
    if kind != "unigram":
        return pieces.model("SentencePieceBPE", unk_id, **settings)
    # A user-defined piece has no score of its own. It gets one that beats any other way to cut it.
    scores = pieces.scores.copy()
    for piece_id in pieces.ids_of(PieceType.USER_DEFINED):
        scores[piece_id] = as_float32(0.1 * (len(pieces.texts[piece_id].encode()) - 1))
    settings |= {"unk_score": pieces.unknown_score(), "single_precision": True}
    return replace(pieces, scores=scores).model("SentencePieceUnigram", unk_id, **settings)


def _control_match(pieces: Pieces, content: Content, record: Record) -> str:
    """A folder's settings say which tokens are sought in the text. A model on its own does not."""
    control = pieces.texts_of(PieceType.CONTROL)
    if not control or "tokenizer_config.json" in content.companions:
        return "never"
    question = f"what a control piece such as {quote(control[0])} is when a text spells it"
    answer = record.assume("control", question, _CONTROL_IN_TEXT, "text")
    record.settings = replace(record.settings, control_as_text=answer == "text")
    return "never" if answer == "text" else "leftmost"


def _added_tokens(kind: str, pieces: Pieces, control_match: str) -> list[Document]:
    added = [
        parts.added_token(pieces.texts[piece_id], piece_id) | {"match": control_match}
        for piece_id in pieces.ids_of(PieceType.CONTROL)
    ]
    if kind in ("bpe", "characters"):  # the other two find user-defined pieces like any other
        added += [
            parts.added_token(pieces.texts[piece_id], piece_id, False) | {"match": "verbatim"}
            for piece_id in pieces.ids_of(PieceType.USER_DEFINED)
        ]
    return added


def _rules(spec: Any, suffix: bool, keep: list[str]) -> Document:
    return text_rules(
        spec.precompiled_charsmap,
        dummy_space=("suffix" if suffix else "prefix") if spec.add_dummy_prefix else "none",
        remove_extra_whitespaces=spec.remove_extra_whitespaces,
        escape_whitespaces=spec.escape_whitespaces,
        keep=keep,
    )


def _word_cuts(kind: str, pieces: Pieces, escaped: bool, suffix: bool) -> Document | None:
    if kind == "words":
        pattern = {"String": MARKER}
        return {"type": "Split", "pattern": pattern, "behavior": "MergedWithNext", "invert": False}
    marker = MARKER if escaped else " "
    if marker not in pieces.texts_of(PieceType.NORMAL):
        return None  # one unknown token could then run from word to word
    return marker_split(pieces.texts, marker, suffix)


def _decoder(proto: Any, unk_token: str | None) -> Document:
    spaces = proto.normalizer_spec
    strip = "first" if spaces.add_dummy_prefix else "none"
    decoder = {
        "type": "SentencePiece",
        "unk_token": unk_token,
        "unk_surface": _text(proto.trainer_spec.unk_surface, "trainer_spec.unk_surface"),
        "byte_fallback": proto.trainer_spec.byte_fallback,
        "strip": "all" if spaces.remove_extra_whitespaces else strip,
    }
    if not proto.denormalizer_spec.precompiled_charsmap:
        return decoder
    denormalizer = _rules(proto.denormalizer_spec, False, []) | {"type": "Denormalizer"}
    return {"type": "Sequence", "decoders": [decoder, denormalizer]}


def _roles(trainer: Any, pieces: Pieces, unk_token: str | None) -> dict[str, str]:
    roles = {} if unk_token is None else {"unk": unk_token}
    control = pieces.texts_of(PieceType.CONTROL)
    for role, usual in (("bos", "<s>"), ("eos", "</s>"), ("pad", "<pad>")):
        token = _text(getattr(trainer, f"{role}_piece"), f"trainer_spec.{role}_piece") or usual
        if token in control:
            roles[role] = token
    return roles

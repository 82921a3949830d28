"""Parsing a SentencePiece model, which is a protocol buffer. Only the fields in use are listed."""

from functools import cache
from typing import Any

from viz.core.errors import TokenizerError
from viz.loading.files import check_size

MAX_PIECES = 2_000_000

# For each message: each field's name, number, type and default.
_MESSAGES = {
    "Piece": [("piece", 1, "bytes", ""), ("score", 2, "float", ""), ("type", 3, "int32", "1")],
    "TrainerSpec": [
        ("model_type", 3, "int32", "1"),
        ("treat_whitespace_as_suffix", 24, "bool", ""),
        ("byte_fallback", 35, "bool", ""),
        ("unk_surface", 44, "bytes", " ⁇ "),
        ("bos_piece", 46, "bytes", ""),
        ("eos_piece", 47, "bytes", ""),
        ("pad_piece", 48, "bytes", ""),
    ],
    "NormalizerSpec": [
        ("precompiled_charsmap", 2, "bytes", ""),
        ("add_dummy_prefix", 3, "bool", "true"),
        ("remove_extra_whitespaces", 4, "bool", "true"),
        ("escape_whitespaces", 5, "bool", "true"),
    ],
    "Model": [
        ("pieces", 1, "Piece", ""),
        ("trainer_spec", 2, "TrainerSpec", ""),
        ("normalizer_spec", 3, "NormalizerSpec", ""),
        ("denormalizer_spec", 5, "NormalizerSpec", ""),
    ],
}


def parse(data: bytes) -> Any:
    """The model, as a message with the fields above."""
    from google.protobuf.message import DecodeError

    check_size(len(data))
    if data.count(b"\n") > 2 * MAX_PIECES:  # this byte opens each piece, and its text
        raise TokenizerError(f"this SentencePiece model is past the limit of {MAX_PIECES:,} pieces")
    try:
        model = _model_class().FromString(data)
    except DecodeError:
        problem = "is cut off or damaged: an entry runs past its end or makes no sense"
    else:
        if model.HasField("trainer_spec"):
            return model
        problem = f"is cut off: it ends after {len(model.pieces):,} pieces, with no settings"
    raise TokenizerError(f"this SentencePiece model {problem}; download it again")


@cache
def _model_class() -> Any:
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    file = descriptor_pb2.FileDescriptorProto(name="sentencepiece_model.proto")
    for message_name, fields in _MESSAGES.items():
        message = file.message_type.add(name=message_name)
        for name, number, kind, default in fields:
            field = message.field.add(name=name, number=number)
            field.label = field.LABEL_REPEATED if name == "pieces" else field.LABEL_OPTIONAL
            if kind in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = field.Type.Value(f"TYPE_{kind.upper()}")
            if default:
                field.default_value = default
    pool = descriptor_pool.DescriptorPool()  # of our own, so that no other program's is changed
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))

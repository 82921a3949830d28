"""From files to a checked tokenizer: tell the format by the content, convert it, and build it."""

from collections.abc import Mapping

from viz.core.errors import TokenizerError, quote
from viz.core.models.bpe import BPE
from viz.core.pipeline import Pipeline
from viz.core.spec import Document, is_id
from viz.loading import hand_rolled, json_text, rank_files, vocab_files, wrong_files
from viz.loading.export import TOKENIZER_KEYS
from viz.loading.files import Source, one_line, role_of
from viz.loading.loaded import Loaded, Record

_TOO_LARGE = 2**64  # for Hugging Face's library


def read(source: Source, name: str, chosen: Mapping[str, str] | None = None) -> Loaded:
    """`chosen` answers, by key, any of the assumptions that the files leave open."""
    record = Record(chosen or {})
    with source.main.named_in_errors():
        try:
            pipeline = Pipeline(_convert(source, record))
        except RecursionError:  # a value that only just parsed can be too deep to quote
            raise TokenizerError(json_text.TOO_DEEP) from None
    if isinstance(pipeline.model, BPE) and pipeline.model.dropout:
        record.notes.append(
            f"The file sets a BPE dropout of {pipeline.model.dropout:g}, which skips merges at "
            "random. Dropout is off here, so that a text always gives the same tokens."
        )
    return Loaded(
        one_line(name),
        pipeline,
        tuple(record.notes),
        tuple(record.assumptions),
        source if record.assumptions else None,
        sum(len(file.data) for file in (source.main, *source.companions.values())),
    )


def _convert(source: Source, record: Record) -> Document:
    name, text = source.main.name, wrong_files.text_of(source.main)
    if not text[:100].lstrip().startswith("{"):
        if rank_files.is_rank_file(name, text):
            return rank_files.convert(name, text, record)
        if text.startswith("#version") or role_of(name) == "merges":
            raise TokenizerError(wrong_files.MERGES_ALONE)
        if text.startswith("minbpe v"):
            raise TokenizerError(wrong_files.INTEGER_MERGES)
        if vocab_files.is_vocab_txt(name, text):
            return vocab_files.convert_vocab_txt(text, source.companions, record)
        if not json_text.looks_like_json(text):
            raise TokenizerError(
                "line 1: expected a JSON object or list, a vocab.txt or a .tiktoken file, "
                f"found {quote(text, 30)}"
            )
    value = json_text.parse(text, record.notes)
    if isinstance(value, dict) and _is_tokenizer_json(value):
        _check_values(value, "", 1)
        return value
    wrong_files.refuse_unread_json(value, name)
    if "merges" in source.companions:
        return vocab_files.convert_pair(value, source.companions, record)
    return hand_rolled.convert(value, record)


def _is_tokenizer_json(value: Document) -> bool:
    """A flat vocabulary may hold the word "model", and a hand-rolled file may name its model."""
    if isinstance(value.get("model"), dict):
        return True
    own = [key for key in TOKENIZER_KEYS if key in value and not is_id(value[key])]
    return "pre_tokenizer" in own or ("model" in own and len(own) == len(value))


def _check_values(value: object, path: str, depth: int) -> None:
    """Refuse what could not be shown or saved again, even in entries that no stage reads."""
    if depth > json_text.MAX_DEPTH:
        raise TokenizerError(f"{one_line(path.partition('.')[0], 40)}: {json_text.TOO_DEEP}")
    if isinstance(value, int | float) and not abs(value) < _TOO_LARGE:  # true of NaN too
        raise TokenizerError(f"{one_line(path)}: the number {quote(value)} is out of range")
    if isinstance(value, list):
        for index, item in enumerate(value):
            _check_values(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            # These two are nearly all of a file, and the model checks each of their entries.
            if not (path == "model" and key in ("vocab", "merges")):
                _check_values(item, f"{path}.{key[:40]}" if path else key[:40], depth + 1)

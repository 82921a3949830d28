"""From files to a checked tokenizer: tell the format by the content, convert it, and build it."""

from collections.abc import Mapping

from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.loading import folder, formats, json_text
from viz.loading.content import Content
from viz.loading.coursework import read_coursework
from viz.loading.files import Source
from viz.loading.loaded import Loaded, Record


def read(source: Source, name: str, assume: Mapping[str, str] | None = None) -> Loaded:
    """`assume` answers, by key, any of the assumptions that the files leave open."""
    record = Record(assume or {})
    with source.main.named_in_errors():
        try:
            content = Content(source, record.notes)
            found = formats.format_of(content)
            pipeline = Pipeline(found.convert(content, record))
            from_json = found is formats.tokenizer_json
            pipeline = folder.apply(pipeline, source.companions, record, from_json)
        except RecursionError:  # a value that only just parsed can be too deep to quote
            raise TokenizerError(json_text.TOO_DEEP) from None
    if dropout := getattr(pipeline.model, "dropout", 0):
        record.notes.append(
            f"The file sets a BPE dropout of {dropout:g}, which skips merges at "
            "random. Dropout is off here, so that a text always gives the same tokens."
        )
    return record.finish(name, pipeline, source, found.__name__.rpartition(".")[2])


def read_value(value: object, assume: Mapping[str, str]) -> Loaded:
    """From what a student's trainer returned, such as `(vocab, merges)`."""
    record = Record(assume)
    document = formats.course_merges.build(read_coursework(value), record)
    return record.finish("your merges", Pipeline(document), None, "course_merges")

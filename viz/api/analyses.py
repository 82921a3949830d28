"""Checking a tokenizer, and comparing several."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from viz.analysis import checkup
from viz.analysis import compare as comparing
from viz.analysis.corpus import CorpusSource
from viz.api.tokenizer import unwrap
from viz.core.errors import TokenizerError

if TYPE_CHECKING:
    from pandas import DataFrame


def check(tokenizer: object) -> list[checkup.Finding]:
    """What is wrong with a tokenizer, most severe first."""
    return checkup.check(unwrap(tokenizer))


def compare(
    tokenizers: Mapping[str, object], corpus: CorpusSource, *, baseline: str | None = None
) -> "DataFrame":
    """Cost and loss, a row for each tokenizer and group. The baseline is the first by default."""
    if not isinstance(tokenizers, Mapping):
        raise TokenizerError("the tokenizers must be a mapping of names to tokenizers")
    pipelines = {name: unwrap(tokenizer).pipeline for name, tokenizer in tokenizers.items()}
    return comparing.compare(pipelines, corpus, baseline)


def diff(old: object, new: object, corpus: CorpusSource) -> "DataFrame":
    """What an edit changed on a corpus, a row for each group."""
    return comparing.diff(unwrap(old).pipeline, unwrap(new).pipeline, corpus)

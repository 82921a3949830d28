"""A tokenizer in a few words."""

from viz.analysis.spelling import spelling_of
from viz.analysis.wording import counted
from viz.core.models.bpe import BPE
from viz.core.pipeline import Pipeline


def summary(pipeline: Pipeline) -> str:
    """Such as `byte-level BPE · 500 tokens · 239 merges`."""
    model = pipeline.model
    size = len(model.vocab) + sum(
        token.content not in model.vocab for token in pipeline.added_tokens
    )
    kind = f"byte-level {model.name}" if spelling_of(pipeline).byte_level else model.name
    if not isinstance(model, BPE):
        return f"{kind} · {size:,} tokens"
    if not model.pairs and not model.ignore_merges:
        return f"{'byte' if kind != model.name else 'character'} map · {size:,} tokens"
    return f"{kind} · {size:,} tokens · {counted(len(model.pairs), 'merge')}"

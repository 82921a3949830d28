"""A tokenizer in a few words."""

from viz.analysis.spelling import spelling_of
from viz.analysis.wording import counted
from viz.core.pipeline import Pipeline


def summary(pipeline: Pipeline) -> str:
    """Such as `byte-level BPE · 500 tokens · 239 merges`."""
    model = pipeline.model
    size = len(model.vocab) + sum(
        token.content not in model.vocab for token in pipeline.added_tokens
    )
    byte_level = spelling_of(pipeline).byte_level
    kind = f"byte-level {model.name}" if byte_level else model.name
    if model.merge_count or model.ignore_merges:
        return f"{kind} · {size:,} tokens · {counted(model.merge_count, 'merge')}"
    if model.name == "BPE":  # with no merges, it only looks up single symbols
        kind = "byte map" if byte_level else "character map"
    return f"{kind} · {size:,} tokens"


def embedding_rows(pipeline: Pipeline) -> int:
    """The rows that a model's embedding table needs: the highest id, plus one."""
    ids = [*pipeline.model.token_of, *(token.id for token in pipeline.added_tokens)]
    return max(ids, default=-1) + 1

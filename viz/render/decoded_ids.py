"""Ids that a user pasted, as view data for `decode-panel.js`."""

import re

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.render.paging import PAGE_TOKENS
from viz.render.tokens import TokenViews, View

# What Python, NumPy and PyTorch print round a list of ids.
_WRAPPING = re.compile(r"\b(?:tensor|array)\(|\b(?:dtype|device)=[^,)\s]*|[][(),;\s\ufeff]")


def parse_ids(text: str) -> list[int]:
    words = _WRAPPING.sub(" ", text).split()
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,18}", word):
            raise TokenizerError(
                f"{quote(word)} is not an id. Give whole numbers, such as 12, 7, 40."
            )
    return [int(word) for word in words]


def decoded_ids(pipeline: Pipeline, text: str) -> View:
    try:
        ids = parse_ids(text)
        decoded = pipeline.decode(ids, skip_special_tokens=False)
    except TokenizerError as error:
        return {"error": str(error)}
    views = TokenViews(pipeline)
    tokens = [(token_id, pipeline.detokenizer.token(token_id)) for token_id in ids]
    return {
        "text": decoded,
        "tokens": [views.token(token, i) for i, token in tokens[:PAGE_TOKENS] if token is not None],
        "missing": list(dict.fromkeys(str(i) for i, token in tokens if token is None))[:20],
    }

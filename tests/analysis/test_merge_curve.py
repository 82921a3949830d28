import pytest

from tests.documents import ONE_WORD, PIPELINES
from viz.analysis.merge_curve import merge_curve
from viz.core.pipeline import Pipeline

# The second merge makes a pair for the first, and the whole word is listed too.
OUT_OF_ORDER = {
    "model": {
        "type": "BPE",
        "ignore_merges": True,
        "vocab": {"a": 0, "b": 1, "ab": 2, "aba": 3, "abab": 4},
        "merges": [["ab", "a"], ["a", "b"]],
    }
}


@pytest.mark.parametrize(
    ("pipeline", "text"),
    [
        (PIPELINES["quark-0.5m"], "The other thing<s> is the other, in 2000"),
        (Pipeline(ONE_WORD), "aaa ab é"),
        (Pipeline(OUT_OF_ORDER), "abab"),
    ],
)
def test_the_curve_equals_a_run_with_each_number_of_merges(pipeline, text):
    curve = merge_curve(pipeline.model, pipeline.trace(text))
    for merges in range(len(pipeline.model.pairs) + 1):
        predicted = [tokens for needed, tokens in curve if needed <= merges][-1]
        assert predicted == len(pipeline.modified(merges=merges).trace(text).ids)

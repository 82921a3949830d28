"""Encoding each distinct word once gives what tracing each line gives.

The tests of random pipelines hold the same, through `assert_totals_agree`.
"""

import random

import pytest

from tests.hub import HUB_TOKENIZERS, hub_file
from viz.analysis.corpus import sample_corpus
from viz.core.totals import Totals
from viz.loading import load

AWKWARD = [
    *("a", "The", "it's", "'s", ".", "do", "not", "##s", "12", "3456", "中文", "é", "\u0301", "´"),
    *(" ", " ", "\t", "\n", "\u00a0", "\u00a0\u0301", "\u200b", "\u0600", "\ufffd", "▁", "👍", "ﬁ"),
    *("<s>", "<mask>", "[MASK]", "<|endoftext|>", "``"),
]


@pytest.mark.parametrize(
    "repo",
    [
        repo if "bert-base-uncased" in repo else pytest.param(repo, marks=pytest.mark.long)
        for repo in HUB_TOKENIZERS
    ],
)
def test_real_tokenizers(repo):
    totals = Totals(load(hub_file(repo)).pipeline)
    rng = random.Random(0)
    awkward = ["".join(rng.choices(AWKWARD, k=rng.randint(1, 10))) for _ in range(500)]
    for line in [*(line.text for line in sample_corpus()), *awkward]:
        trace = totals.pipeline.trace(line, add_special_tokens=False)
        assert totals.of(line) == (trace.ids, trace.lost_characters, trace.decoded), line

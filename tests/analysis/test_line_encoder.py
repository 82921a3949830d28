"""Encoding word by word must give just what tracing each line gives."""

import random

import pytest

from tests.core.random_pipelines import random_document, random_text
from tests.hub import HUB_TOKENIZERS, hub_file
from viz.analysis.compare.line_encoder import LineEncoder
from viz.analysis.corpus import sample_corpus
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.loading import load

AWKWARD = [
    *("a", "The", "it's", "'s", ".", "do", "not", "##s", "12", "3456", "中文", "é", "\u0301", "´"),
    *("", " ", "\t", "\n", "\u00a0", "\u00a0\u0301", "\u200b", "\u0600", "\ufffd", "▁", "👍", "ﬁ"),
    *("<s>", "<mask>", "[MASK]", "<|endoftext|>", "``", "\U000f0001"),
]


def assert_same_as_traces(encoder, lines):
    traces = [encoder.pipeline.trace(line, add_special_tokens=False) for line in lines]
    for line, trace, found in zip(lines, traces, encoder.encode(lines), strict=True):
        assert found == (trace.ids, trace.lost_characters, trace.decoded == line), line


def awkward_lines(rng, count, words):
    lines = (
        " ".join("".join(rng.choices(words, k=rng.randint(1, 2))) for _ in range(rng.randint(1, 5)))
        for _ in range(count)
    )
    return [line for line in lines if line]


@pytest.mark.parametrize("pipelines", [250, pytest.param(4000, marks=pytest.mark.long)])
def test_random_pipelines(pipelines):
    splits = [{"type": "ByteLevel", "add_prefix_space": False}, {"type": "Whitespace"}]
    splits += [{"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first"}]
    by_word = 0
    for seed in range(pipelines):
        rng = random.Random(seed)
        document = random_document(rng)
        for key, usual in [("pre_tokenizer", rng.choice(splits)), ("decoder", None)]:
            document[key] = rng.choice([document.get(key), usual])
        encoder = LineEncoder(Pipeline(document))
        if encoder.by_word:
            lines = awkward_lines(
                rng, 30, [*(random_text(rng)[:3] for _ in range(20)), *AWKWARD[:-1]]
            )
            try:
                assert_same_as_traces(encoder, lines)
                by_word += 1
            except TokenizerError:
                continue
    assert by_word > pipelines / 30


@pytest.mark.parametrize(
    "repo",
    [
        *HUB_TOKENIZERS[3:4],
        *(pytest.param(repo, marks=pytest.mark.long) for repo in HUB_TOKENIZERS[:3]),
        *(pytest.param(repo, marks=pytest.mark.long) for repo in HUB_TOKENIZERS[4:]),
        pytest.param("HuggingFaceTB/SmolLM3-3B", marks=pytest.mark.long),
    ],
)
def test_real_tokenizers(repo):
    encoder = LineEncoder(load(hub_file(repo)).pipeline)
    assert encoder.by_word
    assert_same_as_traces(encoder, [line.text for line in sample_corpus()])
    assert_same_as_traces(encoder, awkward_lines(random.Random(0), 1000, AWKWARD[:-1]))
    assert_same_as_traces(encoder, awkward_lines(random.Random(1), 100, AWKWARD))


@pytest.mark.parametrize(
    ("pattern", "by_word"),
    [
        (r"'(?i:[sdmt]|ll)|[^\r\n\p{L}\p{N}]?+\p{L}++| ?[^\s\p{L}]++[\r\n]*+|\s++\z|\s", True),
        (r" ?\p{L}+ ?|\s+", False),
        (r"\p{L}+\s\p{L}+|\s+", False),
        (r"[^\p{N}]+|\s+", False),
        (r" ?\p{L}+", False),
    ],
)
def test_only_a_split_that_cannot_cross_a_space_goes_by_word(pattern, by_word):
    split = {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": "Isolated",
        "invert": False,
    }
    spell = {"type": "ByteLevel", "add_prefix_space": False, "use_regex": False}
    stages = {"type": "Sequence", "pretokenizers": [split, spell]}
    encoder = LineEncoder(load("quark-0.5m").pipeline.replace(pre_tokenizer=stages))
    assert encoder.by_word == by_word
    assert_same_as_traces(encoder, awkward_lines(random.Random(2), 200, AWKWARD[:-1]))

"""The bundled tokenizers, nine from the Hub, and cases that have tripped other tools."""

import json
import random
from pathlib import Path

import pytest

from tests.core.random_pipelines import random_input
from tests.core.reference import AWKWARD, SCALE, assert_same, deleting_first, reference_for
from tests.core.soundness import assert_sound
from tests.hub import HUB_TOKENIZERS, hub_file
from viz import loading
from viz.core.pipeline import Pipeline
from viz.loading.bundled import BUNDLED

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())
DELETED_BY_SENTENCEPIECE = r"\x01-\x08\x0b\x0e-\x1f\x7f\u008f\u009f"


def from_hub(repo):
    return json.loads(Path(hub_file(repo)).read_bytes())


def assert_matches_the_reference(pipeline, texts):
    document = pipeline.document
    reference = reference_for(document)
    true_offsets = None
    if any(normalizer.name == "Precompiled" for normalizer in pipeline.normalizers):
        true_offsets = reference_for(deleting_first(document, DELETED_BY_SENTENCEPIECE))
    rng = random.Random(0)
    inputs = [(text, None, special) for text in texts for special in (True, False)]
    inputs += [(text, pair, True) for text, pair in zip(texts, reversed(texts), strict=True)]
    inputs += [random_input(rng) for _ in range(60 * SCALE)]
    for text, pair, special in inputs:
        assert_sound(assert_same(pipeline, reference, text, pair, special, true_offsets))


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled(name):
    texts = [*AWKWARD, *BUNDLED[name].examples.values()]
    assert_matches_the_reference(loading.load(name).pipeline, texts)


@pytest.mark.parametrize(
    "repo",
    [pytest.param(r, marks=pytest.mark.long) if "xlm" in r else r for r in HUB_TOKENIZERS],
)
def test_hub(repo):
    assert_matches_the_reference(Pipeline(from_hub(repo)), AWKWARD)


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_case(case):
    source, expected = case["tokenizer"], case["result"]
    pipeline = Pipeline(from_hub(source) if isinstance(source, str) else source)
    trace = pipeline.trace(case["text"])
    assert (trace.ids, trace.tokens) == (expected["ids"], expected["tokens"])
    assert list(map(list, trace.offsets)) == case.get("our_offsets", expected["offsets"])
    assert pipeline.decode(trace.ids) == expected["decoded"]
    assert pipeline.decode(trace.ids, False) == expected["decoded_with_special"]


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("tiny-bpe", "Good 👍", [((5, 6), "dropped")]),
        ("latin1-characters", "5 € a", [((2, 3), "dropped")]),
        ("letters-and-numbers", "a cat", [((2, 5), "unknown")]),
        ("quark-0.5m", "The other thing", []),
    ],
)
def test_what_the_bundled_tokenizers_lose(name, text, lost):
    losses = loading.load(name).pipeline.trace(text).losses
    assert [(loss.span, loss.kind) for loss in losses] == lost

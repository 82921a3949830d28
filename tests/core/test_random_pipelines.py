"""Whole random pipelines, on random texts, against the reference."""

import json
import random
from contextlib import suppress

import pytest

from tests.core.random_pipelines import random_document, random_input
from tests.core.reference import (
    SCALE,
    assert_same,
    attempt,
    batches,
    by_character,
    deleting_first,
    reference_for,
    slips,
)
from tests.core.soundness import assert_sound, assert_totals_agree
from viz.core.aligned import in_full
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline

PIPELINES = 100
TEXTS = 8


def has_unreliable_added_tokens(document, reference):
    """Of two that normalize alike it picks one at random. On an empty one it can loop for ever."""
    contents = {t["content"] for t in document["added_tokens"] if t["normalized"]} - {""}
    if not reference.normalizer:
        return False
    forms = {attempt(reference.normalizer.normalize_str, content) for content in contents}
    return len(forms) < len(contents) or not all(forms) or _inserts_in_front(document, contents)


def _inserts_in_front(document, texts):
    bare = Pipeline(by_character(document) | {"added_tokens": []})
    return any(garbles(bare.trace(text)) for text in texts)


def garbles(trace):
    """Once Replace has put text in front of a piece, the reference's next rewrite repeats it."""
    return any(
        piece.sources and len(set(in_full(piece.sources[0])[:2])) == 1
        for stage, at in trace.text_stages
        if stage.name not in ("AddedTokens", "Replace", "Split")
        for sequence in trace.sequences
        for piece in sequence.history[at - 1]
    )


def check_seed(seed):
    """How many of this seed's inputs the reference had an answer for."""
    rng = random.Random(seed)
    document = random_document(rng)
    pipeline = Pipeline(document)
    reference = attempt(reference_for, document)
    if not reference or has_unreliable_added_tokens(document, reference):
        return 0
    true_offsets = None
    if "Precompiled" in json.dumps(document["normalizer"]):
        true_offsets = reference_for(deleting_first(document))

    compared = 0
    for text, pair, special in (random_input(rng) for _ in range(TEXTS)):
        answer = attempt(reference.encode, text, pair, add_special_tokens=special)
        if answer is None or garbles(pipeline.trace(text, pair, special)):
            with suppress(TokenizerError):
                assert_sound(pipeline.trace(text, pair, special))
            continue
        trace = assert_same(pipeline, reference, text, pair, special, true_offsets)
        assert_sound(trace)
        assert_totals_agree(pipeline, text)
        if slips(trace):
            twin = by_character(document)
            assert_same(
                Pipeline(twin),
                reference_for(twin),
                text,
                None,
                False,
                reference_for(deleting_first(twin)),
            )
        compared += 1

    ids = rng.choices(range(len(pipeline.model.vocab) + 6), k=6)
    for skip in (True, False):
        decoded = attempt(reference.decode, ids, skip_special_tokens=skip)
        assert decoded is None or pipeline.decode(ids, skip) == decoded, ids
    return compared


@pytest.mark.parametrize("batch", batches(6 * SCALE))
def test_random_pipelines_match_the_reference(batch):
    compared = 0
    for seed in range(batch * PIPELINES, (batch + 1) * PIPELINES):
        try:
            compared += check_seed(seed)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert compared > 0.75 * PIPELINES * TEXTS

"""The survey's shortcuts must agree with running the model on each token."""

import random

import pytest

from tests.analysis.checkup.files import bpe, load_document
from viz.analysis.checkup import diagnose
from viz.analysis.checkup.reachability.merge_proofs import building_ranks


def random_merges(rng):
    tokens, merges = list("abc"[: rng.randint(1, 3)]), []
    for _ in range(rng.randint(1, 25)):
        left, right = (rng.choice([t for t in tokens if len(t) < 6]) for _ in "lr")
        merges.append(f"{left} {right}")
        tokens.append(left + right)
    if rng.random() < 0.3:
        rng.shuffle(merges)
    return merges


def test_a_proved_token_is_built_by_that_very_merge():
    proved_count = 0
    for seed in range(500):
        model = load_document(
            {"model": bpe("abc", random_merges(random.Random(seed)))}
        ).pipeline.model
        for token_id, rank in building_ranks(model).items():
            word = model.token_of[token_id]
            encoded = model.encode(word)
            assert (encoded.ids, model.steps(word, encoded)[-1].rank) == ((token_id,), rank), seed
            proved_count += 1
    assert proved_count > 1_000


@pytest.mark.parametrize("seed", range(10))
def test_the_outscored_pieces_are_those_that_the_model_cuts_up(seed):
    rng = random.Random(seed)
    words = dict.fromkeys(
        ["a", "b", *("".join(rng.choices("ab", k=rng.randint(2, 6))) for _ in range(40))]
    )
    pieces = [["<unk>", 0.0], *([word, -float(rng.randint(2, 9))] for word in words)]
    loaded = load_document({"model": {"type": "Unigram", "unk_id": 0, "vocab": pieces}})
    expected = tuple(word for word in words if len(loaded.pipeline.encode(word)) > 1)
    found = {each.rule: each.tokens for each in diagnose(loaded)}
    assert found.get("outscored_tokens", ()) == expected

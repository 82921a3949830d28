"""What the rest of the project asks of a pipeline and its model."""

import gc
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import pytest
import regex

import viz
from tests.core.random_pipelines import random_document
from tests.core.reference import bpe, build
from tests.documents import PIPELINES
from viz.core.characters import script_of
from viz.core.errors import TokenizerError
from viz.core.models.steps import Merge
from viz.core.pipeline import Pipeline
from viz.core.special_names import looks_special
from viz.loading import load

QUARK = load("quark-0.5m").pipeline
TEXT = "The other thing, café 👍"


@pytest.mark.parametrize("word", ["Ġotherthing", "theĠ日本other"])
def test_the_steps_of_each_token_build_it_from_its_symbols(word):
    model = QUARK.model
    encoded = model.encode(word)
    for token, within in zip(encoded.tokens, encoded.ranges, strict=True):
        symbols = [symbol.token for symbol in model.symbols(word, encoded, within)]
        for step in model.steps_within(word, encoded, within):
            if isinstance(step, Merge):
                ranks = {model.rank_of(*pair) for pair in pairwise(symbols)} - {None}
                assert step.rank == min(ranks)
                assert symbols[step.position : step.position + 2] == [step.left, step.right]
                symbols[step.position : step.position + 2] = [step.token]
        assert symbols == [token]


def test_merges_are_listed_by_rank():
    model = build(bpe(["a", "b", "ab"], ["a b"])).model
    vocab = model.vocab
    assert model.merges == [(0, vocab["a"], vocab["b"], vocab["ab"])]
    assert (model.rank_of("a", "b"), model.rank_of("b", "a"), model.rank_of("x", "b")) == (
        0,
        None,
        None,
    )
    assert model.with_first_merges(0).rank_of("a", "b") is None


def test_replace_validates_and_shares_the_model():
    other = QUARK.replace(normalizer={"type": "Lowercase"})
    assert other.model is QUARK.model
    assert other.encode("THE") == QUARK.encode("the") != QUARK.encode("THE")
    assert other.document["normalizer"] != QUARK.document["normalizer"]
    with pytest.raises(TokenizerError, match="unknown type"):
        QUARK.replace(decoder={"type": "Nothing"})


def test_replace_keeps_what_modified_took_away():
    fewer = QUARK.modified(merges=3)
    assert fewer.replace(decoder=None).encode(TEXT) == fewer.encode(TEXT) != QUARK.encode(TEXT)


@pytest.mark.parametrize("name", PIPELINES)
def test_encode_and_words_agree_with_the_trace(name):
    pipeline = PIPELINES[name]
    trace = pipeline.trace(TEXT)
    assert pipeline.encode(TEXT) == trace.ids
    assert pipeline.words(TEXT) == [word.text for word in trace.words]


@pytest.mark.parametrize("name", PIPELINES)
def test_a_pickle_gives_the_same_ids_and_holds_no_cache(name):
    pipeline = Pipeline(PIPELINES[name].document)
    before = pickle.dumps(pipeline)
    ids = pipeline.encode(TEXT)
    assert len(pickle.dumps(pipeline)) == len(before)
    assert pickle.loads(before).encode(TEXT) == ids


def test_every_kind_of_component_pickles():
    names = set()
    for seed in range(80):
        pipeline = Pipeline(random_document(random.Random(seed)))
        names.update(normalizer.name for normalizer in pipeline.normalizers)
        assert pickle.loads(pickle.dumps(pipeline)).words(TEXT) == pipeline.words(TEXT)
    assert "Precompiled" in names


def test_a_tokenizer_that_has_been_used_works_in_another_process():
    tokenizer = viz.load("small-unigram")
    ids, _ = tokenizer.encode(TEXT), tokenizer.vocab
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(tokenizer.encode, TEXT).result() == ids


def test_a_modified_pipeline_pickles_as_modified():
    changed = QUARK.modified(merges=9).modified(merges=20, leave_out=["pre_tokenizer"])
    assert pickle.loads(pickle.dumps(changed)).encode(TEXT) == changed.encode(TEXT)
    assert changed.encode(TEXT) != QUARK.encode(TEXT)


def test_a_refusal_knows_its_place_and_pickles():
    with pytest.raises(TokenizerError) as caught:
        Pipeline({"model": {"type": "BPE", "vocab": {"a": 0}, "merges": ["a b"]}})
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.place == "model.merges[0]"
    assert str(error) == f"{error.place}: {error.problem}" == str(caught.value)
    assert TokenizerError("no text").place is None


def test_a_trace_leaves_the_garbage_collector_alone(monkeypatch):
    pipeline = Pipeline(QUARK.document)
    encode, enabled = pipeline.model.encode, []

    def watched(word):
        enabled.append(gc.isenabled())
        return encode(word)

    monkeypatch.setattr(pipeline.model, "encode", watched)
    pipeline.trace(TEXT)
    assert set(enabled) == {True}


def test_names_that_look_special():
    names = ["<pad>", "</s>", "<|im_end|>", "[CLS]", "[/INST]", "__unk__", "<｜end▁of▁sentence｜>"]
    assert all(map(looks_special, names))
    assert not any(map(looks_special, ["<", "<>", "[a]", "<<", "</", "word", "<=>", "____"]))


def test_every_script_has_a_name():
    every = "".join(map(chr, range(0x20000)))
    assigned = regex.findall(r"\P{Script=Unknown}", every)
    assert "Unknown" not in map(script_of, assigned[::3])
    assert [script_of(c) for c in "aя日1\U000e0080"] == [
        "Latin",
        "Cyrillic",
        "Han",
        "Common",
        "Unknown",
    ]

import random
from dataclasses import replace

import pytest

from tests.training import train_preset
from viz.analysis.training import train
from viz.analysis.training.history import History
from viz.analysis.training.presets import MODELS, Setup
from viz.analysis.training.setups import train_setup
from viz.analysis.training.unigram.trainer import log_probabilities, unigram_model
from viz.render.train import merges
from viz.render.train.tokens import sentence_view
from viz.render.train.unigram import unigram_view


def merge_view(run):
    return merges.merge_view(run, History(run))


def spelled(view, indexes):
    return [view["tokens"][index]["spelling"] for index in indexes]


def test_a_small_corpus_is_sent_whole_and_in_order():
    view = merge_view(train({"pug": 5, "hugs": 6}, merges=1))
    assert view["whole"]
    assert [(spelled(view, word.tokens), word.occurrences) for word in view["words"]] == [
        (["p", "ug"], 5),
        (["h", "ug", "s"], 6),
    ]
    assert view["lengths"] == [39, 28]
    tops = [(*spelled(view, bars[0][:2]), bars[0][2]) for bars in view["bars"]]
    assert tops == [("u", "g", 11), ("h", "ug", 6)]


def test_a_large_corpus_is_cut_down_but_keeps_an_example_of_every_merge(monkeypatch):
    monkeypatch.setattr(merges, "FREQUENT_TOKENS", 50)
    run = train("".join(random.Random(1).choices("abcdef", k=20_000)), merges=200, split="none")
    view = merge_view(run)
    sent = [index for word in view["words"] for index in word.tokens]
    assert len(sent) < run.steps[-1].length / 3

    reached = set(spelled(view, sent))
    for step in reversed(run.steps):
        assert step.token in reached
        reached |= {step.left, step.right}


def test_long_tokens_keep_both_ends_and_their_markers():
    word = "".join(map(chr, range(0x4E00, 0x4E00 + 300)))
    longest = merge_view(train(word, merges=300, end_of_word="</w>"))["tokens"][298]
    assert longest["text"] == f"{word[:16]}…{word[-16:]}"
    assert longest["markers"] == ["", "</w>"]


def test_unigrams_first_step_on_hug_shows_every_cost_and_piece():
    run = train_preset("hug", model="unigram")
    view = unigram_view(run, History(run))
    first = view["steps"][0]
    assert (first["total"], first["tied"], len(first["pieces"])) == (210, 7, 15)
    dearest = first["costs"][-1]
    assert spelled(view, [dearest["piece"], *dearest["instead"]]) == ["hug", "h", "ug"]
    assert sum(path["loss"] * path["occurrences"] for path in first["paths"]) == pytest.approx(
        first["loss"]
    )


def pipeline_at(run, setup, corpus, step):
    """Made afresh, from a run that stops at this step."""
    if setup.model != "unigram":
        return train_setup(replace(setup, merges=step), corpus).loaded.pipeline
    scores = log_probabilities([*run.steps, run.final][step].counts)
    return run.loaded.pipeline.replace(model=unigram_model(scores, "<unk>"), added_tokens=[])


@pytest.mark.parametrize("model", MODELS)
def test_the_test_sentence_is_cut_as_the_tokenizer_of_each_step_would(model):
    rng = random.Random(model)
    for _ in range(12):
        corpus = "".join(rng.choices("aabc  ", k=60))
        sentence = "".join(rng.choices("aaabbcz ", k=20))
        setup = Setup(model=model, merges=12, size=8, split=rng.choice(["whitespace", "gpt2"]))
        run = train_setup(setup, corpus)
        view = sentence_view(History(run), sentence)
        for step in range(len(run.steps) + 1):
            pipeline = pipeline_at(run, setup, corpus, step)
            shown = [
                each["token"]
                for word in view["words"]
                for each in word
                if each["first"] <= step <= each["last"]
            ]
            expected = [pipeline.model.token_of[i] for i in pipeline.encode(sentence)]
            assert spelled(view, shown) == expected


def test_a_special_token_stands_in_the_test_sentence():
    view = sentence_view(History(train_preset("hug", special=("<s>",))), "<s>h")
    assert [(token["text"], token.get("kind")) for token in view["tokens"]] == [
        ("<s>", "special"),
        ("h", None),
    ]

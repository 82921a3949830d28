import random

from viz.analysis.training import train
from viz.render import training
from viz.render.training import training_view


def spelled(view, ids):
    return [view["tokens"][token_id]["spelling"] for token_id in ids]


def test_a_small_corpus_is_sent_whole_and_in_order():
    view = training_view(train({"pug": 5, "hugs": 6}, merges=1))
    assert view["whole"]
    assert [(spelled(view, word.ids), word.occurrences) for word in view["words"]] == [
        (["p", "ug"], 5),
        (["h", "ug", "s"], 6),
    ]
    assert view["lengths"] == [39, 28]
    tops = [(*spelled(view, bars[0][:2]), bars[0][2]) for bars in view["bars"]]
    assert tops == [("u", "g", 11), ("h", "ug", 6)]


def test_a_large_corpus_is_cut_down_but_keeps_an_example_of_every_merge(monkeypatch):
    monkeypatch.setattr(training, "FREQUENT_TOKENS", 50)
    run = train("".join(random.Random(1).choices("abcdef", k=20_000)), merges=200, split="none")
    view = training_view(run)
    sent = [token_id for word in view["words"] for token_id in word.ids]
    assert len(sent) < run.steps[-1].length / 3

    reached = set(spelled(view, sent))
    for step in reversed(run.steps):
        assert step.token in reached
        reached |= {step.left, step.right}


def test_long_tokens_keep_both_ends():
    word = "".join(map(chr, range(0x4E00, 0x4E00 + 300)))
    view = training_view(train(word, merges=300, end_of_word="</w>"))
    assert view["tokens"][-1]["text"] == f"{word[:16]}…{word[-16:]}"
    assert view["tokens"][-1]["markers"] == ["", "</w>"]

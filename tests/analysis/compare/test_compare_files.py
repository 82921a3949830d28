import copy
import json

from tests.hub import hub_file
from viz.analysis.compare.settings import compare_settings
from viz.analysis.compare.vocabularies import Move, Overlap, id_changes, meanings
from viz.loading import load, loads

QUARK = load("quark-0.5m").pipeline


def build(kind, tokens, pre_tokenizer=None, **settings):
    vocab = {token: index for index, token in enumerate(tokens)}
    model = {"type": kind, "vocab": vocab, **settings}
    return loads(json.dumps({"model": model, "pre_tokenizer": pre_tokenizer})).pipeline


def edited(change):
    document = copy.deepcopy(QUARK.document)
    change(document)
    return loads(json.dumps(document)).pipeline


def differences(*pipelines):
    return {(s.stage, s.name): s.values for s in compare_settings(pipelines) if s.differs}


def test_only_real_differences_are_marked():
    def respell(document):
        document["model"]["merges"] = [" ".join(pair) for pair in document["model"]["merges"]]
        document["model"]["vocab"] = dict(reversed(document["model"]["vocab"].items()))

    assert differences(QUARK, edited(respell)) == {}
    assert differences(QUARK, edited(lambda d: d.update(normalizer={"type": "NFC"}))) == {
        ("Normalizer", "type"): ("none", "NFC")
    }
    spaced = edited(lambda d: d["pre_tokenizer"].update(add_prefix_space=True))
    assert differences(QUARK, spaced) == {
        ("Pre-tokenizer", "ByteLevel: add_prefix_space"): ("false", "true")
    }


def test_lists_of_one_length_still_differ():
    reordered = edited(lambda d: d["model"]["merges"].reverse())
    assert list(differences(QUARK, reordered)) == [("Model", "merges")]


def test_tokens_are_compared_on_what_they_mean():
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
    metaspace = {"type": "Metaspace", "replacement": "▁"}
    wordpiece = {"continuing_subword_prefix": "##", "max_input_chars_per_word": 9}
    overlap = Overlap(
        {
            "gpt": build("BPE", ["Ġthe", "ing", "Ã", "Ã©", "the"], byte_level, merges=[]),
            "llama": build(
                "BPE", ["▁the", "ing", "<0xC3>", "Ã"], metaspace, merges=[], byte_fallback=True
            ),
            "bert": build("WordPiece", ["the", "##ing", "##é", "?"], unk_token="?", **wordpiece),
        }
    )
    assert overlap.shared["gpt"] == {"gpt": 5, "llama": 3, "bert": 3}
    assert overlap.in_all == 2
    only = {name: [entry.token for entry in own.values()] for name, own in overlap.only.items()}
    assert only == {"gpt": ["the"], "llama": ["Ã"], "bert": ["?"]}


def test_real_vocabularies_agree_on_the():
    repos = ["openai-community/gpt2", "google-t5/t5-small", "google-bert/bert-base-uncased"]
    found = [meanings(load(hub_file(repo)).pipeline)[b" the"] for repo in repos]
    assert found == [("Ġthe", 262), ("▁the", 8), ("the", 1996)]


def test_ids_that_moved():
    changes = id_changes(build("BPE", "abcd", merges=[]), build("BPE", "acbxy", merges=[]))
    assert changes.kept == 1
    assert changes.moved == [Move("b", 1, 2, "c"), Move("c", 2, 1, "b")]
    assert changes.removed == [Move("d", 3, None, "x")]
    assert changes.added == [Move("x", None, 3, None), Move("y", None, 4, None)]
    assert changes.related
    assert not id_changes(QUARK, load("tifinagh-letters").pipeline).related

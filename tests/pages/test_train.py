import io
import json
import zipfile

import pytest
from tokenizers import Tokenizer

from tests.pages.client import Client, state_of
from tests.training import train_preset
from viz.analysis.training import setups
from viz.analysis.training.presets import MODELS, PRESETS, Setup
from viz.core.errors import TokenizerError
from viz.saving.export import to_json


@pytest.fixture
def client():
    return Client()


def link_state(client):
    state = {}
    for name, value in client.fields["link"]:
        state.setdefault(name, []).append(value)
    return state


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_has_steps_with_every_model(client, preset, model):
    run = client.view("train", preset=preset, model=model)["run"]
    assert run["model"] == model
    assert len(run.get("bars") or run["steps"]) > 2
    assert link_state(client) == state_of(
        {"preset": preset} | ({"model": model} if model != "bpe" else {})
    )


@pytest.mark.parametrize(
    "state",
    [
        {"preset": "sennrich", "symbols": "bytes", "merges": 5, "typed": "low 5, slow 2"},
        {"preset": "sennrich", "suffix": "", "step": 3, "predict": 1},
        {"preset": "hug", "form": "text", "model": "unigram"},
        {"corpus": "banana bandana", "split": "a", "text": ""},
        {"corpus": "CC(=O)O", "split": "[A-Z]+", "special": ["<s>", "</s>"], "text": "<s>CC"},
        {"preset": "spanish", "from": "", "merges": 3},
        {"preset": "sennrich", "ties": "greatest", "view": "check", "check": "e s"},
        {"preset": "spanish", "typed": "hola hola", "view": "size", "keep": "the thing"},
    ],
)
def test_the_link_brings_back_the_same_view(client, state):
    first = client.view("train", **state)
    link = link_state(client)
    second = client.view("train", **link)
    assert link_state(client) == link
    assert second["settings"].pop("corpus") == (first["settings"].pop("corpus") or state["typed"])
    assert second == first


def test_a_link_with_its_own_corpus_has_the_usual_options_not_the_presets(client):
    settings = client.view("train", preset="sennrich", corpus="aa aa")["settings"]
    assert (settings["preset"], settings["suffix"], settings["merges"]) == (None, "", 10)


def test_predict_0_is_off_and_a_missing_preset_is_named(client):
    view = client.view("train", preset="nope", predict=0)
    assert link_state(client) == {"preset": ["hug"]}
    assert "'nope'" in view["warnings"][0]


def test_the_limits_name_the_command_for_more(client, monkeypatch):
    view = client.view("train", merges=64_000)
    assert view["settings"]["merges"] == 10_000 and "tokentrace train" in view["warnings"][0]
    with pytest.raises(TokenizerError, match=r"limit of 5 MB.*tokentrace train"):
        setups.read_source(setups.Source("é" * (setups.MAX_BYTES // 2 + 1)), "text")
    monkeypatch.setattr(setups, "MAX_UNIGRAM_CHARACTERS", 5)
    with pytest.raises(TokenizerError, match=r"6 characters.*tokentrace train"):
        setups.train_setup(Setup(model="unigram"), "abc def abc")


def test_an_upload_trains_and_is_in_no_link(client):
    key = client.keep("\ufeffterm,frequency\r\nhug,10\r\npug,5\r\n")
    view = client.view("train", file=key, file_name="a.csv", form="counts", merges=1)
    assert view["run"]["tokens"][0]["text"] == "ug"
    assert (client.fields["link"], view["settings"]["fileName"]) == ([], "a.csv")

    table = client.keep("id,text\n1,zz top\n2,jazz\n")
    view = client.view("train", file=table, file_name="b.csv", form="text", merges=1)
    assert view["run"]["tokens"][0]["text"] == "zz"

    old = client.keep("déjà".encode("latin-1"))
    assert "'old.txt' is not UTF-8" in client.view("train", file=old, file_name="old.txt")["error"]


@pytest.mark.parametrize(
    "setup", [{"symbols": "bytes"}, {"from": "tiny-bpe"}, *({"model": model} for model in MODELS)]
)
def test_an_empty_corpus_or_no_merges_is_a_run_with_no_steps(client, setup):
    states = [{"typed": ""}, {"corpus": " \n"}, {"counts": "hug 0"}, {"merges": 0, "size": 99}]
    for state in states:
        run = client.view("train", **setup, **state)["run"]
        assert len(run.get("bars") or run["steps"]) == 1
        assert client.view("train", **setup, **state, view="size")["sizes"]
        assert client.act("train", "adopt", **setup, **state) and not client.problems


def test_a_table_is_told_from_word_counts_and_one_of_its_groups_can_be_chosen(client):
    counts = client.view("train", file=client.keep("hug,10\npug,5\n"), file_name="a.csv")
    assert (counts["settings"]["form"], "reading" in counts) == ("counts", False)

    table = client.keep("English,Polish\nthe cat sat,szcz szcz szcz szcz\nthe hat,szum morza\n")
    state = {"file": table, "file_name": "b.csv", "merges": 1}
    both = client.view("train", **state)
    assert (both["settings"]["form"], both["reading"]["groups"]) == ("text", ["English", "Polish"])
    assert both["run"]["tokens"][0]["text"] == "sz"
    assert client.view("train", **state, only_group="English")["run"]["tokens"][0]["text"] == "at"


def test_a_review_gives_both_pairs_with_their_words_or_a_refusal(client):
    view = client.view("train", view="check", check="u g\np u\nu n", model="unigram")
    wrong, (mistake,) = view["review"]["wrong"], view["review"]["mistakes"]
    assert (wrong["step"], len(view["run"]["tied"])) == (1, 2)
    assert [word["occurrences"] for word in wrong["theirs"]["words"]] == [12]
    assert [word["occurrences"] for word in wrong["expected"]["words"]] == [12, 4]
    assert "before an earlier merge" in mistake["sentence"] and mistake["example"]

    assert "line 2" in client.view("train", view="check", check="u g\nun")["error"]
    assert not {"run", "error"} & client.view("train", view="check", check=" ").keys()


def test_the_controls_stay_when_training_cannot_start(client):
    view = client.view("train", file="gone", file_name="a.txt")
    assert "run" not in view and "no longer in this browser" in client.problems[0]
    view = client.view("train", **{"from": "small-wordpiece"})
    assert "only a BPE tokenizer can be extended" in view["error"]
    assert "choose Text" in client.view("train", counts="some running text")["error"]


def test_unigram_suits_its_size_to_a_large_alphabet(client):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 70)))
    assert client.view("train", typed=text, form="text", model="unigram")["settings"]["size"] == 73


def test_an_extension_gives_its_curve_its_rows_and_a_zip(client):
    run = train_preset("spanish")
    sizes = client.view("train", preset="spanish", view="size")["sizes"]
    spanish, english = (line["y"] for line in sizes["figure"]["data"])
    assert spanish[-1] < 0.8 * spanish[0] and 0.9 * english[0] < english[-1] <= english[0]

    new = client.view("train", preset="spanish", view="tokens")["newTokens"]
    assert new["rows"] == new["oldRows"] + 120 == run.embedding_rows
    listed = [
        (row["token"]["id"], tuple(old["id"] for old in row["pieces"])) for row in new["listed"]
    ]
    assert listed == [(token.id, token.pieces) for token in run.new_tokens]

    archive = zipfile.ZipFile(io.BytesIO(client.act("train", "folder", preset="spanish")))
    library = Tokenizer.from_str(archive.read("tokenizer.json").decode())
    assert library.encode("la estación").ids == run.loaded.pipeline.encode("la estación")
    assert json.loads(archive.read("new_tokens.json"))["embedding_rows"] == run.embedding_rows


@pytest.mark.parametrize("model", MODELS)
def test_the_curve_ends_at_what_the_finished_tokenizer_takes(client, model):
    (line,) = client.view("train", model=model, view="size", text="hugs pun")["sizes"]["figure"][
        "data"
    ]
    pipeline = train_preset("hug", model=model).loaded.pipeline
    end = 0 if model == "unigram" else -1
    assert (line["x"][end], line["y"][end]) == (
        pipeline.model.size,
        len(pipeline.encode("hugs pun")),
    )


@pytest.mark.parametrize("model", MODELS)
def test_the_result_opens_on_other_pages(client, model):
    made = client.act("train", "adopt", model=model)
    name = client.adopt(made["name"], made["files"])
    saved = client.act("picker", "file", tokenizer=name).decode()
    assert saved == to_json(train_preset("hug", model=model).loaded.pipeline)
    for page in ("explore", "compare", "vocabulary", "checkup"):
        assert client.view(page, tokenizer=name, tokenizers=name) and not client.problems


def test_the_curve_says_when_the_split_caps_the_gain_or_there_is_nothing_to_measure(client):
    sizes = client.view("train", corpus="ab ab\nab ab", view="size")["sizes"]
    assert sizes["findings"][0].startswith("Held-out lines: from 4 tokens to 2 (-50%)")
    assert "pre-tokenizer caps the gain" in sizes["findings"][1]
    sizes = client.view("train", text="", view="size")["sizes"]
    assert sizes["findings"] == ["There is no text to measure on."]

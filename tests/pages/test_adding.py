"""Files that a visitor brings are sorted into tokenizers, or joined to one that they have."""

import json

import pytest

from tests.pages.client import Client
from viz.framework.request import FileKey, Recipe

VOCABULARY = '{"a": 0, "b": 1, "c": 2, "ab": 3}'
PAIR = {"vocab.json": VOCABULARY, "merges.txt": "#version: 0.2\na b"}


@pytest.fixture
def client():
    return Client()


def add(client, brought, onto=(), **arguments):
    for name, files in (("new", brought), ("old", onto)):
        client.own[name] = Recipe(tuple(FileKey(file, client.keep(data)) for file, data in files))
    return client.act("picker", "add", {"files": "new", "onto": "old", **arguments})


def names_of(found):
    return [file["name"] for file in found["files"]]


def config(**settings):
    return ("tokenizer_config.json", json.dumps(settings))


def test_files_are_sorted_into_tokenizers_and_the_rest_is_named(client):
    brought = [*PAIR.items(), ("other.json", '["x"]'), ("photo.png", b"\x89PNG\r\n\x1a\n")]
    added = add(client, brought)
    found = {each["name"]: names_of(each) for each in added["found"]}
    assert found == {"vocab.json": list(PAIR), "other.json": ["other.json"]}
    assert ["photo.png" in message for message in added["messages"]] == [True]


def test_equal_files_keep_the_names_that_each_visitor_gave_them(client):
    for name in ("mine.json", "yours.json"):
        assert [each["name"] for each in add(client, [(name, '["x"]')])["found"]] == [name]


@pytest.mark.parametrize("pasted", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_the_halves_of_a_pair_join_in_either_order(client, pasted, order):
    first, second = [("" if pasted else name, data) for name, data in PAIR.items()][::order]
    joined = add(client, [second], onto=[first])["joined"]
    assert (joined["isSettings"], joined["mismatches"]) == (False, [])
    assert [client.files[file["key"]].decode() for file in joined["found"]["files"]] == [
        *PAIR.values()
    ]


def test_merges_that_do_not_fit_are_not_joined(client):
    joined = add(client, [("merges.txt", "x y")], onto=[("vocab.json", VOCABULARY)])["joined"]
    assert joined["found"] is None
    assert "'x'" in joined["mismatches"][0]


@pytest.mark.parametrize(
    "other", [("merges.txt", "b a"), ("vocab.json", '{"z": 0}'), ("", "#version: 0.2\nb a")]
)
def test_a_second_vocabulary_or_list_of_merges_is_another_tokenizers(client, other):
    assert add(client, [other], onto=PAIR.items())["joined"] is None


def test_merges_do_not_join_a_whole_tokenizer_that_was_pasted(client):
    model = {"type": "BPE", "vocab": json.loads(VOCABULARY), "merges": ["a b"]}
    whole = ("", json.dumps({"version": "1.0", "model": model}))
    added = add(client, [("merges.txt", "b a")], onto=[whole])
    assert (added["joined"], len(added["found"])) == (None, 1)


def test_settings_are_checked_against_the_tokenizer_and_can_be_replaced(client):
    fitting = config(added_tokens_decoder={"4": {"content": "<e>"}}, eos_token="<e>")
    foreign = config(added_tokens_decoder={"1": {"content": "<s>"}})
    joined = add(client, [foreign], onto=PAIR.items())["joined"]
    assert joined["mismatches"] == ["The settings give the id 1 to '<s>', but here it is 'b'."]

    joined = add(client, [fitting], onto=[*PAIR.items(), foreign])["joined"]
    assert (joined["isSettings"], joined["mismatches"]) == (True, [])
    assert joined["replaced"] == ["tokenizer_config.json"]
    assert client.files[joined["found"]["files"][-1]["key"]].decode() == fitting[1]


def test_weights_are_named_and_leave_the_tokenizer_in_use_alone(client):
    small = [("small.safetensors", b"\0" * 16)]
    for brought in ([], small):
        added = add(client, brought, PAIR.items(), oversized=["model.safetensors", "big.json"])
        assert (added["found"], added["joined"]) == ([], None)
    assert ["weights" in message for message in added["messages"]] == [True, False, True]
    assert "over the limit of 64 MB" in added["messages"][1]


def test_a_folder_gives_its_own_tokenizer_or_else_the_nearest_inside_it(client):
    def needed(*paths):
        return client.act("picker", "needed", {"paths": paths})

    model = ["m/tokenizer.json", "m/config.json", "m/additional_chat_templates/tools.jinja"]
    others = ["m/model.safetensors", "m/.git/HEAD", "m/vocab.txt", "m/original/tokenizer.model"]
    assert needed(*others, *model) == model
    inside = ["m/a/vocab.json", "m/a/merges.txt", "m/b/spiece.model"]
    assert needed("m/README.md", "m/a/old/tokenizer.json", *inside) == inside
    assert needed("m/README.md") is None
    assert "This folder has no tokenizer.json" in client.problems[0]

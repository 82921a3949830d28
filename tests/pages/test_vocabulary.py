import json

import pytest

from tests.analysis.checkup import files
from tests.loading.gguf_files import gguf_bytes, scored_keys
from tests.loading.sentencepiece_models import KINDS, train
from tests.pages.client import Client

QUARK = {"tokenizer": "quark-0.5m"}


def spellings(view):
    return [row["token"]["spelling"] for row in view["listing"]["tokens"]]


def test_the_link_holds_what_the_view_shows_and_nothing_that_it_lacks():
    client = Client()
    client.view("vocabulary", **QUARK, view="merges", page=99, script="odd", kind="odd", id=500)
    assert dict(client.fields["link"]) == QUARK | {"view": "merges", "page": "3"}
    state = QUARK | {"search": "^ th", "by": "regex", "kind": "start", "script": "Latin", "id": "7"}
    view = client.view("vocabulary", **state)
    assert dict(client.fields["link"]) == state
    assert (spellings(view)[0], view["card"]["token"]["id"]) == ("Ġthe", 7)


def test_the_ids_of_a_search_are_those_of_all_its_pages():
    client = Client()
    state = QUARK | {"search": "100-349", "by": "id"}
    assert len(spellings(client.view("vocabulary", **state))) == 100
    assert client.act("vocabulary", "ids", **state, page=2) == list(range(100, 350))


def test_a_regex_and_a_large_vocabulary_are_jobs_and_the_page_is_drawn_meanwhile():
    client = Client()
    large = {"model": files.bpe([f"w{number}" for number in range(6_000)])}
    state = {"tokenizer": client.adopt("large", {"tokenizer.json": json.dumps(large)})}
    client.view("explore", **state)
    for more, label in [({}, "Reading"), ({"by": "regex", "search": "w599.$"}, "Searching")]:
        answer = client.ask_once(client.request("vocabulary", state | more))
        assert answer.fields["drawn"]
        assert answer.fields["wait"]["label"].startswith(label)
        view = client.view("vocabulary", **state, **more)
    assert spellings(view) == [f"w599{digit}" for digit in range(10)]


def test_a_bad_regex_leaves_the_page_in_use():
    view = Client().view("vocabulary", **QUARK, by="regex", search="(a")
    assert view["problem"].startswith("The regex is not valid")
    assert view["outline"]["tabs"] == ["tokens", "merges", "bytes"]


def test_roles_show_in_the_list_and_on_the_card():
    client = Client()
    name = client.adopt("m", {"m.gguf": gguf_bytes(scored_keys() | {"padding_token_id": 2})})
    view = client.view("vocabulary", tokenizer=name, id=2)
    roles = [row["token"].get("roles") for row in view["listing"]["tokens"][:4]]
    assert roles == [["unk"], ["bos"], ["eos", "pad"], None]
    assert (view["card"]["token"]["roles"], view["card"]["stops"]) == (["eos", "pad"], True)
    assert [token["id"] for token in view["outline"]["roles"]] == [1, 2, 0]


def test_a_model_that_merges_by_score_lists_the_merges_that_follow_from_its_pieces():
    client = Client()
    name = client.adopt("m", {"m.gguf": gguf_bytes(scored_keys())})
    view = client.view("vocabulary", tokenizer=name, view="merges", id=9)
    merges = [
        (r["left"]["text"], r["right"]["text"], r["measure"]) for r in view["listing"]["merges"]
    ]
    assert merges == [("a", "b", -1), (" ", "a", -2), (" ", "ab", -3)]
    assert view["card"]["tree"]["builds"]
    assert view["card"]["example"] == "ab"


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_sentencepiece_model_can_be_searched(kind):
    client = Client()
    name = client.adopt("m", {"m.model": train(kind)})
    card = client.view("vocabulary", tokenizer=name, search="h")["card"]
    assert "h" in card["token"]["text"]
    assert card["measure"] <= 0
    assert not client.view("vocabulary", tokenizer=name, id=1)["card"]["exampleGivesToken"]
    assert client.view("vocabulary", tokenizer=name, id=0)["card"]["exampleGivesToken"]

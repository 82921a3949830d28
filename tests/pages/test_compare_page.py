import csv
import io
import json
from dataclasses import replace

import pytest

import viz
from tests.analysis.chat.conversations import TOOL, user
from tests.hub import hub_file
from tests.pages.client import Client
from viz.analysis.corpus import sample_corpus
from viz.loading.bundled import BUNDLED

PAIR = ["quark-0.5m", "latin1-characters"]
QUARK = json.loads(viz.load("quark-0.5m").to_json())
VERSIONS = {"before": "v1", "after": "v2"}
FLAGS = dict.fromkeys(["special", "normalized", "single_word", "lstrip", "rstrip"], False)


@pytest.fixture
def client():
    return Client()


def content(client, **state):
    return client.view("compare", **state)


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def two_versions(client, added):
    edited = QUARK | {"added_tokens": added}
    return [
        client.adopt(name, {f"{name}.json": json.dumps(document)})
        for name, document in [("v1", QUARK), ("v2", edited)]
    ]


def test_it_opens_on_one_tokenizer_of_each_kind_with_nothing_lost(client):
    totals = content(client)["result"]["totals"]
    assert [total["name"] for total in totals] == ["quark-0.5m", "small-wordpiece", "small-unigram"]
    assert [total["lost"] for total in totals] == [0, 0, 0]


def test_with_no_tokenizer_left_the_address_is_clear(client):
    assert content(client, tokenizers=[""], text="old", at=1)["kind"] == "none"
    assert client.fields["link"] == [("tokenizers", "")]


def test_a_seventh_tokenizer_is_named(client):
    names = list(BUNDLED)[:7]
    view = client.view("compare", tokenizers=names)
    assert view["notes"][0].endswith(f"Left out: {names[6]}.")
    assert len(view["result"]["totals"]) == 6


@pytest.mark.parametrize(
    ("view", "linked"),
    [
        ("text", {"text", "at", "show"}),
        ("corpus", {"view", "baseline", "focus", "group"}),
        ("chat", {"view", "chat"}),
        ("diff", {"view", "before", "after", "cause", "show"}),
        ("files", {"view", "focus", "before", "after", "differences", "token_page", "change_page"}),
    ],
)
def test_a_link_holds_just_what_its_view_shows(client, view, linked):
    state = {"text": "private", "at": 2, "show": "id", "baseline": "Hindi", "group": "Code"}
    state |= {"focus": PAIR[0], "before": PAIR[1], "after": PAIR[0], "cause": 2, "chat": "Hi"}
    state |= {"differences": 1, "token_page": 2, "change_page": 3}
    client.view("compare", tokenizers=PAIR, view=view, **state)
    link = dict(client.fields["link"])
    assert link.keys() == {"tokenizers", *linked}
    assert all(link[name] == str(state[name]) for name in linked - {"view"})


def test_the_page_gives_the_same_table_as_the_library(client):
    table = viz.compare({n: viz.load(n) for n in PAIR}, sample_corpus().groups, baseline="Hindi")
    rows = csv_rows(client.act("compare", "save_measures", tokenizers=PAIR, baseline="Hindi"))
    assert list(rows[0]) == list(table.columns)
    assert [float(row["premium"]) for row in rows] == pytest.approx(list(table.premium))


def test_one_refusal_leaves_the_other_runs_on_show(client):
    model = {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "?"}
    broken = client.adopt("broken", {"t.json": json.dumps({"model": model})})
    upload = {"upload": client.keep("a\n\n\nb\n"), "upload_name": "c.txt"}
    found = content(client, tokenizers=[broken, *PAIR], view="corpus", **upload)
    assert found["refusals"][0].startswith("'broken' on line 4 of 'c'")
    assert (found["results"]["tokenizers"], found["unfinished"]) == (PAIR, [])
    assert client.fields["wait"] is None


def test_a_cancelled_run_shows_those_that_finished(client):
    state = {"view": "corpus", "upload": client.keep("cancel me"), "upload_name": "c.txt"}
    content(client, tokenizers=PAIR[1:], **state)
    request = replace(client.request("compare", state | {"tokenizers": PAIR}), cancel=True)
    parts = client.ask_once(request).parts
    found = {name: parts[f"view.{name}"] for name in ("results", "unfinished")}
    assert (found["results"]["tokenizers"], found["unfinished"]) == (PAIR[1:], PAIR[:1])
    assert client.fields["wait"]["cancelled"]


def test_a_corpus_that_left_the_browser_is_not_replaced_by_the_sample(client):
    found = content(client, view="corpus", upload="gone", upload_name="c.txt")
    assert "no longer in this browser" in found["error"]
    assert found["results"] is None


def test_two_uploaded_versions_are_the_pair_and_the_heat_map_is_relative(client):
    added = [*QUARK["added_tokens"], {"id": 500, "content": "he", **FLAGS}]
    names = ["quark-0.5m", "tiny-bpe", *two_versions(client, added)]
    assert content(client, tokenizers=names, view="files")["pair"] == VERSIONS
    assert content(client, tokenizers=names, view="corpus")["results"]["reference"] == "v1"
    assert content(client, view="corpus")["results"]["reference"] is None

    corpus = {"upload": client.keep("The other thing, then"), "upload_name": "c.txt"}
    found = content(client, tokenizers=names, view="diff", **corpus)
    assert (found["pair"], found["related"]) == (VERSIONS, True)
    assert found["diff"]["groups"][0]["worse"] and found["diff"]["offerExtending"]
    assert [each["parts"][0]["text"] for each in found["diff"]["causes"][0]["culprits"]] == ["he"]
    assert found["example"]["cuts"]["firstWord"]["first"] == "added_tokens"
    (cause,) = csv_rows(client.act("compare", "save_causes", tokenizers=names, **corpus))
    assert (cause["kind"], json.loads(cause["tokens_json"])) == ("added_token", ["he"])


def test_ids_edited_in_added_tokens_are_shown_as_ignored(client):
    added = [token | {"id": token["id"] + 900} for token in QUARK["added_tokens"]]
    summary = content(client, tokenizers=two_versions(client, added), view="files")["summary"]
    assert [each["name"] for each in summary["settings"] if each["differs"]] == ["ids as written"]
    (note,) = summary["notes"]
    assert note.startswith("In v2") and "ignores" in note


def test_a_script_gets_the_exact_token_from_a_csv(client):
    vocab = {"'s": 0, "=1": 1, "a": 2}
    own = client.adopt(
        "own", {"t.json": json.dumps({"model": {"type": "BPE", "vocab": vocab, "merges": []}})}
    )
    names = ["latin1-characters", own]
    rows = csv_rows(client.act("compare", "save_own_tokens", tokenizers=names))[-2:]
    assert [row["token"] for row in rows] == ["''s", "'=1"]
    assert [json.loads(row["token_json"]) for row in rows] == ["'s", "=1"]
    last = csv_rows(client.act("compare", "save_changed_ids", tokenizers=names))[-1]
    assert json.loads(last["token_json"]) == "=1"
    assert [last["tokenizer_before"], last["tokenizer_after"]] == names


def test_a_conversation_across_tokenizers(client):
    template = "{% for m in messages %}Q{{ m.content }}{% endfor %}"
    refusing = "{{ raise_exception('No users here') }}"
    names = [
        client.adopt(name, {"tokenizer.json": json.dumps(QUARK), "chat_template.jinja": source})
        for name, source in [("own", template), ("refuses", refusing)]
    ]
    own, refuses, stand_in = content(
        client, tokenizers=[*names, PAIR[0]], view="chat", chat=" the"
    )["rows"]
    counted = [own["counts"][name] for name in ("total", "own", "template", "standIn")]
    assert counted == [2, 1, 1, False]
    assert "No users here" in refuses["error"]
    assert stand_in["counts"]["standIn"] and stand_in["counts"]["template"] > 1
    assert "not valid JSON" in content(client, view="chat", chat="[{")["error"]


def test_a_template_from_chat_is_used_for_its_tokenizer_and_dropped_tools_are_marked(client):
    request = json.dumps({"messages": [user("Hi")], "tools": [TOOL]})
    state = {"view": "chat", "chat": request, "template": "{{ messages[0].content }}"}
    found = content(client, tokenizers=PAIR, tokenizer=PAIR[1], **state)
    assert found["templateFor"] == PAIR[1]
    assert [row["counts"]["dropsTools"] for row in found["rows"]] == [False, True]
    assert found["rows"][1]["counts"]["total"] == 2


def test_a_real_model_is_not_compared_with_the_small_ones(client):
    hub_file("google-t5/t5-small")
    found = content(client, tokenizer="google-t5/t5-small")
    names = [each["name"] for each in found["compared"]]
    assert names[0] == "google-t5/t5-small"
    assert len(names) > 1 and not set(names) & set(BUNDLED)


def test_extending_takes_the_group_that_was_helped_and_keeps_the_other(client):
    added = QUARK["added_tokens"] + [{"content": c, **FLAGS} for c in ("hi", "вещь")]
    upload = client.keep("en,ru\nthe thing,эта вещь\nthis,та вещь\n")
    state = {"tokenizers": two_versions(client, added), "upload": upload, "upload_name": "c.csv"}
    taken = client.act("compare", "to_extend", **state)
    assert (taken["groups"], taken["corpus"]) == (["ru"], "эта вещь\nта вещь")
    assert (taken["sentence"], taken["keep"]) == ("эта вещь", "the thing\nthis\n")

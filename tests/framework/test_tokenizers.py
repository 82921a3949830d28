"""What a visitor can name and add, and the guards that make the app safe to host."""

import gc
import shutil
import time
import weakref

import pytest

from tests.loading.helpers import refusal
from tests.loading.mock_hub import TOKEN, hub_fixture  # noqa: F401
from tests.pages.client import Client
from viz.framework import Context
from viz.framework.host import Host
from viz.framework.request import Recipe
from viz.framework.shared import SharedTokenizers
from viz.framework.tokenizers import own_key
from viz.loading import files, load
from viz.loading.bundled import DEFAULT, bundled_path

pytestmark = pytest.mark.usefixtures("hub")
LETTERS = {"tokenizer.json": b'["a", "b"]'}


@pytest.fixture
def client():
    return Client(Host())


def opened(client, name):
    client.act("picker", "open", tokenizer=name)
    assert client.problems == []
    return Context(client.host, client.request("picker", {})).tokenizer(name)


def problem(client, name):
    assert client.act("picker", "open", tokenizer=name) is None
    return client.problems[0]


@pytest.mark.parametrize("private", [False, True])
def test_no_name_opens_a_path(tmp_path, monkeypatch, private):
    (tmp_path / "models" / "secret").mkdir(parents=True)
    path = shutil.copy(bundled_path("tiny-bpe"), tmp_path / "models/secret/tokenizer.json")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    client = Client(Host(SharedTokenizers(private=private)))
    for name in (str(path), "models/secret", "./models/secret", "~/models/secret"):
        assert load(name).pipeline
        message = problem(client, name)
        # Nor does the message tell whether the path exists.
        absent = problem(client, name.replace("secret", "absent"))
        assert absent == message.replace("secret", "absent")
        client.own["copy"] = Recipe(base=name)
        assert problem(client, "copy") == message


def test_an_address_is_never_fetched(client, hub):
    hub.repos["me/model"] = LETTERS
    assert "not a tokenizer on this server" in problem(client, f"{hub.url}/me/model")
    assert hub.requests == []


def test_command_line_files_are_for_everyone_and_stay_apart(tmp_path):
    paths = [tmp_path / folder / "tokenizer.json" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(f'["{path.parent.name}"]')
    client = Client(Host(SharedTokenizers([*paths, paths[0]])))
    listed = [entry["name"] for entry in client.act("picker", "catalogue")["entries"]]
    assert listed[:2] == ["a/tokenizer.json", "b/tokenizer.json"]
    assert DEFAULT in listed
    assert opened(client, "b/tokenizer.json").pipeline.model.vocab == {"b": 0}
    client.view("explore")
    assert ("tokenizer", "a/tokenizer.json") in client.fields["link"]


def test_a_bad_command_line_file_is_refused_at_the_start(tmp_path):
    (tmp_path / "empty.json").touch()
    assert "empty.json: the file is empty" in refusal(SharedTokenizers, [tmp_path / "empty.json"])


def test_a_hub_tokenizer_is_fetched_once_for_everyone(client, hub):
    hub.repos["me/model"] = LETTERS
    first = opened(client, "https://huggingface.co/me/model")
    assert first.name == "me/model"
    assert opened(Client(client.host), "me/model") is first


def test_downloads_obey_the_file_limit(client, hub):
    hub.repos["me/model"], hub.announced_size = LETTERS, files.MAX_FILE_BYTES + 1
    assert "64 MB" in problem(client, "me/model")


@pytest.mark.parametrize("private", [False, True])
def test_only_a_private_host_sends_its_token(hub, private):
    hub.repos["me/model"] = LETTERS
    opened(Client(Host(SharedTokenizers(private=private))), "me/model")
    assert {header for _, _, header in hub.requests} == {f"Bearer {TOKEN}" if private else None}


def test_equal_uploads_share_memory_but_only_with_one_who_has_sent_them(client):
    mine = opened(client, client.adopt("mine", LETTERS))
    # Another visitor who names the same key, with or without the file, is asked for it alike.
    guesser, owner = Client(client.host), Client(client.host)
    guesser.own["guess"] = client.own["mine"]
    assert "no longer in this browser" in problem(guesser, "guess")
    assert opened(owner, owner.adopt("theirs", LETTERS)).pipeline is mine.pipeline
    assert guesser.sent == owner.sent == client.sent


def test_a_key_cannot_put_other_bytes_in_a_visitors_place(client):
    opened(client, client.adopt("mine", LETTERS))
    other = Client(client.host)
    other.own, other.files = dict(client.own), dict.fromkeys(client.files, b'["z"]')
    assert opened(other, "mine").pipeline.model.vocab == {"z": 0}
    assert opened(client, "mine").pipeline.model.vocab == {"a": 0, "b": 1}


def test_what_a_visitor_brought_is_freed_and_asked_for_again(client):
    pipeline = weakref.ref(opened(client, client.adopt("mine", LETTERS)).pipeline)
    client.view("explore", tokenizer="mine")
    assert client.fields["blocked"] == "A link cannot hold a tokenizer that you added yourself."
    client.host.cache.drop_idle(time.monotonic() + 601)
    gc.collect()
    assert (pipeline(), client.host.cache.size) == (None, 0)
    assert opened(client, "mine").pipeline.encode("ab") == [0, 1]
    assert len(client.sent) == 2


def test_an_answer_belongs_to_its_tokenizer(client):
    shared = opened(client, "latin1-characters")
    client.own["copy"] = Recipe(base="latin1-characters", assume=(("unknown", "?"),))
    assert opened(client, "copy").pipeline.encode("€") == shared.pipeline.encode("?")
    assert opened(client, "latin1-characters").pipeline.encode("€") == []


def test_equal_files_are_one_tokenizer_whatever_their_names(client):
    large = b'["a", "b"]' + b" " * 2**19  # so that it waits on disk
    mine = opened(client, client.adopt("mine", {"mine.json": large}))
    other = Client(client.host)
    assert opened(other, other.adopt("x", {"x/theirs.json": large})).pipeline is mine.pipeline
    client.host.cache.discard(
        own_key(
            ["a"],
            [Context(other.host, other.request("picker", {})).upload(other.sent[0])],
            Recipe(),
        )
    )
    assert opened(client, "mine").pipeline is not mine.pipeline
    assert len(client.sent) == 1  # it was read again from the disk


def test_an_own_tokenizer_is_known_by_its_key_and_not_its_name(client):
    client.adopt("own:1", LETTERS)
    client.own["own:1"] = client.own["own:1"]._replace(name="tiny-bpe")
    opened(client, "own:1")
    found = Context(client.host, client.request("picker", {})).tokenizers(["own:1", "tiny-bpe"])
    assert [each.name for each in found.values()] == ["tiny-bpe", "tiny-bpe"]
    assert [key for key, each in found.items() if each.pipeline.model.size == 2] == ["own:1"]
    assert "no longer in this browser" in problem(client, "own:2")

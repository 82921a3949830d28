"""What a visitor can name, and the guards that make the app safe to host."""

import shutil
from unittest.mock import Mock

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from tests.loading.helpers import ids, refusal
from tests.loading.mock_hub import TOKEN, hub_fixture  # noqa: F401
from viz.loading import files, load, loads
from viz.loading.bundled import DEFAULT, bundled_path
from viz.ui import server, shelf

pytestmark = pytest.mark.usefixtures("hub")
LETTERS = {"tokenizer.json": b'["a", "b"]'}


@pytest.fixture(autouse=True)
def fresh_server(monkeypatch):
    monkeypatch.setattr(shelf, "_server", shelf._Server(public=False))


@pytest.fixture
def session(monkeypatch):
    """One visitor's session state. Clearing it makes a new visitor."""
    state = {}
    monkeypatch.setattr(st, "session_state", state)
    return state


@pytest.mark.parametrize("public", [False, True])
def test_no_name_opens_a_path(session, tmp_path, monkeypatch, public):
    (tmp_path / "models" / "secret").mkdir(parents=True)
    path = shutil.copy(bundled_path("tiny-bpe"), tmp_path / "models/secret/tokenizer.json")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    shelf.configure([], public)
    for name in (str(path), "models/secret", "./models/secret", "~/models/secret"):
        assert load(name).pipeline
        message = refusal(shelf.get, name)
        # Nor does the message tell whether the path exists.
        other = refusal(shelf.get, name.replace("secret", "absent"))
        assert other == message.replace("secret", "absent")


def test_only_the_hub_is_ever_asked(session, hub):
    hub.repos["me/model"] = LETTERS
    assert "not a tokenizer on this server" in refusal(shelf.get, f"{hub.url}/me/model")
    assert hub.requests == []


def test_command_line_files_are_for_everyone_and_stay_apart(session, tmp_path):
    paths = [tmp_path / folder / "tokenizer.json" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(f'["{path.parent.name}"]')
    shelf.configure([*paths, paths[0]], public=True)
    assert shelf.names()[:3] == ["a/tokenizer.json", "b/tokenizer.json", DEFAULT]
    assert shelf.get("b/tokenizer.json").pipeline.model.vocab == {"b": 0}
    assert shelf.is_shareable("b/tokenizer.json")


def test_a_bad_command_line_file_is_refused_at_the_start(tmp_path):
    (tmp_path / "empty.json").touch()
    assert "empty.json: the file is empty" in refusal(
        shelf.configure, [tmp_path / "empty.json"], False
    )


def test_own_tokenizers_stay_apart_and_private(session):
    added = [shelf.add(loads(text, "tokenizer.json")) for text in ('["a"]', '["b"]', '[ "a" ]')]
    assert added == ["tokenizer.json", "tokenizer.json (2)", "tokenizer.json"]
    assert shelf.get(added[1]).pipeline.model.vocab == {"b": 0}
    assert not shelf.is_shareable(added[1])
    assert shelf.add(loads('["a"]', DEFAULT)) == f"{DEFAULT} (2)"
    session.clear()
    assert not set(added) & set(shelf.names())
    assert "not a tokenizer on this server" in refusal(shelf.get, added[0])


def test_a_visitors_tokenizers_are_bounded(session, hub):
    added = [shelf.add(loads('["a"]', f"mine-{n}")) for n in range(shelf.MOST_OWN + 1)]
    assert [name for name in shelf.names() if name in added] == added[1:]
    assert "dropped to make room" in refusal(shelf.get, added[0])
    assert hub.requests == []


def test_hub_tokenizers_share_one_bounded_cache(session, hub):
    hub.repos = {f"me/model-{n}": LETTERS for n in range(shelf.MOST_SHARED + 1)}
    first = shelf.get("https://huggingface.co/me/model-0")
    assert first.name in shelf.names()
    session.clear()
    assert first.name not in shelf.names()
    assert shelf.get("me/model-0") is first
    for name in hub.repos:
        shelf.get(name)
    assert shelf.get("me/model-0") is not first


def test_downloads_obey_the_file_limit(session, hub):
    hub.repos["me/model"], hub.announced_size = LETTERS, files.MAX_FILE_BYTES + 1
    assert "64 MB" in refusal(shelf.get, "me/model")


@pytest.mark.parametrize(
    ("public", "address", "sent"),
    [
        (False, None, True),
        (True, "127.0.0.1", False),
        *((None, address, True) for address in ("127.0.0.1", "::1", "localhost")),
        *((None, address, False) for address in (None, "", "0.0.0.0", "class.example")),
    ],
)
def test_the_hosts_token_is_used_only_on_loopback(session, hub, monkeypatch, public, address, sent):
    monkeypatch.setattr(st, "get_option", {"server.address": address}.get)
    monkeypatch.setattr(shelf, "_server", shelf._Server())
    if public is not None:
        shelf.configure([], public)
    hub.repos["me/model"] = LETTERS
    shelf.get("me/model")
    assert {header for _, _, header in hub.requests} == {f"Bearer {TOKEN}" if sent else None}


@pytest.mark.parametrize(("host", "public"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_the_command_tells_the_shelf_whether_it_is_off_loopback(monkeypatch, host, public):
    monkeypatch.setattr(server, "_claim", lambda host, port: (host, port))  # nothing listens
    monkeypatch.setattr(st, "App", Mock())
    server.serve([], host, 8501, open_browser=False)
    assert shelf._server.public is public


def test_changing_an_assumption_leaves_a_shared_tokenizer_alone(session):
    shared = shelf.get("latin1-characters")
    name = shelf.reassume(shared, "unknown", "?")
    assert ids(shelf.get(name), "€") == ids(shared, "?")
    assert ids(shelf.get("latin1-characters"), "€") == []
    assert shelf.reassume(shelf.get(name), "split", "words") == name
    assert [each.answer for each in shelf.get(name).assumptions] == ["words", "?"]


def test_a_tokenizer_that_fails_gives_way_to_the_previous_one():
    def page():
        import streamlit as st

        from viz.ui.picker import pick_one
        from viz.ui.state import visit

        visit().tokenizer = st.session_state.pop("wanted", visit().tokenizer)
        st.text(pick_one().name)

    app = AppTest.from_function(page, default_timeout=60).run()
    app.selectbox(key="picker").select("tiny-bpe").run()
    app.session_state["wanted"] = "me/missing"
    app.run()
    assert app.text[0].value == app.selectbox(key="picker").value == "tiny-bpe"
    assert any("me/missing: not found" in element.proto.body for element in app.get("html"))

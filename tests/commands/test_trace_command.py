"""`trace` on a terminal, `trace --ids`, and `count`."""

import io
import json
import sys

import pytest

import viz
from tests.documents import PIPELINES
from viz.cli import main

QUARK = viz.load("quark-0.5m")


@pytest.fixture
def on_terminal(capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        assert main(["trace", *arguments]) == 0
        return capsys.readouterr().out

    return run


def test_a_terminal_gets_the_count_and_readable_tokens(on_terminal):
    printed = on_terminal("quark-0.5m", "The thing ô\n\x1b")
    assert printed.splitlines()[:3] == [
        "8 tokens, 13 characters",
        "│The│ th│ing│ │ô⟨2⟩│\\n│",
        "│\\x1b│",
    ]
    assert "    ' t' + 'h' -> ' th'" in printed
    assert "' ' '\\xc3' '\\xb4'" in printed
    assert not set(printed) & set("ĠÃ´\x1b")


def test_unigrams_unknown_token_is_not_spelled_as_the_text(on_terminal, tmp_path):
    (tmp_path / "tokenizer.json").write_text(json.dumps(PIPELINES["unigram"].document))
    printed = on_terminal(str(tmp_path / "tokenizer.json"), "a👍")
    assert "│ a│<unk>│" in printed
    assert "'👍': unknown -> '<unk>'" in printed


def test_a_long_texts_steps_are_behind_a_flag(on_terminal):
    text = "The other thing. " * 100
    total = len(QUARK.encode(text))
    lines = on_terminal("quark-0.5m", text).splitlines()
    assert lines[0] == f"{total} tokens, 1,700 characters"
    assert lines[2:] == [
        f"… and {total - 200} more tokens",
        "--steps prints every token, stage and step.",
    ]
    whole = on_terminal("quark-0.5m", text, "--steps")
    assert whole.splitlines()[1].count("│") == total + 1
    assert "Steps for ' other':" in whole


def test_a_text_that_names_a_file_gets_a_warning(capsys, tmp_path):
    path = tmp_path / "prompt.txt"
    main(["trace", "quark-0.5m", str(path)])
    assert not capsys.readouterr().err
    path.touch()
    main(["trace", "quark-0.5m", str(path)])
    assert "is the name of a file" in capsys.readouterr().err


def test_ids_set_the_exit_status(capsys):
    assert main(["trace", "quark-0.5m", "The thing", "--ids", "[461, 301, 287]"]) == 0
    assert main(["trace", "quark-0.5m", "The thing", "--ids", "461 301"]) == 1
    assert "At index 2, truncated" in capsys.readouterr().out


def test_count_takes_each_file_whole(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    text = "The other\r\n\r\nthing\r\n"
    (tmp_path / "a").write_bytes(text.encode("utf-8-sig"))
    (tmp_path / "empty").touch()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    size = len(QUARK.encode(text))
    assert main(["count", "quark-0.5m"]) == main(["count", "quark-0.5m", "a", "empty", "a"]) == 0
    assert capsys.readouterr().out == f"{size}\n{size} a\n 0 empty\n{size} a\n{2 * size} total\n"

    (tmp_path / "b").write_bytes(text.encode("utf-16"))
    assert main(["count", "quark-0.5m", "b"]) == 2
    assert "b is not UTF-8" in capsys.readouterr().err


def test_count_is_not_cut_by_truncation_and_tells_of_losses(capsys, tmp_path):
    truncation = {"max_length": 3, "stride": 0, "strategy": "LongestFirst", "direction": "Right"}
    document = PIPELINES["small-wordpiece"].document | {"truncation": truncation}
    (tmp_path / "tokenizer.json").write_text(json.dumps(document))
    (tmp_path / "text").write_text("a b c 👍", "utf-8")
    main(["count", str(tmp_path / "tokenizer.json"), str(tmp_path / "text")])
    printed, notes = capsys.readouterr()
    assert printed.startswith("6 ")
    assert "does not know 1 character" in notes
    assert "would truncate it to 3 tokens" in notes

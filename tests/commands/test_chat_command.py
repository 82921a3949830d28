import io
import json

import pytest

import viz
from tests.analysis.chat.conversations import user
from viz.cli import main


@pytest.fixture
def chat(monkeypatch, capsys):
    def run(*arguments, messages=None):
        data = json.dumps(messages or [user("The other thing")]).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(["chat", "quark-0.5m", *map(str, arguments)]), *capsys.readouterr()

    return run


def test_it_prints_the_tokens_by_author_and_says_that_the_template_is_ours(chat):
    status, printed, notes = chat()
    assert status == 0
    assert "\n1 user    'The' 'Ġo' 'ther' 'Ġth' 'ing'\n" in printed
    assert "Account  5 yours + " in printed
    assert "no chat template" in notes


def test_files_saved_on_windows_give_what_the_library_gives(chat, tmp_path):
    template = "a\n{{ messages[0].content }}"
    (tmp_path / "t.jinja").write_text(template, "utf-8-sig", newline="\r\n")
    (tmp_path / "r.json").write_text(json.dumps({"messages": [user("é")]}), "utf-8-sig")
    status, printed, notes = chat(tmp_path / "r.json", "--template", tmp_path / "t.jinja", "--json")
    document = json.loads(printed)
    assert (status, notes, document["text"], document["version"]) == (0, "", "a\né", 1)
    assert document["ids"] == viz.load("quark-0.5m").chat([user("é")], template=template).ids
    assert [part["message"] for part in document["parts"]] == [None, 0]


def test_refusals_are_one_line(chat, tmp_path):
    (tmp_path / "t.jinja").write_text("\n{{ raise_exception('No\nway') }}")
    for arguments, words in [
        (["--template", tmp_path / "t.jinja"], "line 2: No way"),
        ([tmp_path / "gone.json"], "cannot read"),
    ]:
        status, printed, error = chat(*arguments)
        assert (status, printed, error.count("\n"), words in error) == (2, "", 1, True)


def test_text_stays_text(chat):
    hostile = "\x1b[2J</script><img src=x>"
    messages = [{"role": hostile, "content": hostile}]
    assert "\x1b" not in chat(messages=messages)[1]
    assert "<img" not in chat("--html", messages=messages)[1]
    shown = viz.load("quark-0.5m").chat(messages, template="chatml")._repr_html_()
    assert "<img" not in shown


def test_a_training_file_gets_a_summary_and_an_error_sets_the_exit_status(chat, tmp_path):
    row = json.dumps({"prompt": "The other thing", "completion": "Yes"})
    (tmp_path / "rows.jsonl").write_text(f"{row}\n{row}\n")
    status, printed, _ = chat(tmp_path / "rows.jsonl")
    assert (status, printed.startswith("2 rows: ")) == (0, True)
    status, printed, _ = chat(tmp_path / "rows.jsonl", "--max-length", 4)
    assert (status, "That leaves 2 with no trained token" in printed) == (1, True)


def test_ids_are_compared_with_the_conversations(chat):
    ids = json.loads(chat("--json")[1])["ids"]
    assert chat("--ids", ids)[0] == 0
    assert chat("--ids", ids[:-1])[0] == 1

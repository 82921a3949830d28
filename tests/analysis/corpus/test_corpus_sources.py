import io
import sys
import tracemalloc

import pandas as pd
import pytest

from viz import progress
from viz.analysis.corpus import open_corpus, texts_of
from viz.core.errors import TokenizerError

GROUPS = {"en": ["Good day", "Bye"], "fr": ["Bonjour"]}


def test_frames_and_parquet_wide_or_long(tmp_path):
    wide = pd.DataFrame({"n": [1, 2], "en": GROUPS["en"], "fr": ["Bonjour", None]})
    long = pd.DataFrame({"text": ["Good day", "Bonjour", "Bye"], "lang": ["en", "fr", "en"]})
    for frame in (wide, long):
        frame.to_parquet(tmp_path / "c.parquet")
        assert open_corpus(frame).groups == GROUPS
        assert open_corpus(tmp_path / "c.parquet").groups == GROUPS


def test_a_folder_has_a_group_for_each_file_or_subfolder(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "1.txt").write_text("Good day\n")
    (tmp_path / "en" / "2.txt").write_text("Bye")
    (tmp_path / "fr.txt").write_text("Bonjour\r\n", encoding="utf-16")
    (tmp_path / "empty.txt").touch()
    (tmp_path / ".hidden").write_text("no")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    corpus = open_corpus(tmp_path)
    assert corpus.groups == GROUPS
    assert [note.split()[0] for note in corpus.notes] == ["'empty.txt'", "'logo.png'"]


def test_lines_from_python(tmp_path):
    (tmp_path / "fr.txt").write_text("Bonjour\n")
    assert open_corpus(line for line in ["a\n", "", "b"]).groups == {"text": ["a\n", "b"]}
    assert open_corpus(io.StringIO("a\nb\n")).groups == {"text": ["a", "b"]}
    assert open_corpus({"en": iter(GROUPS["en"]), "fr": tmp_path / "fr.txt"}).groups == GROUPS
    assert list(texts_of("one\ntext")) == ["one\ntext"]


def test_refusals(tmp_path):
    for source, cause in [
        ("corpus.txt", "pathlib.Path"),
        (tmp_path / "absent.txt", "absent.txt'?: No such file"),
        (tmp_path, "no text in it"),
        (["a", 5], "line 2 of 'text' must be a string"),
    ]:
        with pytest.raises(TokenizerError, match=cause):
            list(open_corpus(source))


@pytest.mark.parametrize("name", ["c.txt", "c.csv", "c.tsv", "c.jsonl"])
def test_a_file_is_not_held_in_memory(tmp_path, name):
    (tmp_path / name).write_text(f'"{"word " * 200}end."\n' * 5_000)
    tracemalloc.start()
    lines = sum(1 for _ in open_corpus(tmp_path / name))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert lines == 5_000
    assert peak < (tmp_path / name).stat().st_size / 5


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Stream())
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert list(texts_of(["a", "b"])) == ["a", "b"]
    assert ("Reading:" in sys.stderr.getvalue()) == terminal

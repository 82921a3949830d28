import pytest

from viz.analysis.training.corpus import MAX_BYTES
from viz.analysis.training.presets import PRESETS, Setup
from viz.core.errors import TokenizerError
from viz.ui.links import Link
from viz.ui.pages.train_state import Bench


@pytest.mark.parametrize(
    "setup",
    [
        PRESETS["sennrich"].setup,
        Setup(PRESETS["sennrich"].setup.corpus, 0, "counts", "none", "bytes", suffix=""),
        Setup("a&b=c\r\n+", 3, "text", "gpt2", "bytes", suffix="_"),
        Setup("", form="counts"),
    ],
)
def test_a_link_restores_the_bench(setup):
    restored = Bench()
    restored.follow(Link(Bench(setup, sentence="").link()["params"]))
    assert (restored.setup, restored.sentence) == (setup, "")


def test_a_link_to_a_missing_preset_says_so():
    with pytest.raises(TokenizerError, match="a preset, 'gone', that does not exist"):
        Bench().follow(Link([("preset", "gone")]))


def test_a_link_cannot_hold_a_long_corpus():
    assert "too long" in Bench(Setup("word " * 2_000)).link()["blocked"]


@pytest.mark.parametrize("data", [b"a\nb\n", b"\xef\xbb\xbfa\r\nb\r\n", b"a\rb\r"])
def test_a_text_file_reads_the_same_however_it_was_saved(data):
    bench = Bench()
    bench.use_file("notes.txt", data)
    assert (bench.setup.corpus, bench.setup.form) == ("a\nb\n", "text")


def test_a_spreadsheet_holds_word_counts():
    bench = Bench()
    bench.use_file("Words.CSV", b"word,count\r\nab,3\r\n")
    assert [step.count for step in bench.setup.train().steps] == [3]


@pytest.mark.parametrize(
    ("data", "message"),
    [("é".encode("utf-16"), "not UTF-8"), (b"a" * (MAX_BYTES + 1), "5 MB")],
    ids=["utf-16", "too large"],
)
def test_a_refused_file_leaves_the_bench_as_it_was(data, message):
    bench = Bench()
    with pytest.raises(TokenizerError, match=message):
        bench.use_file("notes.txt", data)
    assert bench.preset == "hug"

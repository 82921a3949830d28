from functools import cache

import pytest

from tests.analysis.checkup import files
from tests.hub import hub_file
from viz.analysis.byte_table import byte_table
from viz.analysis.vocabulary import search as searching
from viz.analysis.vocabulary.index import Vocabulary
from viz.analysis.vocabulary.lineage import built_from, text_showing
from viz.analysis.vocabulary.search import Query, search
from viz.core.errors import TokenizerError
from viz.loading import load

GPT2, BERT = "openai-community/gpt2", "google-bert/bert-base-uncased"


@cache
def vocabulary(name="quark-0.5m"):
    return Vocabulary(load(hub_file(name) if "/" in name else name).pipeline)


def of(document):
    return Vocabulary(files.load_document(document).pipeline)


def tokens(within, *query, **filters):
    return [entry.token for entry in search(within, Query(*query, **filters)).entries]


def entry(within, token):
    return next(each for each in within.entries if each.token == token)


def test_gpt2_has_216_multi_byte_tokens_that_are_not_utf8():
    """The figure in Land and Bartolo, "Fishing for Magikarp"."""
    partial = search(vocabulary(GPT2), Query(kind="partial")).entries
    assert sum("byte" not in each.kinds for each in partial) == 216
    assert vocabulary(GPT2).kind_counts["byte"] == 256


def test_text_finds_the_exact_token_first_then_its_variants_then_the_rest():
    assert tokens(vocabulary(GPT2), "token") == [
        *("token", "Ġtoken", "ĠToken", "Token"),
        *("Ġtokens", "Tokens", "ĠTokens"),
    ]
    assert tokens(vocabulary(GPT2), " token")[0] == "Ġtoken"


def test_a_search_reads_the_text_and_falls_back_on_the_spelling():
    assert not search(vocabulary(), Query(" the")).by_spelling
    assert search(vocabulary(), Query("Ġthe")).by_spelling
    assert tokens(vocabulary(), "Ġthe")[0] == tokens(vocabulary(), " the")[0] == "Ġthe"
    assert tokens(vocabulary(), "^Ġthe$", "regex") == tokens(vocabulary(), "^ the$", "regex")
    assert tokens(vocabulary(BERT), "##ing")[0] == "##ing"
    assert tokens(vocabulary(GPT2), "é")[0] == "Ã©"
    assert search(vocabulary(), Query("nothing like it")) == ([], False)


def test_text_is_not_read_as_a_regex():
    assert tokens(vocabulary(), "(") == ["(", "Ġ("]


def test_a_regex_matches_what_python_matches():
    texts = [e.text for e in search(vocabulary(GPT2), Query(r"^ 19\d\d$", "regex")).entries]
    assert sorted(texts) == [
        f" {y}" for y in range(1900, 2000) if f"Ġ{y}" in vocabulary(GPT2).model.vocab
    ]
    assert len(texts) > 50


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("7", [7]),
        ("[9, 7,8]", [9, 7, 8]),
        (" 3 - 5; 4–6 ", [3, 4, 5, 6]),
        ("499-9999999999", [499]),
        ("500", []),
    ],
)
def test_ids_as_people_type_them(typed, ids):
    assert [each.id for each in search(vocabulary(), Query(typed, "id")).entries] == ids


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (Query("seven", "id"), "'seven' is not an id"),
        (Query("-1", "id"), "'-1' is not an id"),
        (Query("(a", "regex"), "The regex is not valid"),
        (Query("((a{999}){999}){999}", "regex"), "past the limit"),
        (Query("a" * 8001), "up to 8,000 characters"),
    ],
)
def test_a_bad_search_is_refused_with_its_cause(query, message):
    with pytest.raises(TokenizerError, match=message):
        search(vocabulary(), query)


def test_a_regex_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(searching, "REGEX_SECONDS", 0.1)
    with pytest.raises(TokenizerError, match=r"ran past the limit of 0\.1 seconds"):
        search(of(files.gpt_like(extra=["a" * 80])), Query(r"(.|..)+\d\d", "regex"))


def test_kinds_follow_each_way_of_spelling():
    assert tokens(vocabulary(), kind="special") == ["<s>", "<pad>", "</s>", "<unk>"]
    assert entry(vocabulary(), "Ġthe").kinds == ("start",)
    assert entry(vocabulary(), "âĢ").kinds == ("partial",)
    assert entry(vocabulary(), "7").kinds == ("byte", "number")
    assert entry(vocabulary(BERT), "2020").kinds == ("start", "number")
    assert entry(vocabulary(BERT), "##ing").kinds == ()
    llama = of(files.llama_like())
    assert [entry(llama, token).kinds for token in ("<0xC3>", "▁a", "▁▁", "a")] == [
        ("byte", "partial"),
        ("start",),
        (),
        (),
    ]


def test_scripts_and_filters_combine_with_a_search():
    assert len(tokens(vocabulary("tifinagh-letters"), script="Tifinagh")) == 33
    assert tokens(vocabulary(BERT), "а", kind="start", script="Cyrillic") == ["а"]
    scripts = [entry(vocabulary(GPT2), t).script for t in ("Ġthe", "Ġ(", "âĢ", "ãģ®éŃĶ")]
    assert scripts == ["Latin", "No letters", "Partial bytes", "Mixed"]


def test_added_tokens_and_repeated_pieces_are_all_listed():
    document = files.t5_like([["a", -3.0]], added_tokens=[files.added("<x>", 29, special=False)])
    listed = [(each.id, each.token) for each in of(document).entries]
    assert (2, "a") in listed and listed[-2:] == [(28, "a"), (29, "<x>")]


def test_tokens_built_from_a_token():
    tiny = vocabulary("tiny-bpe")
    assert [each.token for each in built_from(tiny, entry(tiny, "l"))] == ["el", "lab"]
    longer = built_from(vocabulary(BERT), entry(vocabulary(BERT), "token"))
    assert "token" not in [each.token for each in longer]
    assert "playground" in [
        each.token for each in built_from(vocabulary(BERT), entry(vocabulary(BERT), "play"))
    ]


@pytest.mark.parametrize(
    ("name", "token"),
    [(GPT2, "Ġthe"), (GPT2, "âĢ"), (GPT2, "ðŁĺ"), (GPT2, "Ĳ"), (GPT2, "Ċ"), (BERT, "##ing")],
)
def test_the_text_for_explore_gives_the_token(name, token):
    text = text_showing(vocabulary(name), entry(vocabulary(name), token))
    assert token in vocabulary(name).pipeline.trace(text).tokens


def test_the_byte_table_marks_only_bytes_that_a_text_can_hold():
    cells = byte_table(vocabulary("tiny-bpe").model.vocab)
    assert cells[0x20] == (0x20, "Ġ", 222, True)
    assert [cell.byte for cell in cells if cell.missing] == [0x90, 0x91]
    assert sum(cell.missing for cell in byte_table({})) == 243

from functools import cache

import pytest

from tests.analysis.checkup import files
from tests.hub import hub_file
from viz.analysis.byte_table import byte_table
from viz.analysis.vocabulary import search as searching
from viz.analysis.vocabulary.index import Vocabulary
from viz.analysis.vocabulary.lineage import built_from, example_of
from viz.analysis.vocabulary.search import Query, search
from viz.core.errors import TokenizerError
from viz.loading import load

GPT2, BERT = "openai-community/gpt2", "google-bert/bert-base-uncased"


@cache
def pipeline(name):
    return load(hub_file(name) if "/" in name else name).pipeline


@cache
def vocabulary(name="quark-0.5m"):
    return Vocabulary(pipeline(name))


def of(document):
    return Vocabulary(files.load_document(document).pipeline)


def found(within, *query, **filters):
    return [within[row] for row in search(within, Query(*query, **filters)).rows]


def tokens(within, *query, **filters):
    return [entry.token for entry in found(within, *query, **filters)]


def entry(within, token):
    return within[within.tokens.index(token)]


def test_gpt2_has_216_multi_byte_tokens_that_are_not_utf8():
    """The figure in Land and Bartolo, "Fishing for Magikarp"."""
    partial = found(vocabulary(GPT2), kind="partial")
    assert sum("byte" not in each.kinds for each in partial) == 216
    assert vocabulary(GPT2).kind_counts["byte"] == 256


def test_text_finds_the_exact_token_first_then_its_variants_then_the_rest():
    assert tokens(vocabulary(GPT2), "token") == [
        *("token", "Ġtoken", "ĠToken", "Token"),
        *("Ġtokens", "Tokens", "ĠTokens"),
    ]
    assert tokens(vocabulary(GPT2), " token")[0] == "Ġtoken"


def test_a_search_reads_the_text_and_falls_back_on_the_spelling():
    assert not search(vocabulary(), Query(" the")).note
    assert search(vocabulary(), Query("Ġthe")).note
    assert tokens(vocabulary(), "Ġthe")[0] == tokens(vocabulary(), " the")[0] == "Ġthe"
    assert tokens(vocabulary(), "^Ġthe$", "regex") == tokens(vocabulary(), "^ the$", "regex")
    assert tokens(vocabulary(BERT), "##ing")[0] == "##ing"
    assert tokens(vocabulary(GPT2), "é")[0] == "Ã©"
    assert search(vocabulary(), Query("nothing like it")) == ([], "")


def test_text_is_not_read_as_a_regex():
    assert tokens(vocabulary(), "(") == ["(", "Ġ("]


def test_a_regex_matches_what_python_matches():
    texts = [e.text for e in found(vocabulary(GPT2), r"^ 19\d\d$", "regex")]
    assert sorted(texts) == [
        f" {y}" for y in range(1900, 2000) if f"Ġ{y}" in pipeline(GPT2).model.vocab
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
    assert [each.id for each in found(vocabulary(), typed, "id")] == ids


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("50,256", [50256]),
        ("50,256, 13", [50256, 13]),
        ("1,000-1,002", [1000, 1001, 1002]),
        ("50, 256", [50, 256]),
        ("[50,256]", [50, 256]),
        ("464,3290", [464, 3290]),
        ("100,200,300", [100, 200, 300]),
    ],
)
def test_a_comma_may_part_thousands_and_a_note_says_when_it_does(typed, ids):
    assert [each.id for each in found(vocabulary(GPT2), typed, "id")] == ids
    note = search(vocabulary(GPT2), Query(typed, "id")).note
    assert ("is read as one id" in note) == (ids[0] >= 1000)


def test_a_search_ignores_case_and_nothing_else():
    assert found(vocabulary(GPT2), "ß")[0].text == "ß"
    assert not any("ss" in each.text for each in found(vocabulary(GPT2), "ß"))
    words = of({"model": files.bpe(["ß", "ẞ", "ss", "ﬁ", "fi", "ΟΣ", "ος", "οσα"])})
    assert tokens(words, "ß") == ["ß", "ẞ"]
    assert (tokens(words, "ss"), tokens(words, "ﬁ")) == (["ss"], ["ﬁ"])
    assert tokens(words, "ΟΣ") == ["ΟΣ", "ος", "οσα"]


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
    listed = [(each.id, each.token) for each in found(of(document))]
    assert (2, "a") in listed and listed[-2:] == [(28, "a"), (29, "<x>")]


def test_tokens_built_from_a_token():
    def relatives(name, token):
        within = vocabulary(name)
        return [within.with_id(at).token for at in built_from(within, entry(within, token))]

    assert relatives("tiny-bpe", "l") == ["el", "lab"]
    assert "token" not in relatives(BERT, "token")
    assert "playground" in relatives(BERT, "play")


@pytest.mark.parametrize(
    ("name", "token"),
    [(GPT2, "Ġthe"), (GPT2, "âĢ"), (GPT2, "ðŁĺ"), (GPT2, "Ĳ"), (GPT2, "Ċ"), (BERT, "##ing")],
)
def test_the_text_for_explore_gives_the_token(name, token):
    text, gives_token = example_of(pipeline(name), entry(vocabulary(name), token))
    assert gives_token
    assert token in pipeline(name).trace(text).tokens


def test_a_token_that_no_text_gives_is_told_apart():
    assert example_of(pipeline(GPT2), entry(vocabulary(GPT2), "ÿ")) == (None, False)
    shadowed = files.load_document(files.gpt_like(["b c", "a b", "ab c"])).pipeline
    assert example_of(shadowed, entry(Vocabulary(shadowed), "abc")) == ("abc", False)


def test_the_byte_table_marks_only_bytes_that_a_text_can_hold():
    cells = byte_table(pipeline("tiny-bpe").model.vocab)
    assert cells[0x20] == (0x20, "Ġ", 222, True)
    assert [cell.byte for cell in cells if cell.missing] == [0x90, 0x91]
    assert sum(cell.missing for cell in byte_table({})) == 243


def test_a_number_that_is_in_no_tokens_text_is_taken_for_an_id():
    found = search(vocabulary(GPT2), Query("50,256"))
    assert [vocabulary(GPT2).ids[row] for row in found.rows] == [50256]
    assert "that id" in found.note

import gc
import json
import math

import pytest
from tokenizers import Tokenizer

from tests.hub import hub_file
from viz.analysis.compare.measures import MEASURES, compare
from viz.analysis.compare.totals import MAX_GROUPS, WORST_LINES, measure
from viz.analysis.corpus import open_corpus, read_corpus, sample_corpus
from viz.core.errors import TokenizerError
from viz.core.trace import Trace
from viz.loading import load, loads

QUARK = load("quark-0.5m").pipeline
LATIN = load("latin1-characters").pipeline
LETTERS = load("letters-and-numbers").pipeline


def rows(table):
    return table.set_index(["tokenizer", "group"]).to_dict("index")


def test_every_measure_on_a_case_worked_by_hand():
    table = compare({"latin": LATIN}, {"base": ["ab cd"], "other": ["é €", "", "one two x"]})
    assert list(table.columns) == ["tokenizer", "group", *MEASURES]
    assert rows(table)["latin", "other"] == {
        "tokens": 11,
        "characters": 12,
        "lost_characters": 1,
        "premium": 11 / 5,
        "bytes_per_token": 15 / 11,
        "tokens_per_word": 11 / 5,
        "lost_share": 1 / 12,
        "exact_share": 0.5,
        "lines": 2,
        "flagged": True,
        "best": False,
        "stripped_characters": 0,
        "baseline_flagged": False,
    }


def test_the_baseline_is_the_first_group_unless_named():
    corpus = {"a": ["xx"], "b": ["xxxx"]}
    assert list(compare({"t": LATIN}, corpus).premium) == [1, 2]
    assert list(compare({"t": LATIN}, corpus, baseline="b").premium) == [0.5, 1]


def test_the_cheapest_is_not_best_if_it_destroyed_the_text():
    table = compare(
        {"letters": LETTERS, "quark": QUARK, "latin": LATIN}, {"g": ["The other thing"]}
    )
    assert list(table.tokens) == [3, 5, 15]
    assert list(table.best) == [False, True, False]


def test_only_more_than_one_percent_is_flagged():
    table = compare({"t": LATIN}, {"at": ["a" * 99 + "€"], "over": ["a" * 98 + "€"]})
    assert list(table.flagged) == [False, True]


def test_a_ratio_to_nothing_is_not_a_number():
    found = rows(compare({"t": LATIN}, {"gone": ["€"], "empty": [], "kept": ["a"]}))
    assert math.isnan(found["t", "kept"]["premium"])
    assert math.isnan(found["t", "gone"]["bytes_per_token"])
    assert not found["t", "empty"]["best"]


def test_lines_may_be_a_generator():
    table = compare({"a": LATIN, "b": LATIN}, {"g": (line for line in ["ab", "c"])})
    assert list(table.tokens) == [3, 3]


@pytest.mark.parametrize(
    "repo",
    ["google-t5/t5-small", "openai-community/gpt2", "sentence-transformers/all-mpnet-base-v2"],
)
def test_counts_match_the_reference_without_truncation_or_padding(repo):
    reference = Tokenizer.from_file(hub_file(repo))
    reference.no_truncation()
    reference.no_padding()
    corpus = sample_corpus().groups | {"long": ["many words " * 200]}
    table = compare({"t": load(hub_file(repo)).pipeline}, corpus)
    for row, lines in zip(table.itertuples(), corpus.values(), strict=True):
        ids = [reference.encode(line, add_special_tokens=False).ids for line in lines]
        exact = [reference.decode(each) == line for each, line in zip(ids, lines, strict=True)]
        assert (row.tokens, row.exact_share) == (sum(map(len, ids)), sum(exact) / len(lines))


@pytest.mark.parametrize(
    ("pipelines", "corpus", "baseline", "cause"),
    [
        ({}, {"g": ["a"]}, None, "one or more tokenizers"),
        ({"t": LATIN}, {}, None, "one or more groups"),
        ({"t": LATIN}, {"g": "a line"}, None, "'g' must be a list of lines, not str"),
        ({"t": LATIN}, {"g": None}, None, "not NoneType"),
        ({"t": LATIN}, {"g": ["a", math.nan]}, None, "line 2 of 'g' must be a string, not float"),
        ({"t": LATIN}, {"g": ["a"]}, "G", "'G' is not one of the groups: 'g'"),
        ({"t": LATIN}, {"g": ["a", "\ud800"]}, None, "'t' on line 2 of 'g'.*surrogate"),
    ],
)
def test_refusals(pipelines, corpus, baseline, cause):
    with pytest.raises(TokenizerError, match=cause):
        compare(pipelines, corpus, baseline)


def test_only_a_comparison_limits_the_groups():
    rows = "".join(f"a,{number}\n" for number in range(MAX_GROUPS + 1))
    corpus = read_corpus(f"text,group\n{rows}".encode(), "c.csv")
    assert len(corpus.groups) > MAX_GROUPS
    with pytest.raises(TokenizerError, match="more groups"):
        compare({"t": LATIN}, corpus)


def test_a_refusal_names_its_line():
    model = {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "?"}
    document = {"model": model, "pre_tokenizer": {"type": "Whitespace"}}
    with pytest.raises(TokenizerError, match="line 2 of 'g'"):
        compare({"t": loads(json.dumps(document)).pipeline}, {"g": ["a a", "a b", "a"]})


def test_stripping_marks_is_flagged_and_gets_no_star():
    stripping = QUARK.replace(
        normalizer={"normalizers": [{"type": "NFD"}, {"type": "StripAccents"}]}
    )
    composing = QUARK.replace(normalizer={"type": "NFC"})
    corpus = {"vi": ["Tiếng Việt", "Vie\u0323\u0302t"], "en": ["the thing ❤\ufe0f"]}
    found = rows(compare({"strips": stripping, "keeps": composing}, corpus))
    strips, keeps = found["strips", "vi"], found["keeps", "vi"]
    assert strips["tokens"] < keeps["tokens"]
    assert (strips["stripped_characters"], strips["lost_characters"]) == (4, 0)
    assert (strips["flagged"], strips["best"]) == (True, False)
    assert (keeps["stripped_characters"], keeps["best"]) == (0, True)
    assert not found["strips", "en"]["flagged"]


def test_premiums_against_a_lost_baseline_are_flagged():
    table = compare({"latin": LATIN, "quark": QUARK}, {"ja": ["日本語 a"], "en": ["Japanese a"]})
    assert list(table.baseline_flagged) == [True, True, False, False]
    assert list(table.flagged) == [True, False, False, False]


def test_a_run_keeps_its_worst_lines_and_no_traces():
    def traces():
        gc.collect()
        return sum(type(each) is Trace for each in gc.get_objects())

    before = traces()
    corpus = open_corpus({"g": ["a"] * 50 + ["", "longest", "€", "a€€"]})
    worst = measure({"t": LATIN}, corpus)["t"]["g"].worst_lines
    assert [(line.number, line.text, line.lost) for line in worst[:4]] == [
        (54, "a€€", 2),
        (53, "€", 1),
        (52, "longest", 0),
        (1, "a", 0),
    ]
    assert len(worst) == WORST_LINES
    assert traces() == before

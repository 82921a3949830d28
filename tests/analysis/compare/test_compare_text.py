import json

import pytest

from tests.hub import hub_file
from viz.analysis.compare.cuts import Cuts, Stretch
from viz.analysis.compare.text import LONGEST_FOCUS, find_parting
from viz.loading import load, loads

QUARK = load("quark-0.5m").pipeline
LATIN = load("latin1-characters").pipeline


def quark_with(**entries):
    return loads(json.dumps(QUARK.document | entries)).pipeline


def parting(pipelines, text, at):
    return find_parting(pipelines, [p.trace(text, add_special_tokens=False) for p in pipelines], at)


@pytest.mark.parametrize(
    ("other", "text", "at", "stage"),
    [
        (QUARK, "The other thing", 11, None),
        (quark_with(added_tokens=[]), "a </s> b", 3, "added_tokens"),
        (quark_with(normalizer={"type": "Lowercase"}), "The other thing", 0, "normalizer"),
        (quark_with(normalizer={"type": "Lowercase"}), "The other thing", 6, None),
        (load("letters-and-numbers").pipeline, "a b", 2, "pre_tokenizer"),
        (QUARK.modified(merges=3), "The other thing", 11, "model"),
    ],
)
def test_the_first_stage_that_differs_on_this_word(other, text, at, stage):
    assert parting([QUARK, other], text, at).first == stage


def test_a_boundary_is_disputed_only_if_some_row_lacks_it():
    with_spaces, without = [(0, 3), (3, 6), (6, 9)], [(0, 3), (4, 9)]
    rows = [[Stretch(*span, 0, 1, False) for span in row] for row in (with_spaces, without)]
    cuts = Cuts("The thing", rows)
    assert (cuts.disputed(), list(cuts.disagreements())) == ([6], [6])


def test_those_that_agree_share_a_camp():
    found = parting([QUARK, QUARK.modified(merges=0), QUARK], "The other thing", 11)
    assert found.span == (9, 15)
    assert found.agreement("model") == [0, 1, 0]
    assert found.outcomes["model"][0] == (b"th", b"ing")


def test_a_word_that_is_the_whole_text_is_cut_to_the_focus():
    found = parting([QUARK, LATIN], "The other thing", 5)
    assert found.outcomes["pre_tokenizer"] == [(b" other",), ("… other…".encode(),)]
    start, end = parting([QUARK, LATIN], "a" * 500, 250).span
    assert start <= 250 < end == start + LONGEST_FOCUS


def test_every_character_has_a_focus():
    text = "  a\t\n  b€ 👍\u0301 "
    for at in range(len(text)):
        start, end = parting([load("letters-and-numbers").pipeline, LATIN], text, at).span
        assert start <= at < end


def test_spelling_alone_is_not_a_difference():
    repos = ["openai-community/gpt2", "google-t5/t5-small"]
    found = parting([load(hub_file(repo)).pipeline for repo in repos], "in the end", 4)
    assert found.outcomes["pre_tokenizer"] == [(b" the",), (b" the",)]
    assert found.first is None

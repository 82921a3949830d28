import json
import random
from itertools import pairwise

import pytest

from tests.hub import hub_file
from viz.loading import load, loads
from viz.loading.bundled import BUNDLED
from viz.render import compare_corpus as figures
from viz.render.compare_files import TOKENS_PER_PAGE, FileComparison
from viz.render.compare_text import PAGE, TextComparison
from viz.ui.pages.compare_old_run import CorpusRun, tabulate

PIPELINES = {name: load(name).pipeline for name in BUNDLED}
QUARK, LATIN = PIPELINES["quark-0.5m"], PIPELINES["latin1-characters"]
PARTS = [
    "The",
    " other",
    "é",
    "e\u0301",
    "👍",
    "€",
    " ",
    "  ",
    "\n",
    "</s>",
    "_",
    "한",
    "ﬁ",
    "ⴰ",
    "\0",
]


def row_ids(row):
    views = [view for cell in row for view in cell["tokens"]]
    return [token["id"] for view in views for token in view.get("tokens", [view])]


@pytest.mark.parametrize("repo", [None, "google-t5/t5-small", "google-bert/bert-base-uncased"])
def test_rows_hold_every_token_in_order_and_cells_never_overlap(repo):
    pipelines = {repo: load(hub_file(repo)).pipeline, "quark": QUARK} if repo else PIPELINES
    rng = random.Random(1)
    for _ in range(150):
        text = "".join(rng.choices(PARTS, k=rng.randint(0, 8)))
        view = TextComparison(pipelines, text).view(at=rng.randint(0, len(text)))
        for row, pipeline in zip(view["rows"], pipelines.values(), strict=True):
            assert row_ids(row) == pipeline.trace(text, add_special_tokens=False).ids, text
            spans = [cell["span"] for cell in row]
            assert all(0 <= start < end <= len(text) for start, end in spans), text
            assert all(first[1] <= second[0] for first, second in pairwise(spans)), text


def test_totals_show_loss_beside_cost():
    view = TextComparison({"quark": QUARK, "latin": LATIN}, "a€€").view()
    facts = ("tokens", "lost", "exact", "best")
    assert [[total[fact] for fact in facts] for total in view["totals"]] == [
        [7, 0, True, True],
        [1, 2, False, False],
    ]
    assert [cell.get("dropped", False) for cell in view["rows"][1]] == [False, True, True]


def test_truncation_is_ignored_on_a_text():
    truncation = {"max_length": 2, "strategy": "LongestFirst", "stride": 0}
    cut = loads(json.dumps(QUARK.document | {"truncation": truncation})).pipeline
    (total,) = TextComparison({"cut": cut}, "The other thing").view()["totals"]
    assert (total["tokens"], total["lost"]) == (5, 0)


def test_a_long_text_is_counted_whole_and_drawn_by_the_page():
    comparison = TextComparison({"quark": QUARK, "latin": LATIN}, "The other " * PAGE)
    view = comparison.view(at=3 * PAGE + 5)
    assert (view["page"], view["pages"], len(view["rows"][1])) == (3, 10, PAGE)
    assert view["totals"][1]["tokens"] == 10 * PAGE
    # The character map's one word is the whole text.
    assert [side["script"]["text"] for side in view["word"]["sides"]] == [" other", " other"]
    assert comparison.view(page=99)["page"] == 9


def test_one_refusal_leaves_the_others_on_show():
    model = {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "?"}
    broken = loads(json.dumps({"model": model})).pipeline
    view = TextComparison({"broken": broken, "quark": QUARK}, "b").view()
    assert [total["name"] for total in view["totals"]] == ["quark"]
    assert view["refusals"][0].startswith("'broken' refuses this text")


def test_the_files_view_finds_the_two_versions_and_pages_through_every_own_token():
    comparison = FileComparison({"latin": LATIN, "a": QUARK, "b": QUARK.modified()})
    assert comparison.closest_pair() == ("a", "b")
    comparison = FileComparison({"latin": LATIN, "quark": QUARK})
    views = [comparison.view("quark", ("latin", "quark"), page, 0) for page in range(3)]
    listed = [token["id"] for view in views for token in view["own"]["tokens"]]
    assert listed == [row[1] for row in comparison.own_token_rows() if row[0] == "quark"]
    assert len(listed) == views[0]["ownCounts"][1] > TOKENS_PER_PAGE


def measured(pipelines, corpus):
    run = CorpusRun(pipelines, corpus)
    run.advance()
    return run.cells, tabulate(run.cells).to_dict("records")


def test_figures_keep_names_as_text_and_mark_what_was_lost():
    cells, rows = measured({"<b>q": QUARK, "latin": LATIN}, {"007": ["ab"], "<i>": ["a€€€"]})
    assert figures.worst_row(rows) is rows[3]
    premium = figures.premium_map(rows, rows[3])
    assert premium.layout.yaxis.ticktext == ("007", "&lt;i&gt;")
    assert premium.data[2].text[3] == "<b>0.50×</b><br>⚠ 75% lost"
    for figure in (
        premium,
        figures.cost_against_loss(rows),
        figures.line_spread(cells, rows, ["<i>"]),
    ):
        assert "<i>" not in str(figure.to_dict())
        assert "<b>q" not in str(figure.to_dict())


def test_the_spread_has_each_quartile():
    cells, rows = measured({"latin": LATIN}, {"g": ["a" * size for size in (9, 1, 2, 2, 5, 7, 3)]})
    (box,) = figures.line_spread(cells, rows, ["g"]).data
    assert box.lowerfence + box.q1 + box.median + box.q3 + box.upperfence == (1, 2, 3, 7, 9)


def test_a_long_line_is_shown_from_near_its_first_loss():
    cells, _ = measured({"latin": LATIN}, {"g": ["a" * 1000 + "€€b"]})
    (line,) = figures.worst_lines_view(LATIN, cells["latin"]["g"])
    assert line["parts"] == [("…", False), ("a" * 60, False), ("€€", True), ("b", False)]

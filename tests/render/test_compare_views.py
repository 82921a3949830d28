import json
import random

import pytest

from tests.hub import hub_file
from viz.analysis.compare.measures import tabulate
from viz.analysis.compare.totals import measure
from viz.analysis.corpus import open_corpus
from viz.loading import load, loads
from viz.loading.bundled import BUNDLED
from viz.render.compare import charts, labels
from viz.render.compare.corpus import measure_one, worst_row
from viz.render.compare.files import TOKENS_PER_PAGE, compare_files, own_token_rows
from viz.render.compare.heat_map import heat_map
from viz.render.compare.text import TextComparison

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


def cells_of(row):
    return [row["distinct"][index] for index in row["order"]]


def row_ids(row):
    views = [view for cell in cells_of(row) for view in cell["tokens"]]
    return [token["id"] for view in views for token in view.get("tokens", [view])]


@pytest.mark.parametrize("repo", [None, "google-t5/t5-small", "google-bert/bert-base-uncased"])
def test_rows_hold_every_token_in_order_and_cells_never_overlap(repo):
    pipelines = {repo: load(hub_file(repo)).pipeline, "quark": QUARK} if repo else PIPELINES
    rng = random.Random(1)
    for _ in range(60):
        text = "".join(rng.choices(PARTS, k=rng.randint(0, 8)))
        view = TextComparison(pipelines, text).view()
        for row, pipeline in zip(view["rows"], pipelines.values(), strict=True):
            assert row_ids(row) == pipeline.trace(text, add_special_tokens=False).ids, text
            lengths = [cell["length"] for cell in cells_of(row)]
            assert all(length > 0 for length in lengths) and all(g >= 0 for g in row["gaps"]), text
            assert sum(lengths) + sum(row["gaps"]) <= len(text), text


def test_totals_show_loss_beside_cost():
    view = TextComparison({"quark": QUARK, "latin": LATIN}, "a€€").view()
    facts = ("tokens", "lost", "exact", "best")
    assert [[total[fact] for fact in facts] for total in view["totals"]] == [
        [7, 0, True, True],
        [1, 2, False, False],
    ]
    assert [cell["dropped"] for cell in cells_of(view["rows"][1])] == [False, True, True]


def test_truncation_is_ignored_on_a_text():
    truncation = {"max_length": 2, "strategy": "LongestFirst", "stride": 0}
    cut = loads(json.dumps(QUARK.document | {"truncation": truncation})).pipeline
    (total,) = TextComparison({"cut": cut}, "The other thing").view()["totals"]
    assert (total["tokens"], total["lost"]) == (5, 0)


def test_a_long_text_comes_whole_and_each_distinct_cell_once():
    comparison = TextComparison({"quark": QUARK, "latin": LATIN}, "The other " * 400)
    view = comparison.view()
    assert (view["isLong"], view["firstWord"], view["totals"][1]["tokens"]) == (True, None, 4000)
    assert (len(view["rows"][1]["order"]), len(view["rows"][1]["distinct"])) == (4000, 7)
    assert len(view["disagreements"]) >= 400
    # The character map's one word is the whole text.
    sides = comparison.word(1205)["sides"]
    assert [side["script"]["text"] for side in sides] == [" other", " other"]


def test_one_refusal_leaves_the_others_on_show():
    model = {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "?"}
    broken = loads(json.dumps({"model": model})).pipeline
    view = TextComparison({"broken": broken, "quark": QUARK}, "b").view()
    assert [total["name"] for total in view["totals"]] == ["quark"]
    assert view["refusals"][0].startswith("'broken' refuses this text")


def test_stripped_marks_get_no_star_on_a_text():
    view = TextComparison({"strips": PIPELINES["small-wordpiece"], "quark": QUARK}, "Việt").view()
    strips, quark = view["totals"]
    assert strips["tokens"] < quark["tokens"]
    assert (strips["stripped"], strips["best"], quark["best"]) == (1, False, True)


def test_the_files_view_pages_through_every_own_token():
    pipelines = {"latin": LATIN, "quark": QUARK}
    comparison = compare_files(pipelines)
    pages = [comparison.own_tokens("quark", QUARK, page) for page in range(3)]
    listed = [token["id"] for page in pages for token in page["tokens"]]
    assert listed == [row[1] for row in own_token_rows(pipelines) if row[0] == "quark"]
    assert len(listed) == comparison.summary["ownCounts"][1] > TOKENS_PER_PAGE


def measured(pipelines, corpus):
    results = measure(pipelines, open_corpus(corpus))
    return results, tabulate(results)


def test_figures_keep_names_as_text_and_mark_what_was_lost():
    corpus = {"007": ["ab"], "<i>": ["a€€€", "€€€a€€€a"]}
    results, rows = measured({"<b>q": QUARK, "latin": LATIN}, corpus)
    assert worst_row(rows) is rows[3]
    premium = heat_map(rows, rows[3], None)
    assert premium["layout"]["yaxis"]["ticktext"] == ["007", "&lt;i&gt;"]
    assert premium["data"][-1]["text"][3] == "<b>1.50×</b><br>⚠ 75% lost"
    for figure in (premium, charts.line_spread(results, ["<i>"])):
        assert "<i>" not in str(figure)
        assert "<b>q" not in str(figure)


def test_ratios_to_a_flagged_cell_are_marked():
    _, rows = measured({"latin": LATIN, "quark": QUARK}, {"ja": ["日本a"], "en": ["the"]})
    assert heat_map(rows, rows[0], None)["data"][-1]["text"][1].startswith("<b>3.00× ?")
    relative = heat_map(rows, rows[0], "latin")["data"][-1]["text"]
    assert [text.split("</b>")[0] for text in relative[2:]] == ["<b>7.00× ?", "<b>0.67×"]


def test_a_chart_with_nothing_to_show_is_left_out():
    results, _ = measured({"quark": QUARK}, {"g": ["one line"]})
    assert charts.line_spread(results, ["g"]) is None


def test_long_names_stay_distinct():
    start = "Universal Declaration of Human Rights, "
    names = [
        start + end
        for end in ("English", "French", "French (Canada)", "x" * 40 + "1", "x" * 40 + "2")
    ]
    short = list(labels.shortened(names, 28).values())
    assert len(set(short)) == len(names)
    assert short[0].endswith("English")
    assert max(map(len, short)) < 36


def test_the_spread_has_each_quartile():
    results, _ = measured({"latin": LATIN}, {"g": ["a" * size for size in (9, 1, 2, 2, 5, 7, 3)]})
    (box,) = charts.line_spread(results, ["g"])["data"]
    parts = ("lowerfence", "q1", "median", "q3", "upperfence")
    assert [box[part] for part in parts] == [[1], [2], [3], [7], [9]]


def test_a_long_line_is_shown_from_near_its_first_loss():
    (line,) = measure_one("t", LATIN, open_corpus(["a" * 1000 + "€€b"])).worst_lines["text"]
    parts = [(part["text"], part["harmed"]) for part in line["parts"]]
    assert parts == [("…", False), ("a" * 60, False), ("€€", True), ("b", False)]

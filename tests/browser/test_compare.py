import csv
import io
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import upload_corpus
from viz.analysis.corpus import sample_corpus
from viz.loading.bundled import BUNDLED

PAIR = ["quark-0.5m", "latin1-characters"]

# Each cell of tokens that starts on its line: its row, span, line and edges.
CELLS = """() => [...document.querySelectorAll(".tt-aligned-line")].flatMap((line, index) =>
  [...line.querySelectorAll(".tt-cell:not(.tt-source, .tt-continued)")].map((cell) => {
    const { left, right } = cell.getBoundingClientRect();
    return { row: Number(cell.style.gridRowStart), span: cell.span, line: index, left, right };
  }))"""


def totals(page, name):
    return page.get_by_role("table", name="Totals").get_by_role("row").filter(has_text=name)


def upload(page, name, text):
    upload_corpus(page, name, text.encode())


def downloaded_rows(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return list(csv.DictReader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig"))))


def test_rows_line_up_and_wrap_together_at_any_width(visit):
    page = visit("compare", tokenizers=[*PAIR, "tiny-bpe"], text="The other café 👍 input " * 4)
    expect(page.locator(".tt-builds")).to_be_visible()
    line_counts = []
    for width in (1366, 390):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_function(
            "fewer => document.querySelectorAll('.tt-aligned-line').length > fewer",
            arg=max(line_counts, default=1),
        )
        cells = page.evaluate(CELLS)
        places = {}
        for cell in cells:
            places.setdefault(cell["span"][0], set()).add((cell["line"], round(cell["left"])))
        assert {cell["row"] for cell in cells} == {2, 3, 4}
        assert all(len(found) == 1 for found in places.values())
        assert max(cell["right"] for cell in cells) <= width
        line_counts.append(cells[-1]["line"] + 1)


def test_an_unknown_token_still_looks_lost_where_it_runs_on_to_the_next_line(visit):
    page = visit("compare", tokenizers=["quark-0.5m", "letters-and-numbers"], text="z" * 80)
    expect(page.locator(".tt-continued .tt-unknown").first).to_have_text("…")


def test_arabic_runs_right_to_left_and_its_numbers_do_not(visit):
    page = visit("compare", tokenizers=PAIR, text="باب 42")
    expect(page.locator(".tt-builds")).to_be_visible()
    cells = sorted(page.evaluate(CELLS), key=lambda cell: cell["left"])
    assert [cell["span"][0] for cell in cells if cell["row"] == 3] == [4, 5, 3, 2, 1, 0]


def test_typing_hovering_and_taking_a_word_apart(visit):
    page = visit("compare", tokenizers=["quark-0.5m", "tiny-bpe"], text="")
    page.locator("textarea").press_sequentially("input thing", delay=15)
    expect(totals(page, "tiny-bpe").get_by_role("cell").first).to_have_text("6")
    expect(page.locator("textarea")).to_have_value("input thing")
    disputed = page.locator(".tt-side-0.tt-disputed")
    expect(disputed).to_have_text(["p", "ut"])

    ing = page.locator(".tt-cell.tt-side-0").get_by_text("ing", exact=True)
    ing.hover()
    expect(page.locator(".tt-cell.tt-side-1 .tt-lit")).to_have_text(["in", "g"])
    ing.click()
    expect(page.locator(".tt-verdict")).to_contain_text("thing they first part at the model")
    symbols = page.get_by_role("region", name="quark-0.5m").locator("[data-symbol]")
    expect(symbols).to_have_text(["th", "ing"])
    page.get_by_role("button", name="First step").click()
    expect(symbols).to_have_count(6)


def test_a_link_restores_the_text_view_and_markup_stays_text(visit, new_page):
    text = "<b>a</b> ![](http://example.invalid/x) other"
    page = visit("compare", tokenizers=PAIR, text=text)
    page.locator(".tt-cell.tt-side-0").get_by_text("ther", exact=True).click()
    page.get_by_role("button", name="Ids").click()
    expect(page).to_have_url(re.compile("show=id&at=40"))
    other = new_page()
    other.goto(page.url)
    expect(other.locator("textarea")).to_have_value(text)
    expect(other.locator(".tt-verdict")).to_contain_text("other")
    expect(other.get_by_role("button", name="Ids")).to_have_attribute("aria-pressed", "true")
    expect(totals(other, PAIR[1])).to_be_visible()


def test_from_a_cell_of_an_upload_to_its_trace_and_back(visit):
    page = visit("compare", tokenizers=PAIR, view="corpus")
    expect(page.get_by_text("model-written")).to_be_visible()
    upload(
        page, "mine.csv", "\ufeffMy corpus;;\n;;\nEnglish;=1+1;Prices\nNA;007;5 €\nab;Où?;€€ a\n"
    )
    expect(page.get_by_text("Line 3 is the header")).to_be_visible()
    group, lines = page.get_by_label("Group of the cell"), page.locator(".tt-worst-lines li")
    expect(group).to_have_value("Prices")  # it opens on the worst cell
    expect(lines.locator("mark")).to_have_text(["€€", "€"])

    rows = downloaded_rows(page, "Download CSV")
    assert [row["group"] for row in rows[:3]] == ["English", "'=1+1", "Prices"]
    assert [row["tokens"] for row in rows[3:]] == ["4", "6", "4"]

    points = page.locator(".st-key-compare-map .point")
    expect(points).to_have_count(6)
    points.nth(1).click(force=True)
    expect(group).to_have_value("=1+1")
    expect(page.get_by_label("Tokenizer of the cell")).to_have_value("quark-0.5m")
    lines.filter(has_text="Où?").get_by_role("button", name="Open in Explore").click()
    ids = viz.load("quark-0.5m").trace("Où?", add_special_tokens=False).ids
    expect(page.locator("textarea")).to_have_value("Où?")
    tokens = page.locator("[data-token-id]")
    expect(tokens).to_have_count(len(ids))
    assert tokens.evaluate_all("all => all.map((each) => Number(each.dataset.tokenId))") == ids

    page.get_by_role("link", name="Compare").click()
    expect(group).to_have_value("=1+1")


def test_the_page_gives_the_same_table_as_the_library(visit):
    link = {"baseline": "Hindi", "focus": "quark-0.5m", "group": "Code"}
    page = visit("compare", tokenizers=PAIR, view="corpus", **link)
    expect(page.get_by_label("Group of the cell")).to_have_value("Code")
    tokenizers = {name: viz.load(name) for name in PAIR}
    table = viz.compare(tokenizers, sample_corpus().groups, baseline="Hindi")
    rows = downloaded_rows(page, "Download CSV")
    assert list(rows[0]) == list(table.columns)
    assert [float(row["premium"]) for row in rows] == pytest.approx(list(table.premium))


def test_choosing_columns_after_a_refusal(visit):
    page = visit("compare", tokenizers=PAIR, view="corpus")
    upload(page, "<b>.csv", "a,b\n1,2,3\n")
    expect(page.get_by_role("alert")).to_contain_text("'<b>.csv': line 2 has more cells")
    upload(page, "long.jsonl", '{"body": "one", "tag": "x"}\n{"body": "two", "tag": "y"}')
    groups = page.get_by_label("Group of the cell").locator("option")
    expect(groups).to_have_text(["body", "tag"])
    for box, column, found in (("text", "body", ["body"]), ("group", "tag", ["x", "y"])):
        page.locator(f".st-key-compare-{box}-column input").click()
        page.get_by_role("listbox").get_by_role("option", name=column).click()
        expect(groups).to_have_text(found)
    page.get_by_role("button", name="Back to the sample").click()
    expect(groups).to_have_count(13)


def test_a_long_run_can_be_cancelled_and_carried_on(visit):
    page = visit("compare", tokenizers=PAIR, view="corpus")
    expect(page.locator(".tt-worst-lines")).to_be_visible()
    upload(page, "long.txt", "a\n" * 1_000_000)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".tt-worst-lines")).to_be_hidden()
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_text(re.compile(r"Cancelled at \d+%"))).to_be_visible()
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Back to the sample").click()
    expect(page.get_by_text("model-written")).to_be_visible()


def test_files_side_by_side(visit):
    page = visit("compare", tokenizers=["quark-0.5m", "tiny-bpe"], view="files", focus="tiny-bpe")
    settings = page.get_by_role("table", name="Settings")
    expect(settings.get_by_role("row").filter(has_text="merges ≠239")).to_contain_text("8")
    same = settings.get_by_text("BPE: fuse_unk")
    expect(same).to_be_visible()
    page.get_by_label("Only differences").check()
    expect(same).to_have_count(0)

    own = page.get_by_role("group", name="Its own tokens")
    expect(own).to_contain_text("label")
    page.get_by_label("Tokenizer whose own tokens are listed").select_option("quark-0.5m")
    expect(own).to_contain_text("ation")

    old, new = (
        json.loads(viz.load(name).to_json())["model"]["vocab"]
        for name in ("quark-0.5m", "tiny-bpe")
    )
    moved = sum(token in new and new[token] != old[token] for token in old)
    expect(page.get_by_text(f"{moved} ids moved")).to_be_visible()
    assert downloaded_rows(page, "Ids that changed")[0] == {
        "token": "<pad>",
        "id_before": "1",
        "id_after": "0",
        "old_id_now_means": "</s>",
    }


def test_a_phone_shows_every_chosen_tokenizer(visit, page):
    page.set_viewport_size({"width": 390, "height": 800})
    visit("compare", tokenizers=list(BUNDLED))
    for name in BUNDLED:
        expect(page.locator(".st-key-picker-many").get_by_text(name)).to_be_in_viewport(ratio=1)

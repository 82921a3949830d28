import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import expect_settled, go_to, save, upload_corpus, upload_tokenizers
from tests.serving import Server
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


def switch_to(page, view):
    page.get_by_role("group", name="Compare").get_by_role("button", name=view).click()
    expect_settled(page)


def downloaded_rows(page, label):
    text = save(page, label, "Share").read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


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
    expect(totals(page, "tiny-bpe").get_by_role("cell").first).to_have_text("6 tokens")
    expect(page.locator("textarea")).to_have_value("input thing")
    disputed = page.locator(".tt-side-0.tt-disputed")
    expect(disputed).to_have_text(["p", "ut"])

    ing = page.locator(".tt-cell.tt-side-0").get_by_text("ing", exact=True)
    ing.hover()
    expect(page.locator(".tt-cell.tt-side-1 .tt-lit")).to_have_text(["in", "g"])
    ing.click()
    expect(page.locator(".tt-parting-summary")).to_contain_text(
        "thing they first part at the model"
    )
    symbols = page.get_by_role("region", name="quark-0.5m").locator("[data-symbol]")
    expect(symbols).to_have_text(["th", "ing"])
    page.get_by_role("button", name="First step").click()
    expect(symbols).to_have_count(6)


def test_a_link_restores_the_text_view_and_markup_stays_text(visit, new_page):
    text = "<b>a</b> ![](http://example.invalid/x) other"
    page = visit("compare", tokenizers=PAIR, text=text)
    page.locator(".tt-cell.tt-side-0").get_by_text("ther", exact=True).click()
    page.get_by_role("button", name="Ids", exact=True).click()
    expect(page).to_have_url(re.compile("at=40&show=id"))
    other = new_page()
    other.goto(page.url)
    expect(other.locator("textarea")).to_have_value(text)
    expect(other.locator(".tt-parting-summary")).to_contain_text("other")
    expect(other.get_by_role("button", name="Ids", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(totals(other, PAIR[1])).to_be_visible()


def test_the_saved_page_plays_and_predicts_offline(visit, new_page, tmp_path):
    page = visit("compare", text="<b> other thing")
    picture = save(page, "Save the tokens in sight as SVG", "Share").read_text()
    assert "small-unigram" in picture and "<b>" not in picture
    save(page, "Save as an HTML page", "Share").rename(tmp_path / "saved.html")

    offline = new_page(offline=True)
    offline.goto((tmp_path / "saved.html").as_uri())
    offline.locator(".tt-cell.tt-side-0").get_by_text("ing", exact=True).click()
    expect(offline.locator(".tt-parting-summary")).to_contain_text("thing")
    offline.get_by_label("Predict").check()
    quark = offline.get_by_role("region", name="quark-0.5m")
    expect(quark.locator("[data-symbol]")).to_have_count(6)
    quark.get_by_role("button", name=re.compile(r"rank 0$")).click()
    expect(offline.get_by_text("Right (1 of 1)")).to_be_visible()


def test_a_private_line_never_reaches_a_link_and_the_typed_text_is_kept(visit):
    page = visit("compare", tokenizers=PAIR)
    page.locator("textarea").fill("my own text")
    switch_to(page, "On a corpus")
    expect(page.get_by_text("model-written")).to_be_visible()
    upload_corpus(
        page, "mine.csv", "\ufeffMy corpus;;\n;;\nEnglish;=1+1;Prices\nNA;007;5 €\n\nab;Où?;€€ a\n"
    )
    expect(page.get_by_text("Line 3 is the header")).to_be_visible()
    group, lines = page.get_by_label("Group of the cell"), page.locator(".tt-worst-lines li")
    expect(group).to_have_value("Prices")  # it opens on the worst cell
    expect(lines.locator("mark")).to_have_text(["€€", "€"])
    expect(lines.first).to_contain_text("Line 6")

    rows = downloaded_rows(page, "Save the table as CSV")
    assert [row["group"] for row in rows[:3]] == ["English", "'=1+1", "Prices"]
    assert [row["tokens"] for row in rows[3:]] == ["4", "6", "4"]

    points = page.get_by_role("img", name="Tokens", exact=True).locator(".point")
    expect(points).to_have_count(6)
    points.nth(1).click(force=True)
    expect(group).to_have_value("=1+1")
    expect(page.get_by_label("Tokenizer of the cell")).to_have_value("quark-0.5m")
    assert "=1+1" in save(page, "Save Tokens per line as SVG", "Share").read_text()
    lines.filter(has_text="Où?").get_by_role("button", name="Open in Explore").click()
    expect(page.locator("textarea")).to_have_value("Où?")
    expect(page.locator("[data-token-id]")).to_have_count(4)

    go_to(page, "Compare")
    expect(group).to_have_value("=1+1")
    assert "?" not in page.url.removesuffix("?")
    switch_to(page, "As files")
    assert "text=" not in page.url and "group=" not in page.url
    switch_to(page, "On a text")
    expect(page.locator("textarea")).to_have_value("my own text")


def test_an_upload_and_its_columns_outlast_a_reload_and_a_restart(page):
    with Server() as server:
        page.goto(f"{server.url}/compare?view=corpus&tokenizers=tiny-bpe")
        expect_settled(page)
        upload_corpus(page, "<b>.csv", "a,b\n1,2,3\n")
        expect(page.get_by_role("alert")).to_contain_text("'<b>.csv': line 2 has more cells")
        upload_corpus(page, "c.csv", "Sentence,body,tag\n1,one,x\n2,two,y\n")
        groups = page.get_by_label("Group of the cell").locator("option")
        expect(groups).to_have_text(["body", "tag"])
        page.get_by_text("Columns", exact=True).click()
        page.get_by_role("checkbox", name="tag").uncheck()
        expect(groups).to_have_text(["body"])
        page.get_by_role("combobox", name="Grouped by").select_option("tag")
        expect(groups).to_have_text(["x", "y"])

        page.reload()
        expect(groups).to_have_text(["x", "y"])
        server.restart()
        page.get_by_label("Group of the cell").select_option("y")
        expect(page.locator(".tt-worst-lines p")).to_have_text(["two"])

        page.get_by_role("button", name="Back to the sample").click()
        expect(groups).to_have_count(13)
        waits = []
        page.on("response", lambda answer: waits.append(answer))
        page.get_by_role("button", name="Back to your corpus").click()
        expect(groups).to_have_text(["x", "y"])
        answers = [each.json()["fields"] for each in waits if each.request.method == "POST"]
        assert [fields["wait"] for fields in answers] == [None]  # the finished run was kept


@pytest.mark.long
def test_a_long_run_can_be_cancelled_and_carried_on(visit):
    page = visit("compare", tokenizers=PAIR, view="corpus")
    expect(page.locator(".tt-worst-lines")).to_be_visible()
    upload_corpus(page, "long.txt", "a\n" * 5_000_000)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".tt-worst-lines")).to_be_hidden()
    cancel = page.get_by_role("button", name="Cancel", exact=True)
    cancel.click()
    page.get_by_role("button", name="Carry on").click()
    cancel.click()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    page.get_by_role("button", name="Back to the sample").click()
    expect(page.get_by_text("model-written")).to_be_visible()


def test_before_and_after_raises_the_alarm_and_plays_an_example(visit):
    old = json.loads(viz.load("quark-0.5m").to_json())
    extra = [old["added_tokens"][0] | {"content": c, "special": False} for c in ("hi", "ot", "zzz")]
    new = old | {"added_tokens": old["added_tokens"] + extra}
    page = visit("compare", view="diff")
    expect_settled(page)
    upload_tokenizers(page, [("old.json", json.dumps(old)), ("new.json", json.dumps(new))])
    expect(page.get_by_role("combobox", name="After").locator(":checked")).to_contain_text("new")
    upload_corpus(page, "English.txt", "the thing\nthis other\n")
    expect(page.get_by_role("list", name="Groups")).to_contain_text(
        re.compile(r"⚠ English: 2 of 2 lines changed, \+\d+% tokens")
    )
    expect(page.get_by_text("Never used: 1 of 2 new tokens")).to_be_visible()
    page.get_by_role("button", name=re.compile("Added token ?ot")).click()
    expect(page.locator(".tt-parting-summary")).to_contain_text(
        "other they first part at the added"
    )
    page.get_by_role("button", name="First step").click()
    expect(page.get_by_role("region", name="Before").locator("[data-symbol]")).to_have_count(6)
    page.get_by_role("button", name="Extend it on Train").click()
    expect(page.locator(".tt-train-upload")).to_contain_text("English.txt")
    expect(page.get_by_text("old.json").first).to_be_attached()
    page.wait_for_function("/train.*from.*own:/s.test(JSON.stringify(history.state))")


def test_a_conversation_is_counted_while_typing_and_opens_in_chat(visit):
    page = visit("compare", tokenizers=PAIR, view="chat")
    page.locator("textarea").fill("Hello")
    expect(totals(page, PAIR[1]).get_by_role("cell").nth(1)).to_have_text("5")
    expect(page.get_by_text("not any model's count")).to_be_visible()
    totals(page, PAIR[1]).get_by_role("button", name="Open in Chat").click()
    expect(page).to_have_url(re.compile("/chat.*latin1-characters.*Hello"))


def test_files_side_by_side(visit, new_page):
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
    first = downloaded_rows(page, "Save the changed ids as CSV")[0]
    assert list(first.values())[:4] == ["<pad>", "1", "0", "</s>"]

    for card in ("Tokens that only one has", "Ids that changed"):
        page.get_by_role("region", name=card).get_by_role("button", name="Next page").click()
    expect(page).to_have_url(re.compile("token_page=2&change_page=2"))
    other = new_page()
    other.goto(page.url)
    expect(other.get_by_label("Only differences")).to_be_checked()
    for field in other.get_by_role("spinbutton", name="Page").all():
        expect(field).to_have_value("2")


def test_a_phone_shows_every_chosen_tokenizer(visit, page):
    page.set_viewport_size({"width": 390, "height": 800})
    visit("compare", tokenizers=list(BUNDLED)[:6])
    for name in list(BUNDLED)[:6]:
        expect(page.locator(".tt-chosen summary", has_text=name)).to_be_in_viewport()

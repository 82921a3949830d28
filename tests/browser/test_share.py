import csv
import json
import shutil
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import copy, menu, press, save
from tests.browser.explore_page import expect_ids, expect_symbols, share, stage, tokens
from tests.serving import serving

HOSTILE = "=1+1 </script><img src=x onerror=alert(1)>]]>&\x01"


def test_a_link_restores_everything(visit, new_page):
    page = visit(text="a+b & the other\r")
    menu(page, "Options")
    page.get_by_label("Pair", exact=True).check()
    page.get_by_label("Second text").fill("thing")
    menu(page, "Options")
    page.get_by_label("Special tokens").uncheck()
    press(page, "What if")
    page.get_by_role("slider", name="Merges used").fill("30")
    expect(page.get_by_role("status").get_by_text("with 30 of its")).to_be_visible()
    page.locator("[data-token-id]", has_text="the").first.click()
    press(page, "Next step")
    press(page, "Bytes")
    share(page)

    other = new_page()
    other.goto(page.get_by_label("Link").input_value())
    expect(tokens(other)).to_have_text(tokens(page).all_text_contents())
    expect_symbols(other, "Ġt", "h", "e")
    expect(other.get_by_label("Second text")).to_have_value("thing")
    expect(other.get_by_label("Special tokens")).not_to_be_checked()
    expect(other.get_by_role("status").get_by_text("with 30 of its")).to_be_visible()


@pytest.mark.long
def test_a_link_that_is_copied_inside_a_hosts_frame_opens_from_outside(page):
    """Community Cloud shows the app in a frame from /~/+/, and passes its address on."""

    def frame_the_app(route):
        address = urlsplit(route.request.url)
        frame = f'<iframe src="/~/+{address.path}?{address.query}" width=1300 height=700></iframe>'
        route.fulfill(content_type="text/html", body=frame)

    with serving(env={"STREAMLIT_SERVER_BASE_URL_PATH": "~/+"}) as url:
        page.route(lambda address: "/~/" not in address, frame_the_app)
        page.goto(f"{url}/?text=label")
        app = page.frame_locator("iframe")
        app.get_by_role("link", name="Check-up").click()
        app.get_by_role("textbox", name="Your text").fill("labels")
        menu(app, "Share")
        link = copy(page, "Copy link", within=app)
        assert link.startswith(f"{url}/checkup?") and "text=labels" in link
        page.goto(link)
        expect(app.get_by_role("textbox", name="Your text")).to_have_value("labels")


def test_a_link_holds_word_mode_on_a_character_map(visit):
    page = visit(tokenizer="latin1-characters", text="ab", predict=0)
    press(page, "Word")
    page.wait_for_function("location.search.includes('word=0')")
    page.goto(page.url)
    expect(page.get_by_role("button", name="Word", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def test_predict_0_is_off(visit):
    page = visit(predict=0)
    expect(page.locator(".tt-wins")).to_be_visible()
    expect(page.get_by_label("Predict")).not_to_be_checked()


def test_a_link_with_nonsense_in_it_still_opens(visit):
    page = visit(
        text="The",
        word="length",
        step="-x",
        page="99",
        merges="1e9",
        show="__proto__",
        without="padding",
    )
    expect(tokens(page)).to_have_text(["The"])
    expect_symbols(page, *"The")


def test_typing_updates_the_address_but_not_the_history(visit):
    page = visit(text="")
    expect(page.locator("textarea")).to_be_visible()
    entries = page.evaluate("history.length")
    page.locator("textarea").press_sequentially("other", delay=100)
    page.wait_for_function("location.search.includes('text=other')")
    assert page.evaluate("history.length") == entries
    page.reload()
    expect(page.locator("textarea")).to_have_value("other")


@pytest.mark.long
def test_a_long_text_is_offered_the_export_instead(visit):
    page = visit()
    page.locator("textarea").fill("語" * 1500)
    expect(page.locator(".tt-stats")).to_contain_text("1,500 characters")
    share(page)
    expect(
        page.get_by_text("too long for a link. Save it as an HTML page instead.")
    ).to_be_visible()
    expect(page.get_by_label("Link")).to_be_hidden()


def test_the_exported_page_works_offline_from_the_same_step(visit, new_page, tmp_path):
    text = "thing " + HOSTILE
    page = visit(text=text, word=0, step=1)
    expect_symbols(page, "t", "h", "in", "g")
    share(page)
    shutil.copy(save(page, "Save as an HTML page"), tmp_path / "trace.html")

    offline = new_page(offline=True)
    offline.goto((tmp_path / "trace.html").as_uri())
    expect_ids(offline, viz.load("quark-0.5m").trace(text).ids)
    expect_symbols(offline, "t", "h", "in", "g")
    press(offline, "Next step")
    expect_symbols(offline, "t", "h", "ing")
    expect(stage(offline, "text")).to_contain_text(HOSTILE[:-1])
    expect(offline.locator("img")).to_have_count(0)


def test_csv_and_json_hold_the_text_as_text(visit):
    page = visit(text=HOSTILE)
    share(page)
    with save(page, "Save the tokens as CSV").open(encoding="utf-8-sig", newline="") as file:
        sources = [row["source"] for row in csv.DictReader(file)]
    assert sources[:3] == ["'=", "1", "'+"]
    document = json.loads(save(page, "Save the trace as JSON").read_bytes())
    assert (document["version"], document["text"]) == (1, HOSTILE)


def test_the_tree_is_saved_as_svg_that_opens(visit, new_page, tmp_path):
    page = visit(text="</]]>&\x01\uffff")
    press(page, "Last step")
    menu(page, "More")
    shutil.copy(save(page, "Save tree"), tmp_path / "tree.svg")
    picture = new_page()
    picture.goto((tmp_path / "tree.svg").as_uri())
    expect(picture.locator("parsererror")).to_have_count(0)
    expect(picture.locator(".tt-node text")).to_have_text([*"</]]>&", "‹U+0001›", "EF", "BF", "BF"])


def test_the_tokens_are_saved_as_svg(visit):
    page = visit(text="The\n<é")
    expect(tokens(page).first).to_be_visible()
    share(page)
    picture = ElementTree.parse(save(page, "Save the tokens as SVG"))
    texts = [each.text for each in picture.iterfind(".//{*}text")]
    ids = [str(each) for each in viz.load("quark-0.5m").trace("The\n<é").ids]
    assert texts == ["The", ids[0], "↵", ids[1], "<", ids[2], "é", "C3", ids[3], "A9", ids[4]]
    assert len({each.get("fill") for each in picture.iterfind(".//{*}rect")}) == 6

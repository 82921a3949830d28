import pytest
from playwright.sync_api import expect

from tests.browser.controls import press, symbols
from tests.browser.explore_page import play, stage, tokens
from tests.documents import PIPELINES

QUARK = PIPELINES["quark-0.5m"]


def places(elements, axis):
    return [each.bounding_box()[axis] for each in elements.all()]


@pytest.mark.parametrize(
    ("mode", "from_right"), [("Text", True), ("Spelling", False), ("Bytes", False), ("Ids", False)]
)
def test_the_rows_and_the_player_agree_on_the_direction_of_arabic(page, mode, from_right):
    play(page, QUARK.document, "مرح")
    press(page, mode)
    model_row = stage(page, "model").locator(".tt-chip")
    for row in (tokens(page), model_row, symbols(page), page.locator(".tt-node")):
        lefts = places(row, "x")
        assert len(lefts) == 6
        assert lefts == sorted(lefts, reverse=from_right)


def test_ids_under_arabic_get_a_line_in_the_models_order(page):
    play(page, QUARK.document, "a مرح")
    ids = page.locator(".tt-id-line > span")
    expect(ids).to_have_text([str(each) for each in QUARK.encode("a مرح")])
    assert places(ids, "x") == sorted(places(ids, "x"))
    expect(page.locator(".tt-id")).to_have_count(0)


def test_a_row_breaks_at_a_newline(page):
    play(page, QUARK.document, "a\nb")
    expect(tokens(page)).to_have_text(["a", "↵", "b"])
    a, newline, b = places(tokens(page), "x")
    assert b < newline > a


def test_a_row_breaks_at_a_newline_that_makes_no_token(page):
    play(page, PIPELINES["small-wordpiece"].document, "a b\nc")
    expect(tokens(page)).to_have_text(["[CLS]", "a", "b", "c", "[SEP]"])
    _, a, b, c, _ = places(tokens(page), "y")
    assert a + 10 < c > b + 10


def test_hidden_special_tokens_are_no_warning(page):
    play(page, QUARK.document, "a</s>")
    expect(page.locator(".tt-stats .tt-good")).to_have_text("✓ decodes back")

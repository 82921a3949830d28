"""The Tour, as a student goes through it."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls import expect_settled, go_to, press
from tests.hub import hub_file
from tests.loading.mock_hub import running_hub
from tests.serving import serving
from viz.analysis.tour import LESSONS
from viz.loading import load


def lesson(page):
    return page.get_by_role("region", name="Lesson", exact=True)


def plain(prose):
    return prose.replace("`", "")


def expect_experiment(page, name, index=0):
    it = LESSONS[name].experiments[index]
    expect(lesson(page).get_by_role("heading")).to_have_text(LESSONS[name].question)
    expect(lesson(page)).to_contain_text(
        f"Lesson {list(LESSONS).index(name) + 1} of {len(LESSONS)}"
    )
    expect(lesson(page).get_by_text(plain(it.task))).to_be_visible()
    expect(page.locator("nav [aria-current]")).to_have_text(it.page.title())
    expect_settled(page)
    if it.page == "explore":
        expect(page.locator("textarea").first).to_have_value(it.link["text"])
        ids = load(it.link["tokenizer"]).pipeline.encode(it.link["text"])
        tokens = page.locator("[data-token-id]")
        expect(tokens).to_have_count(len(ids))
        assert tokens.evaluate_all("all => all.map(each => +each.dataset.tokenId)") == ids


def test_the_whole_tour_by_keyboard(visit):
    page = visit("tour")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(lesson(page).get_by_role("button", name="Previous lesson")).to_be_disabled()
    lesson(page).get_by_role("button", name="Next lesson").focus()
    for name in LESSONS:
        expect_experiment(page, name)
        expect(page.get_by_role("alert").filter(visible=True)).to_have_count(0)
        page.keyboard.press("Enter")
    expect(page.get_by_text(f"{len(LESSONS)} of {len(LESSONS)} done")).to_be_visible()
    expect(lesson(page)).to_be_hidden()


def test_a_lesson_stays_until_it_is_left_and_progress_is_kept(visit, app_url):
    page = visit("tour", lesson="order")
    expect_experiment(page, "order")
    expect(page.locator("[data-symbol]")).to_have_text(list(" use"))
    result = lesson(page).get_by_text(plain(LESSONS["order"].experiments[0].result))
    expect(result).to_be_hidden()
    press(lesson(page), "Answer")
    expect(result).to_be_visible()
    page.reload()
    expect_experiment(page, "order")
    press(lesson(page), "Previous lesson")
    expect_experiment(page, "merges")
    expect(lesson(page).get_by_role("button", name="Answer")).to_have_attribute(
        "aria-expanded", "false"
    )
    page.go_back()
    expect_experiment(page, "order")
    go_to(page, "Vocabulary")
    expect(lesson(page)).to_be_visible()
    press(lesson(page), "Small BPE")
    expect_experiment(page, "order")
    press(lesson(page), "Leave the tour")
    expect(lesson(page)).to_be_hidden()
    expect(page.locator("textarea").first).to_have_value("we use")

    page.goto(f"{app_url}/tour")
    expect(page.get_by_role("link", name="Done")).to_contain_text([LESSONS["order"].question])
    expect(page.get_by_role("button", name="Continue with lesson 4")).to_be_visible()
    page.get_by_role("button", name="Clear my progress").click()
    expect(page.get_by_role("link", name="Done")).to_have_count(0)


def test_back_restores_what_a_lesson_replaced(visit):
    page = visit()
    expect_settled(page)
    page.locator("textarea").first.fill("my own words")
    go_to(page, "Tour")
    page.get_by_role("link", name=LESSONS["space"].question).click()
    expect_experiment(page, "space")
    page.go_back()
    expect(page.get_by_role("button", name="Continue with lesson 4")).to_be_visible()
    page.go_back()
    expect(page.locator("textarea").first).to_have_value("my own words")
    expect(lesson(page)).to_be_hidden()


def test_the_merges_lesson_on_gpt2_has_a_pair_to_pick(visit):
    hub_file("openai-community/gpt2")
    page = visit("tour", lesson="merges")
    press(lesson(page), "GPT-2")
    expect_experiment(page, "merges", 1)
    expect(page.locator("[data-symbol]")).to_have_text(list(" the"))
    expect(page.get_by_text("Which pair merges next?")).to_be_visible()


@pytest.mark.long
def test_with_the_hub_down_the_lesson_carries_on(page, tmp_path):
    with (
        running_hub() as hub,
        serving(env={"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path)}) as url,
    ):
        hub.status = 503
        page.goto(f"{url}/tour?lesson=space")
        press(lesson(page), "GPT-2")
        expect(page.get_by_role("alert")).to_contain_text("busy or down")
        press(lesson(page), "Small BPE")
        expect_experiment(page, "space")
        press(lesson(page), "Next lesson")
        expect_experiment(page, "capitals")

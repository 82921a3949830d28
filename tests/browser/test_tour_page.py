import re

from playwright.sync_api import expect

from tests.browser.controls import go_to, upload_corpus
from tests.browser.explore_page import press
from tests.hub import hub_file
from tests.serving import serving
from viz.analysis.tour import GPT2, LESSONS
from viz.loading import load


def lesson(page, name):
    return page.locator(f".st-key-lesson-{name}")


def expect_explore(page, experiment, source):
    expect(page.locator("textarea").first).to_have_value(experiment.text)
    ids = load(source).pipeline.trace(experiment.text).ids
    tokens = page.locator("[data-token-id]")
    expect(tokens).to_have_count(len(ids))
    assert tokens.evaluate_all("all => all.map(each => +each.dataset.tokenId)") == ids


def test_every_lesson_sets_the_app_up_with_no_hub(page, tmp_path):
    with serving(env={"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}) as url:
        page.goto(f"{url}/tour")
        lesson(page, "space").get_by_role("button", name="Try it on GPT-2").click()
        expect(page.get_by_role("alert")).to_contain_text("GPT-2 is not available")

        for name, each in LESSONS.items():
            lesson(page, name).get_by_role("button", name="Try it", exact=True).click()
            if each.offline.page == "explore":
                expect_explore(page, each.offline, each.offline.tokenizer)
            elif each.offline.page == "train":
                expect(page.locator(".tt-caption")).to_contain_text("Which pair merges next?")
            else:
                expect(page).to_have_url(re.compile("/compare"))
                expect(page.get_by_text("Hindi").filter(visible=True).first).to_be_visible()
            page.get_by_role("link", name="Tour").click()


def test_a_lesson_shows_its_answer_and_opens_on_gpt2(visit):
    path = hub_file(GPT2)
    page = visit("tour")
    lesson(page, "order").get_by_text("The answer").click()
    expect(page.get_by_text("BPE does not look for the longest token")).to_be_visible()
    lesson(page, "order").get_by_role("button", name="Try it on GPT-2").click()
    expect_explore(page, LESSONS["order"].on_gpt2, path)
    expect(page.locator("[data-symbol]")).to_have_text(list(" wither"))


def test_the_language_lesson_is_on_the_sample_and_keeps_an_upload(visit):
    page = visit("compare", view="corpus")
    upload_corpus(page, "mine.csv", b"Mine,Yours\na,b c\n")
    group = page.get_by_label("Group of the cell")
    expect(group.locator("option")).to_have_text(["Mine", "Yours"])
    go_to(page, "Tour")
    press(lesson(page, "languages"), "Try it")
    expect(group).to_have_value("Hindi")
    expect(page.get_by_text("Pick 2 to 6")).to_have_count(0)
    press(page, "Back to your corpus")
    expect(group.locator("option")).to_have_text(["Mine", "Yours"])

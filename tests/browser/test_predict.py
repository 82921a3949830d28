from playwright.sync_api import expect

from tests.browser.controls import caption, press
from tests.browser.explore_page import play, tokens
from tests.documents import ONE_WORD, PIPELINES, UNIGRAM, WORDPIECE

QUARK = PIPELINES["quark-0.5m"].document
GIVEAWAYS = ".tt-wins, .tt-active, .tt-next, .tt-best, .tt-now"


def predicting(page, document, text, step=0):
    play(page, document, text)
    page.get_by_label("Step", exact=True).fill(str(step))
    page.get_by_label("Predict").check()
    expect(page.locator(GIVEAWAYS)).to_have_count(0)


def answers(page):
    return page.get_by_role("group", name="Answers").get_by_role("button")


def test_a_question_counts_once_and_a_new_word_starts_again(page):
    predicting(page, QUARK, "The other thing", step=2)
    press(page, "Pair of rank 40")
    expect(caption(page)).to_contain_text("Not that one (0 of 1). in + g merges next: rank 26")
    press(page, "Next step")
    press(page, "Pair of rank 40")
    expect(caption(page)).to_contain_text("Right (1 of 2)")
    press(page, "Previous step")
    press(page, "Spelling")
    press(page, "Pair of rank 26")
    expect(caption(page)).to_contain_text("Right (1 of 2)")
    tokens(page).first.click()
    page.locator("button.tt-joint").first.click()
    expect(caption(page)).to_contain_text("of 1)")


def test_a_tie_is_as_good_only_if_it_merges_too(page, new_page):
    predicting(page, ONE_WORD, "baaa")
    page.get_by_role("button", name="Pair of rank 0").last.click()
    expect(caption(page)).to_contain_text("Yours has the same rank, but never merges")
    page = new_page()
    predicting(page, ONE_WORD, "aabaa")
    page.get_by_role("button", name="Pair of rank 0").last.click()
    expect(caption(page)).to_contain_text("A tie: yours is as good (1 of 1)")


def test_playing_waits_at_each_question(page):
    page.clock.install()
    predicting(page, QUARK, " thing")
    press(page, "Play")
    page.clock.run_for(5000)
    expect(page.locator(".tt-counter")).to_have_text("0 of 4")
    press(page, "Pair of rank 0")
    page.clock.run_for(8000)
    expect(page.locator(".tt-counter")).to_have_text("1 of 4")
    press(page, "Pause")
    expect(page.locator(GIVEAWAYS)).to_have_count(0)


def test_the_arrow_keys_outlive_a_rank_button(page):
    predicting(page, QUARK, " thing")
    page.get_by_role("button", name="Pair of rank 0").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tt-counter")).to_have_text("2 of 4")


def test_wordpiece_asks_for_the_next_piece(page):
    model = WORDPIECE["model"] | {"vocab": WORDPIECE["model"]["vocab"] | {"u": 20}}
    predicting(page, {"model": model}, "undo")
    expect(answers(page)).to_have_text(["##do", "u", "un"])
    press(page, "u")
    expect(caption(page)).to_contain_text(
        "Not that one (0 of 1). The longest one that fits here is un."
    )


def test_unigram_asks_for_the_best_last_piece(page):
    predicting(page, UNIGRAM, "ab", step=3)
    expect(answers(page)).to_have_text(["ab−1.00 + −1.00", "b−2.50 + −2.00"])
    expect(page.locator(".tt-total")).to_have_text(["−1.0", "−2.5", "?"])
    answers(page).first.click()
    expect(caption(page)).to_contain_text("Right (1 of 1). The best path to character 3 ends in ab")

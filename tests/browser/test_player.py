from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.controls import caption, menu, press, save, symbols
from tests.browser.explore_page import WHOLE, expect_symbols, play, tokens
from tests.documents import ONE_WORD, PIPELINES, UNIGRAM, WORDPIECE
from tests.render.scored import SCORED

QUARK = PIPELINES["quark-0.5m"].document


def captions(page):
    """The caption at every step, from this one to the last."""
    steps = int(page.get_by_label("Step", exact=True).get_attribute("max"))
    seen = [caption(page).text_content()]
    for _ in range(steps):
        press(page, "Next step")
        seen.append(caption(page).text_content())
    return seen


def test_stepping_shows_ranks_the_winner_and_the_tree(page):
    play(page, QUARK, "The other thing")
    expect_symbols(page, *"Ġthing")
    press(page, "Next step")
    press(page, "Next step")
    expect_symbols(page, "Ġt", "h", "in", "g")
    expect(page.locator(".tt-joint")).to_have_text(["40", "–", "26"])
    expect(page.locator(".tt-wins")).to_have_text("26")
    expect(caption(page)).to_have_text("in + g merges next: rank 26 is the lowest of 2 candidates.")
    expect(page.locator(".tt-node")).to_have_count(8)
    press(page, "Previous step")
    expect_symbols(page, "Ġt", *"hing")
    page.keyboard.press("ArrowLeft")
    expect_symbols(page, *"Ġthing")
    press(page, "Last step")
    expect(caption(page)).to_contain_text("Merging stops: none of the pairs that are left")
    page.get_by_label("Step", exact=True).fill("3")
    expect_symbols(page, "Ġt", "h", "ing")


def test_playing_needs_no_server(page, visit):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    visit()
    expect_symbols(page, *"Ġthing")
    before = len(sent)
    menu(page, "More")
    page.get_by_label("Speed").select_option("4")
    press(page, "Play")
    expect(symbols(page)).to_have_text([" th", "ing"])
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert len(sent) == before > 0


def test_the_whole_text_merges_in_order_of_rank(page):
    play(page, QUARK, "thing the other thing")
    press(page, "Whole text")
    expect(symbols(page)).to_have_count(21)
    ranks = []
    while page.locator(".tt-wins").count():
        ranks.append(int(page.locator(".tt-wins").inner_text()))
        assert ranks[-1] == min(map(int, page.locator(".tt-ranked").all_inner_texts()))
        press(page, "Next step")
    assert symbols(page).all_text_contents() == tokens(page).all_text_contents()
    assert len(ranks) == 21 - tokens(page).count()


def test_a_model_with_no_merge_list_is_explained_by_scores(page):
    play(page, SCORED, "abbé")
    expect(page.locator(".tt-joint")).to_have_text(["−3", "−1.5", "–"])
    merge, fallback, end = captions(page)
    assert merge.startswith("b + b merges next: score −1.5 is the highest of 2 candidates.")
    assert "no list of merges" in merge
    assert "falls back to its UTF-8 bytes" in fallback
    assert "joins into a token of the vocabulary" in end
    expect_symbols(page, "a", "bb", "<0xC3>", "<0xA9>")


def test_present_fills_a_projector_and_follows_the_keys(page):
    play(page, UNIGRAM, "abab")
    page.set_viewport_size({"width": 1280, "height": 720})
    size = "e => parseFloat(getComputedStyle(e).fontSize)"
    usual = caption(page).evaluate(size)
    menu(page, "More")
    press(page, "Present")
    assert caption(page).evaluate(size) > 1.5 * usual
    expect(page.get_by_role("dialog").locator(".tt-lattice")).to_be_in_viewport(ratio=WHOLE)
    for key in ("ArrowRight", "PageDown", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tt-counter")).to_have_text("3 of 6")


def test_save_tree_holds_all_of_a_long_word(page):
    play(page, ONE_WORD, "ab " * 30)
    press(page, "Next step")
    menu(page, "More")
    saved = ElementTree.parse(save(page, "Save tree")).iterfind(".//{*}text")
    texts, on_screen = [each.text for each in saved], page.locator(".tt-tree text")
    assert texts[:10] == on_screen.all_text_contents()[:10]
    assert texts.count("b") == 30 > on_screen.all_text_contents().count("b")


@pytest.mark.parametrize(
    ("document", "text", "answer"),
    [
        (QUARK, " thing", "0·thing3·thing26·thing40·thing"),
        (WORDPIECE, "undoing", "un##do##ing"),
        (UNIGRAM, "ab", "·ab scores 2.50 less"),
    ],
    ids=["bpe", "wordpiece", "unigram"],
)
def test_a_worksheet_keeps_its_answers_for_the_key(page, document, text, answer):
    play(page, document, text)
    menu(page, "More")
    page.set_content(save(page, "Save a worksheet").read_text("utf-8"))
    sheet, key = page.locator("section").all()
    expect(key).to_have_css("break-before", "page")
    expect(key).to_contain_text(answer)
    expect(sheet).not_to_contain_text(answer)
    expect(sheet.locator("li")).to_have_count(key.locator(".answer").count())


def test_a_tie_goes_to_the_first_pair(page):
    play(page, ONE_WORD, "baaa")
    expect(caption(page)).to_contain_text("the pair occurs 2 times, so the first one goes first")
    press(page, "Next step")
    expect_symbols(page, "▁", "b", "aa", "a")


def test_byte_fallback_and_unknowns_are_steps(page):
    play(page, ONE_WORD, "é☃")
    first, second, _ = captions(page)
    assert "falls back to its UTF-8 bytes: 2 tokens" in first
    assert "becomes the unknown token" in second
    expect_symbols(page, "▁", "<0xC3>", "<0xA9>", "<unk>")


def test_a_word_taken_whole_says_why(page):
    play(page, {"model": ONE_WORD["model"] | {"ignore_merges": True}}, "aa")
    expect(caption(page)).to_contain_text("so it tries no merges")


def test_one_long_word_shows_the_symbols_round_the_action(page):
    play(page, ONE_WORD, "ab " * 2000)
    tokens(page).first.click()
    page.get_by_label("Step", exact=True).fill("300")
    expect(symbols(page)).to_have_count(120)
    expect(page.locator(".tt-wins")).to_be_in_viewport()
    press(page, "Last step")
    page.get_by_title("Show the whole word").first.click()
    expect(symbols(page)).to_have_count(1000)


@pytest.mark.long
def test_a_page_of_a_long_word_says_that_it_is_a_part(page):
    play(page, ONE_WORD, "ab " * 2000)
    tokens(page).first.click()
    press(page, "Last step")
    expect(caption(page)).to_contain_text("this part of the word: 1,000 tokens")


def test_only_a_word_with_merges_has_a_tree_to_save(page):
    whole = {
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "model": ONE_WORD["model"] | {"ignore_merges": True},
    }
    play(page, whole, "aa aaa")
    press(page, "Whole text")
    expect(page.get_by_text("Save tree")).to_be_disabled()
    press(page, "Next step")
    expect(page.get_by_text("Save tree")).to_be_enabled()


def test_an_arabic_words_tree_runs_from_the_right(page):
    leaves = play(page, QUARK, "سلام").locator(".tt-node")
    expect(leaves).to_have_count(8)
    lefts = [leaf.bounding_box()["x"] for leaf in leaves.all()]
    assert lefts == sorted(lefts, reverse=True)
    expect(leaves.first).to_be_in_viewport(ratio=WHOLE)


def test_the_lattice_tells_listed_pieces_from_unknowns(page):
    expect(caption(play(page, UNIGRAM, "ax"))).to_contain_text(
        "3 listed pieces found in the word, and 1 unknown character"
    )


def test_look_ups_show_hits_and_misses(page):
    play(page, PIPELINES["letters-and-numbers"].document, "a cat")
    hit, miss, end = captions(page)
    assert hit.startswith("a is in the vocabulary")
    assert miss == "cat is not in the vocabulary, so it becomes the unknown token, [UNK]."
    assert end == "Every word is done: 2 tokens."


def test_a_character_map_shows_what_it_drops(page):
    play(page, PIPELINES["latin1-characters"].document, "OÙ")
    assert "It is dropped" in captions(page)[1]
    expect_symbols(page, "O")


def test_wordpiece_tries_the_longest_piece_first(page):
    play(page, WORDPIECE, "undo")
    seen = captions(page)
    assert [("not in" in each) for each in seen] == [True, True, False, False, False]
    assert "##do is in the vocabulary" in seen[3]
    expect_symbols(page, "un", "##do")


@pytest.mark.parametrize(
    ("text", "reason"), [("unx", "never goes back"), ("a" * 13, "the file allows 12")]
)
def test_wordpiece_says_why_a_word_is_unknown(page, text, reason):
    play(page, WORDPIECE, text)
    assert reason in captions(page)[-2]
    expect_symbols(page, "[UNK]")


def test_unigram_builds_the_best_path_and_names_the_runner_up(page):
    play(page, UNIGRAM, "ab")
    expect(page.locator(".tt-lattice rect")).to_have_count(5)
    seen = captions(page)
    assert (
        seen[3] == "The best path to character 3 ends in ab, with a total of −2.00. "
        "The runner-up ends in b, with −4.50."
    )
    assert "The runner-up,  a b scores 2.50 less" in seen[4]
    expect_symbols(page, "▁", "ab")
    expect(page.locator(".tt-best")).to_have_count(2)


def test_unigram_shows_a_tie(page):
    assert (
        "It ties with b, and a tie goes to the longer piece"
        in captions(play(page, UNIGRAM, "bb"))[3]
    )

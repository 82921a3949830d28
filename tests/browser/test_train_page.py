import random
import re

from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.browser.controls import upload_corpus
from tests.browser.explore_page import press
from viz.analysis.training import train
from viz.analysis.training.presets import PRESETS


def editor(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def symbols(page, within=""):
    found = page.locator(f"{within} [data-symbol]")
    return found.evaluate_all("all => all.map(each => each.dataset.symbol)")


def caption(page):
    return page.locator(".tt-caption")


def sentence(page):
    return page.locator(".tt-tested .tt-chip")


def test_every_step_matches_the_tokenizer_with_no_word_to_the_server(page, visit):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit("train", preset="sennrich")
    run = PRESETS["sennrich"].setup.train()
    expect(page.locator(".tt-counter")).to_have_text("0 of 11")
    for part in (".tt-transport", ".tt-caption", ".tt-train-scene", ".tt-tested"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, "First step")
    before = len(sent)

    for key, ranks in (("ArrowRight", range(11)), ("ArrowLeft", range(11, 0, -1))):
        for rank in ranks:
            pipeline = run.loaded.pipeline.modified(merges=rank)
            assert symbols(page) == pipeline.trace("low lower newest widest").tokens
            assert sentence(page).all_text_contents() == pipeline.trace("lowest newer").tokens
            if rank < 11:
                step = run.steps[rank]
                counts = page.locator(".tt-pair-count").all_text_contents()
                assert counts == [str(pair.occurrences) for pair in step.candidates]
                assert set(page.locator(".tt-pair").all_text_contents()) == {step.token}
                assert page.locator(".tt-coming .tt-chip").text_content() == step.token
            length = run.steps[rank - 1].length if rank else run.length
            expect(page.get_by_text(f"Corpus length: {length} symbols")).to_be_visible()
            page.keyboard.press(key)
    assert before == len(sent) > 0


def test_ties_overlaps_and_the_early_stop_are_explained(visit):
    page = visit("train", preset="overlap", merges=50)
    expect(caption(page)).to_contain_text("it occurs 4 times")
    expect(caption(page)).to_contain_text("merge from the left, so it merges 2 times")
    press(page, "Next step")
    expect(caption(page)).to_contain_text("2 pairs are tied")
    expect(caption(page)).to_contain_text("Other tools break ties differently")
    expect(page.locator(".tt-tied .tt-pair-name")).to_have_text(["aaa", "ab"])
    press(page, "Last step")
    expect(caption(page)).to_contain_text("after 7 merges, because no pair is left")


def test_predict_mode_hides_the_answer_until_a_pick(visit):
    page = visit("train")
    page.get_by_label("Predict").check()
    expect(page.locator(".tt-pair, .tt-pair-count, .tt-coming")).to_have_count(0)
    press(page, "p + u")
    expect(caption(page)).to_contain_text("Not that one")
    expect(caption(page)).to_contain_text("p + u occurs 17 times. u + g merges next: it occurs 20")
    expect(page.locator(".tt-pair")).to_have_count(3)
    press(page, "Next step")
    press(page, "u + n")
    expect(caption(page)).to_contain_text("Right (1 of 2)")
    expect(page).to_have_url(re.compile("step=1&predict=1"))


def test_typing_retrains_and_a_link_restores_it_all(visit, new_page):
    page = visit("train")
    text = "<img src=//example.invalid/x> ![](//example.invalid/y) é&é"
    editor(page, "Corpus").fill(text)
    expect(page.get_by_role("alert")).to_contain_text("<img src=")
    expect(page.get_by_role("alert")).to_contain_text("set Corpus to Text")
    for option in ("Text", "GPT-2", "Bytes"):
        press(page, option)
    page.get_by_label("End-of-word suffix").press_sequentially("<b>")
    page.get_by_label("Merges").fill("12")
    editor(page, "Test sentence").fill("example")
    expect(page.locator(".tt-counter")).to_have_text("0 of 12")
    page.get_by_role("slider").fill("5")
    pipeline = train(text, 5, "gpt2", "bytes", "<b>").loaded.pipeline
    expect(sentence(page)).to_have_text(pipeline.trace("example").tokens)
    expect(page).to_have_url(re.compile("text=example&step=5"))

    other = new_page()
    other.goto(page.url)
    expect(other.locator(".tt-counter")).to_have_text("5 of 12")
    expect(editor(other, "Corpus")).to_have_value(text)
    expect(sentence(other)).to_have_text(pipeline.trace("example").tokens)
    assert symbols(other) == symbols(page)


def test_an_upload_with_10000_merges_shows_each_pair_and_has_no_link(visit):
    rng = random.Random(1)
    text = " ".join("".join(rng.choices("abcdefghijkl", k=8)) for _ in range(6_000))
    steps = train(text, 10_000).steps
    page = visit("train", merges=10_000)
    upload_corpus(page, "<b>big.txt", text.encode())
    expect(page.locator(".tt-counter")).to_have_text("0 of 10,000")
    page.keyboard.press("Escape")
    expect(page.get_by_text("<b>big.txt: 53,999 characters")).to_be_visible()
    for rank in (0, 700, 9_999):
        page.get_by_role("slider").fill(str(rank))
        assert symbols(page, ".tt-pair")[:2] == [steps[rank].left, steps[rank].right]
    editor(page, "Test sentence").fill("zz")
    expect(sentence(page)).to_have_text(["<unk>", "<unk>"])
    expect(page.locator(".tt-counter")).to_have_text("9,999 of 10,000")
    page.get_by_text("Share", exact=True).click()
    expect(page.get_by_text("A link cannot hold an uploaded corpus.")).to_be_visible()


def test_a_file_that_is_not_utf8_is_refused_by_name(visit):
    page = visit("train")
    upload_corpus(page, "old.txt", "déjà".encode("latin-1"))
    expect(page.get_by_role("alert")).to_contain_text("'old.txt' is not UTF-8")


def test_the_result_downloads_and_opens_in_explore_and_compare(visit):
    page = visit("train", preset="sennrich", step=4)
    ids = PRESETS["sennrich"].setup.train().loaded.pipeline.trace("lowest newer").ids
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert Tokenizer.from_file(str(download.value.path())).encode("lowest newer").ids == ids

    press(page, "Open in Explore")
    tokens = page.locator("[data-token-id]")
    expect(tokens).to_have_count(len(ids))
    assert tokens.evaluate_all("all => all.map(each => +each.dataset.tokenId)") == ids

    page.get_by_role("link", name="Train").click()
    expect(page.locator(".tt-train .tt-counter")).to_have_text("4 of 11")
    press(page, "Open in Compare")
    expect(page).to_have_url(re.compile("/compare"))
    expect(page.get_by_text("trained-bpe").first).to_be_visible()

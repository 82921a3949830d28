"""A student checks their merges on Train."""

import pickle

from playwright.sync_api import expect

from tests.analysis.training.test_review import TEXT, student
from tests.browser.controls import as_files, caption, press, save, upload_corpus
from tests.browser.train_page import counter, editor


def test_a_student_finds_their_mistake_and_then_gets_a_yes(visit, new_page, tmp_path):
    def upload_merges(name, data):
        page.get_by_label("Upload your merges").set_input_files(as_files([(name, data)]))

    page = visit("train")
    verdict = page.locator(".tt-verdict")
    press(page, "Check my BPE")
    press(page, "Show an example")
    expect(caption(page)).to_have_text(
        "You merged p + u, which occurs 12 times. u + n occurs 16 times."
    )
    expect(page.get_by_role("region", name="Expected")).to_contain_text("pun+12bun+4")
    expect(page.locator(".tt-yours")).to_contain_text("pu12")
    press(page, "Previous step")
    page.reload()
    expect(counter(page)).to_have_text("0 of 2")

    right, wrong = student(TEXT), student(TEXT, "unweighted")
    step = next(at for at, pair in enumerate(wrong) if pair != right[at])
    page.get_by_label("Course", exact=True).select_option("Stanford CS336")
    upload_corpus(page, "corpus.en", TEXT)
    upload_merges("merges.pkl", pickle.dumps(wrong))
    expect(page.get_by_role("alert").filter(has_text="pickle")).to_be_visible()
    upload_merges("merges.txt", f"{wrong}\r\n".encode("utf-16"))  # as PowerShell's > writes it
    expect(page.locator(".tt-diagnosis")).to_contain_text("counts each distinct word once")
    expect(counter(page)).to_have_text(f"{step} of {step + 1}")

    path = save(page, "Save as an HTML page", "Share").rename(tmp_path / "review.html")
    offline = new_page(offline=True)
    offline.goto(path.as_uri())
    expect(caption(offline)).to_have_text(caption(page).text_content())

    editor(page, "Your merges").fill(repr(right))
    expect(verdict).to_contain_text("All 60 merges are right.Their ties follow the rule 'greatest'")
    press(page, "Steps")
    expect(verdict).to_be_hidden()
    expect(counter(page)).to_have_text("0 of 7")

"""axe-core on our own components, in both themes, and the wish for reduced motion."""

import shutil
import subprocess
import tarfile

import pytest
from playwright.sync_api import expect

from tests.browser.controls import menu, open_dialog, open_your_work, paste_tokenizer, picker, press
from tests.browser.explore_page import share

AXE = "axe-core@4.14.1"
OURS = ".tt"  # Streamlit's own menu is not ours to change
TEXT = "The other café 👍 input"

# Each view's page, its link, and something that it draws last.
VIEWS = {
    "explore": ("", {"tokenizer": "tiny-bpe", "text": TEXT, "merges": 4}, "[data-symbol]"),
    "explore-predict": ("", {"word": 2, "step": 2, "predict": 1}, "[data-symbol]"),
    "compare-text": ("compare", {"text": TEXT}, ".tt-builds"),
    "compare-corpus": ("compare", {"view": "corpus"}, ".tt-worst-lines li"),
    "compare-files": ("compare", {"view": "files"}, ".tt-shared"),
    "train": ("train", {"preset": "sennrich", "step": 3}, ".tt-pair"),
    "train-predict": ("train", {"predict": 1}, "[data-symbol]"),
    "tokens": ("vocabulary", {"id": 266}, ".tt-tree-frame"),
    "merges": ("vocabulary", {"view": "merges"}, ".tt-tree-frame"),
    "bytes": ("vocabulary", {"tokenizer": "tiny-bpe", "view": "bytes"}, ".tt-byte-grid"),
    "checkup": ("checkup", {"tokenizer": "tiny-bpe", "text": TEXT}, ".tt-diff"),
    "tour": ("tour", {}, ".tt-tour-cards"),
    "lesson": ("tour", {"lesson": "order"}, "[data-symbol]"),
    "chat": ("chat", {"word": 1, "mask": 1, "ids": "1 2"}, "[data-symbol]"),
    "explore-unigram": ("", {"tokenizer": "small-unigram", "step": 2}, ".tt-caption"),
    "train-unigram": ("train", {"model": "unigram"}, ".tt-caption"),
    "compare-chat": ("compare", {"view": "chat"}, "table"),
    "compare-diff": ("compare", {"view": "diff"}, ".tt-diff-verdict"),
}

QUICK = ("explore", "chat", "compare-text", "train")

FAULTS = """async (ours) => {
  const { violations } = await axe.run(ours, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    npm = shutil.which("npm") or pytest.skip("needs npm, to fetch axe-core")
    folder = tmp_path_factory.mktemp("axe")
    command = [npm, "pack", AXE, "--ignore-scripts", "--fetch-retries=0"]
    if subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode:
        pytest.skip(f"needs {AXE}, and npm could not fetch it")
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return package.extractfile("package/axe.min.js").read().decode()


def faults_in_both_themes(axe, page, last):
    expect(last).to_be_visible()
    page.add_script_tag(content=axe)
    faults = []
    for scheme, width in (("light", 1366), ("dark", 390)):
        page.set_viewport_size({"width": width, "height": 768})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        expect(last).to_have_css("color-scheme", scheme)
        faults += [f"{scheme}: {fault}" for fault in page.evaluate(FAULTS, OURS)]
    return faults


@pytest.mark.parametrize(
    "view", [pytest.param(v, marks=() if v in QUICK else pytest.mark.long) for v in VIEWS]
)
def test_axe_finds_nothing_serious(axe, visit, view):
    path, link, last = VIEWS[view]
    page = visit(path, **link)
    faults = faults_in_both_themes(axe, page, page.locator(last).first)
    assert not faults, "\n".join(faults[:12])


def test_axe_finds_nothing_serious_in_decoded_ids(axe, visit):
    page = visit()
    menu(page, "Options")
    press(page, "Paste ids")
    page.get_by_label("Your ids").fill("266")
    decoded = page.get_by_label("Decoded text")
    expect(decoded).not_to_be_empty()
    faults = faults_in_both_themes(axe, page, decoded)
    assert not faults, "\n".join(faults[:12])


def test_axe_finds_nothing_serious_in_the_picker_and_its_dialog(axe, visit):
    page = visit()
    paste_tokenizer(page, '["a"]')
    picker(page).click()
    faults = faults_in_both_themes(axe, page, page.get_by_role("listbox"))
    page.keyboard.press("Escape")
    faults += faults_in_both_themes(axe, page, open_dialog(page, "Upload"))
    page.keyboard.press("Escape")
    faults += faults_in_both_themes(axe, page, open_your_work(page))
    assert not faults, "\n".join(faults[:12])


def test_the_check_can_fail(axe, visit):
    page = visit()
    share(page)
    page.add_script_tag(content=axe)
    assert page.evaluate(FAULTS, OURS) == []
    page.get_by_label("Link").evaluate("field => field.removeAttribute('aria-label')")
    assert [fault.split(":")[0] for fault in page.evaluate(FAULTS, OURS)] == ["label"]


@pytest.mark.parametrize("path", ["", "compare"])
def test_a_merge_is_animated_unless_motion_is_reduced(visit, path):
    page = visit(path, text="thing")
    moving = """() => [...document.querySelectorAll(".tt *")].some((element) =>
        getComputedStyle(element).animationName !== "none")"""
    for wish in ("no-preference", "reduce"):
        page.emulate_media(reduced_motion=wish)
        press(page, "First step")
        press(page, "Next step")
        assert page.evaluate(moving) == (wish != "reduce")


@pytest.mark.parametrize("wish", ["no-preference", "reduce"])
def test_compare_glides_to_a_word_unless_motion_is_reduced(visit, page, wish):
    page.set_viewport_size({"width": 1366, "height": 400})
    page.emulate_media(reduced_motion=wish)
    visit("compare", text="thing")
    expect(page.locator(".tt-builds")).to_be_visible()
    jumped = page.locator(".tt-cell.tt-side-0 .tt-chip").first.evaluate(
        """(token) => {
          const top = token.getBoundingClientRect().top;
          token.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
          return token.getBoundingClientRect().top !== top;
        }"""
    )
    assert jumped == (wish == "reduce")

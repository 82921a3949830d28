import pytest

from scripts.make_bundled import MAKERS
from tests.loading.helpers import bundled_document
from viz.loading import load
from viz.loading.bundled import GENERAL_EXAMPLES


@pytest.mark.parametrize("name", MAKERS)
def test_the_file_is_what_the_script_makes(name):
    assert bundled_document(name) == MAKERS[name]()


@pytest.mark.parametrize("name", MAKERS)
def test_nothing_in_ascii_is_unknown(name):
    text = " ".join(f"{chr(code)} a{chr(code)}" for code in range(33, 127))
    assert not load(name).pipeline.trace(text).losses


@pytest.mark.parametrize("text", GENERAL_EXAMPLES.values())
def test_the_unigram_gives_every_text_back(text):
    pipeline = load("small-unigram").pipeline
    assert pipeline.decode(pipeline.encode(text)) == text

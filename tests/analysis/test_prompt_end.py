import pytest

from tests.hub import hub_file
from viz import loading
from viz.analysis.prompt_end import prompt_end


def ending(source, text):
    pipeline = loading.load(source).pipeline
    return prompt_end(pipeline, pipeline.trace(text))


def test_a_space_at_the_end_gets_this_vocabularys_words():
    found = ending(hub_file("openai-community/gpt2"), "The capital of France is ")
    assert (found.kind, found.span, found.examples[0]) == ("space", (24, 25), " Paris")
    assert "“·Paris”" in found.message


def test_the_start_of_longer_tokens():
    found = ending("quark-0.5m", "see th")
    assert (found.kind, found.span, found.examples[0]) == ("prefix", (3, 6), " the")


@pytest.mark.parametrize("text", ["", "a\n", "a😀"])
def test_nothing_to_say(text):
    assert ending("quark-0.5m", text) is None


@pytest.mark.parametrize("text", ["the ", "a #", "a [SEP]"])
def test_a_dropped_space_and_a_marker_start_nothing(text):
    assert ending(hub_file("google-bert/bert-base-uncased"), text) is None

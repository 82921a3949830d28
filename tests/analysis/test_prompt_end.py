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


def test_a_finished_sentence_is_left_alone():
    gpt2 = hub_file("openai-community/gpt2")
    assert ending(gpt2, "Why?") is None
    assert "://" in ending(gpt2, "See http:").examples


def test_an_encoder_completes_nothing_and_a_marker_starts_nothing():
    pipeline = loading.load(hub_file("google-bert/bert-base-uncased")).pipeline
    assert prompt_end(pipeline, pipeline.trace("teach")) is None
    for text in ("the ", "teach", "hugs", "a #", "a [SEP]"):
        assert prompt_end(pipeline, pipeline.trace(text, add_special_tokens=False)) is None

import pytest

from tests.documents import ONE_WORD, PIPELINES, WORDPIECE, random_texts
from tests.hub import hub_file
from viz.analysis.round_trip import Blame, differences
from viz.core.pipeline import Pipeline
from viz.loading import load


def explained(pipeline, text):
    """Each difference as (the text, what it decodes to, the kinds of stage to blame)."""
    trace = pipeline.trace(text)
    [sequence] = trace.sequences
    blame = Blame(trace, sequence, (0, len(text)), trace.losses)
    return [
        (text[slice(*each.span)], each.decoded, [cause.kind for cause in blame.causes(each)])
        for each in differences(pipeline, trace, sequence)
    ]


@pytest.mark.parametrize("name", PIPELINES)
def test_the_differences_turn_the_text_into_the_decoded_text(name):
    pipeline = PIPELINES[name]
    for text in random_texts(name):
        trace = pipeline.trace(text)
        edited, done = "", 0
        for (start, end), decoded in differences(pipeline, trace, trace.sequences[0]):
            assert done <= start <= end
            assert text[start:end] != decoded
            edited += text[done:start] + decoded
            done = end
        assert edited + text[done:] == pipeline.decode(trace.ids), text


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("quark-0.5m", "The 👍 thing\n", []),
        ("quark-0.5m", "a<s>b", [("<s>", "", ["decoder"])]),
        ("tiny-bpe", "Андрей и Анна", [("А", "\ufffd", ["model"])] * 2),
        ("latin1-characters", "OÙ?", [("Ù", "", ["model"])]),
        ("tifinagh-letters", "ⴰⴱ", [("", " ", ["decoder"])]),
        ("letters-and-numbers", "A  b", [("A", "a", ["normalizer"]), (" ", "", ["pre_tokenizer"])]),
        ("letters-and-numbers", "é", [("é", "e", ["normalizer", "normalizer"])]),
        ("wordpiece", "a'b", [("", " ", ["decoder"])] * 2),
        ("wordpiece", "a語", [("語", "", ["model"])]),
        ("limited", "a b a b a b", [(" a b", "", ["truncation"])]),
    ],
)
def test_each_difference_names_its_stage(name, text, expected):
    assert explained(PIPELINES[name], text) == expected


def test_spaces_that_a_normalizer_adds_are_blamed_on_it():
    chinese = WORDPIECE | {"model": WORDPIECE["model"] | {"vocab": {"日": 0, "本": 1}}}
    assert explained(Pipeline(chinese | {"post_processor": None}), "日本") == [
        ("", " ", ["normalizer"])
    ]
    marked = ONE_WORD | {"added_tokens": WORDPIECE["added_tokens"]}
    assert explained(Pipeline(marked), "a[SEP]b") == [("[SEP]", " ", ["decoder", "normalizer"])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I 👍 👍 it", [("👍 👍", " ", ["model"])]),
        ("add ½ cup", [("½", "12", ["normalizer", "model"])]),
        ("ﬁne ™", [("ﬁ", "fi", ["normalizer"]), ("™", "TM", ["normalizer"])]),
    ],
)
def test_t5_is_blamed_only_for_what_it_did(text, expected):
    assert explained(load(hub_file("google-t5/t5-small")).pipeline, text) == expected


def test_each_text_of_a_pair_is_decoded_on_its_own():
    pipeline = PIPELINES["wordpiece"]
    trace = pipeline.trace("a b", "B a")
    assert [differences(pipeline, trace, s) for s in trace.sequences] == [[], [((0, 1), "b")]]

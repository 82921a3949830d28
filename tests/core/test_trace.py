"""What a trace adds to the reference's results: stages, spans, steps and losses."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.core.random_pipelines import CHARSMAP, random_text
from tests.core.reference import added, bpe, build
from viz import loading
from viz.core.errors import TokenizerError
from viz.core.models import base

LOWER_CASE = {"type": "Sequence", "normalizers": [{"type": "NFKC"}, {"type": "Lowercase"}]}
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": True, "trim_offsets": True}
ENDS = {"type": "BertProcessing", "cls": ["[", 8], "sep": ["]", 9]}


def lost(trace):
    return [(loss.sequence, loss.span, loss.kind, loss.stage) for loss in trace.losses]


def test_every_stage_shows_its_pieces_and_their_sources():
    pipeline = build(
        bpe(["f", "i", "fi", "é"], ["f i"]),
        added_tokens=[added("<s>", special=True)],
        normalizer=LOWER_CASE,
        pre_tokenizer={"type": "Whitespace"},
        post_processor=ENDS,
        decoder={"type": "Fuse"},
    )
    stages = pipeline.trace("ﬁ E\u0301<s>").stages
    special = ("<s>", (4, 7))
    words = [("fi", (0, 1)), ("é", (2, 4)), special]
    assert [(s.kind, s.name, [piece[:2] for piece in s.pieces]) for s in stages] == [
        ("added_tokens", "AddedTokens", [("ﬁ E\u0301", (0, 4)), special]),
        ("normalizer", "NFKC", [("fi É", (0, 4)), special]),
        ("normalizer", "Lowercase", [("fi é", (0, 4)), special]),
        ("pre_tokenizer", "Whitespace", words),
        ("model", "BPE", words),
        ("post_processor", "BertProcessing", [("[", None), *words, ("]", None)]),
        ("decoder", "Fuse", [("fié", (0, 4))]),
    ]


@pytest.mark.parametrize(
    "normalizer",
    [
        *({"type": name} for name in ("NFC", "NFD", "NFKC", "NFKD", "Lowercase", "ByteLevel")),
        {"type": "Replace", "pattern": {"Regex": r"\s+|ab"}, "content": "<>"},
        {"type": "Prepend", "prepend": "▁"},
    ],
    ids=lambda entry: entry["type"],
)
def test_spans_cover_the_whole_text_at_every_stage_when_nothing_is_removed(normalizer):
    pipeline = build(normalizer=normalizer, pre_tokenizer=BYTE_LEVEL, added_tokens=[added("<s>")])
    rng = random.Random(0)
    for text in (random_text(rng) for _ in range(100)):
        for stage in pipeline.trace(text).stages:
            covered = {at for piece in stage.pieces for at in range(*piece.span)}
            assert covered == set(range(len(text))), (text, stage)


def test_merge_steps():
    word = build(bpe(["a", "b", "ab", "aba"], ["ab a", "a b"])).trace("babab").words[0]
    assert [(s.kind, s.left, s.right, s.rank, s.position) for s in word.steps] == [
        ("merge", "a", "b", 1, 1),
        ("merge", "ab", "a", 0, 1),
    ]


def test_wordpiece_steps_show_the_misses_and_why_a_word_is_unknown():
    options = {"unk_token": "?", "continuing_subword_prefix": "##", "max_input_chars_per_word": 3}
    pipeline = build({"vocab": {"?": 0, "a": 1, "ab": 2, "##bc": 3}, **options})
    steps = [(step.kind, step.text) for step in pipeline.trace("abc").words[0].steps]
    assert steps == [("miss", "abc"), ("hit", "ab"), ("miss", "##c"), ("unknown", "abc")]
    assert [step.kind for step in pipeline.trace("aaaa").words[0].steps] == ["too_long"]


def test_unigram_steps_show_the_runner_up():
    pipeline = build({"vocab": [["a", -1], ["aa", -3]]})
    _, second, *_ = pipeline.trace("aa").words[0].steps
    assert [(c.text, c.total) for c in second.candidates] == [("a", -2), ("aa", -3)]


@pytest.mark.parametrize(
    ("parts", "text", "offsets"),
    [
        ({"model": bpe([*"abc", "ab"], ["a b"])}, "éaXbc", [(1, 4), (4, 5)]),
        (
            {"model": bpe(["?", "a", "<0xC3>", "<0xA9>"], unk_token="?", byte_fallback=True)},
            "Xéa",
            [(1, 2), (1, 2), (0, 1), (2, 3)],
        ),
        (
            {
                "model": bpe(
                    ["a", "<0x23>", "<0x62>"], byte_fallback=True, continuing_subword_prefix="#"
                )
            },
            "ab",
            [(0, 1), (1, 2), (1, 2)],
        ),
        (
            {"normalizer": {"type": "Precompiled", "precompiled_charsmap": CHARSMAP}},
            "\x01ab",
            [(1, 2), (2, 3)],
        ),
    ],
)
def test_offsets_point_at_the_true_characters_where_the_reference_slips(parts, text, offsets):
    assert build(**parts).trace(text).offsets == offsets


def test_dropout_is_off_and_a_shared_id_decodes_to_its_last_entry():
    assert build(bpe(["a", "aa"], ["a a"], dropout=1.0)).trace("aa").tokens == ["aa"]
    assert build({"vocab": {"a": 0, "b": 0}, "merges": []}).decode([0]) == "b"


def test_an_added_token_that_normalizes_to_nothing_is_never_found():
    strip = {"type": "Strip", "strip_left": True, "strip_right": True}
    pipeline = build(normalizer=strip, added_tokens=[added(" ", normalized=True)])
    assert [word.text for word in pipeline.trace("é b").words] == ["é b"]


def test_text_that_replace_puts_in_front_appears_once():
    mark = {"type": "Replace", "pattern": {"Regex": "^"}, "content": "X"}
    normalizer = {"type": "Sequence", "normalizers": [mark, {"type": "Lowercase"}]}
    assert build(normalizer=normalizer).trace("A").words[0].text == "xa"


def test_a_character_is_lost_once_if_any_of_its_bytes_is():
    trace = build(bpe(["a", "Ã"]), pre_tokenizer=BYTE_LEVEL).trace("aé😀")
    assert lost(trace) == [(0, (1, 2), "dropped", "model"), (0, (2, 3), "dropped", "model")]
    assert trace.lost_characters == 2


def test_marks_that_change_places_are_each_lost():
    trace = build(bpe("a"), normalizer={"type": "NFD"}).trace("a\u0301\u0323")
    assert [loss.span for loss in trace.losses] == [(1, 2), (2, 3)]


def test_what_a_normalizer_or_pre_tokenizer_removes_is_not_lost():
    pipeline = build(
        bpe("a"), normalizer={"type": "StripAccents"}, pre_tokenizer={"type": "Whitespace"}
    )
    assert lost(pipeline.trace("a\u0301  a")) == []


def test_unknown_and_truncated_characters_in_a_pair():
    pipeline = build(bpe("?a", unk_token="?"), truncation={"max_length": 4, "direction": "Left"})
    assert lost(pipeline.trace("aX", "aaaa")) == [
        (0, (1, 2), "unknown", "model"),
        (1, (0, 2), "truncated", "truncation"),
    ]


def test_a_text_that_the_template_leaves_out_is_lost():
    first = [{"Sequence": {"id": "A", "type_id": 0}}]
    template = {"type": "TemplateProcessing", "single": first, "pair": first}
    pipeline = build(bpe("a"), post_processor=template, truncation={"max_length": 3})
    assert lost(pipeline.trace("a", "aaa")) == [
        (1, (0, 2), "dropped", "post_processor"),
        (1, (2, 3), "truncated", "truncation"),
    ]


def test_a_modified_copy_leaves_the_original_alone():
    pipeline = build(bpe(["a", "aa", "aaa"], ["a a", "aa a"]), normalizer=LOWER_CASE)
    assert pipeline.trace("AAA").tokens == ["aaa"]
    assert pipeline.modified(merges=1).trace("AAA").tokens == ["aa", "a"]
    assert pipeline.modified(leave_out=["normalizer.normalizers[1]"]).trace("Aaa").tokens == ["aa"]
    assert pipeline.trace("AAA").tokens == ["aaa"]


def test_changing_a_result_does_not_change_the_next():
    pipeline = build(bpe("a"))
    trace = pipeline.trace("a")
    for result in (trace.ids, trace.tokens, trace.offsets, trace.words[0].tokens):
        result.clear()
    again = pipeline.trace("a")
    assert (again.ids, again.tokens, again.offsets) == ([0], ["a"], [(0, 1)])


def test_threads_share_a_pipeline_while_its_cache_turns_over(monkeypatch):
    monkeypatch.setattr(base, "_CACHE_SIZE", 100)
    pipeline = loading.load("quark-0.5m").pipeline
    rng = random.Random(0)
    texts = [random_text(rng) * 5 for _ in range(400)]

    def results(text):
        trace = pipeline.trace(text)
        return trace.ids, trace.offsets, trace.decoded, [word.steps for word in trace.words]

    expected = list(map(results, texts))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(results, texts)) == expected
    finally:
        sys.setswitchinterval(interval)


def test_the_word_cache_is_bounded_by_size(monkeypatch):
    monkeypatch.setattr(base, "_CACHE_SIZE", 2_000)
    pipeline = build(bpe("0123456789"), pre_tokenizer={"type": "WhitespaceSplit"})
    pipeline.trace(" ".join(str(number) * 40 for number in range(500)) + " " + "1" * 5_000)
    assert 0 < sum(map(len, pipeline.model._cache)) < 2_300


def test_a_lone_surrogate_is_refused():
    with pytest.raises(TokenizerError, match=r"lone surrogate, U\+D800, at index 1"):
        build().trace("a\ud800")

"""Refusals: of what we do not know, and of files that ask for too much."""

import re

import pytest

from tests.core.random_pipelines import CHARSMAP, charsmap
from tests.core.reference import added, bpe, build
from viz.core import limits
from viz.core.errors import TokenizerError

LONG = 200_000
MEMBERS = {
    "normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
    "decoder": "decoders",
}
TEXT = {"Sequence": {"id": "A", "type_id": 0}}
PADDING = {"strategy": "BatchLongest", "pad_id": 0, "pad_token": "_"}


def sequence(key, members):
    return {key: {"type": "Sequence", MEMBERS[key]: members}}


def replace(pattern, content="x"):
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def template(items, **special_tokens):
    entry = {"single": items, "pair": items, "special_tokens": special_tokens}
    return {"post_processor": {"type": "TemplateProcessing", **entry}}


def wordpiece(*tokens):
    options = {"unk_token": "?", "continuing_subword_prefix": "##"}
    return {"type": "WordPiece", "vocab": bpe(["?", *tokens])["vocab"], **options}


def unigram(*pieces):
    return {"type": "Unigram", "unk_id": 0, "vocab": [[piece, -1.0] for piece in ("?", *pieces)]}


def refused(message):
    return pytest.raises(TokenizerError, match=re.escape(message).replace("…", ".*"))


@pytest.mark.parametrize("key", MEMBERS)
def test_an_unknown_component_is_refused_by_name_and_place(key):
    with refused(f"{key}: unknown type 'Novel'"):
        build(**{key: {"type": "Novel"}})
    with refused(f"{key}.{MEMBERS[key]}[0]: unknown type 'Novel'"):
        build(**sequence(key, [{"type": "Novel"}]))


@pytest.mark.parametrize("key", MEMBERS)
def test_sequence_nesting(key):
    parts = sequence(key, [])
    for _ in range(limits.MAX_NESTING - 1):
        parts = sequence(key, [parts[key]])
    assert build(**parts).trace("a").ids == [0]
    with refused(f"{key}: Sequence nesting is deeper than the limit of 32"):
        build(**sequence(key, [parts[key]]))


BAD_FILES = {
    "version: expected one of 1.0, 2.0; found '3.0'": {"version": "3.0"},
    "model: unknown type 'Novel'": {"model": {"type": "Novel"}},
    "model.merges[1]: …needs 'aaa'": {"model": bpe(["a", "aa"], ["a a", "aa a"])},
    "model.vocab: has a lone surrogate": {"model": bpe(["\ud800"])},
    "normalizer.content: has a lone surrogate": {"normalizer": replace("a", "\udc00")},
    "normalizer.precompiled_charsmap: broken": {"normalizer": {"precompiled_charsmap": "AAAA"}},
    "broken charsmap: its trie": {
        "normalizer": {"precompiled_charsmap": charsmap({"a": "b" * 2_000})}
    },
    "normalizer: …limit of 1,000 members": sequence("normalizer", [{"type": "NFC"}] * 1_001),
    "model.end_of_word_suffix: …limit of 32": {"model": bpe("a", end_of_word_suffix="x" * 33)},
    "post_processor.single: …limit of 1,000": template([TEXT] * 1_001),
    "post_processor.single: …limit of 1,000 items": template(
        [{"SpecialToken": {"id": "x", "type_id": 0}}] * 2,
        x={"ids": [0] * 600, "tokens": ["x"] * 600},
    ),
    "reads BertProcessing as RobertaProcessing": {
        "post_processor": {"type": "BertProcessing", "cls": ["[", 0], "sep": ["]", 0]}
        | {"trim_offsets": True, "add_prefix_space": True}
    },
    "padding.strategy.Fixed: …limit": {"padding": PADDING | {"strategy": {"Fixed": 10**12}}},
    "padding.pad_to_multiple_of: …limit": {"padding": PADDING | {"pad_to_multiple_of": 10**12}},
    "repeat count is past the limit": {"normalizer": replace("a{" + "9" * 5_000 + "}")},
    "normalizer.pattern.Regex: …limit of 50,000": {"normalizer": replace("((a{999}){999}){999}")},
    "decoder.pattern.Regex: …limit of 50,000": {"decoder": replace("(" * 30 + "a" + ")+" * 30)},
    "normalizers[2]…limit of 50,000": sequence("normalizer", [replace("a{20000}")] * 3),
    "groups nest deeper than the limit": {"normalizer": replace("(" * 5_000)},
    "brackets nest deeper than the limit": {"normalizer": replace("[" * 5_000)},
    "repeats nest deeper than the limit": {"normalizer": replace("a" + "{1}" * 5_000)},
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_file_past_a_limit_is_refused_when_it_is_read(message):
    with refused(message):
        build(**BAD_FILES[message])


GROWS = "makes the text more than 40 times as long"
WORKS = "takes the work past the limit"
TOO_MUCH = {
    f"normalizer: Replace {GROWS}": {"normalizer": replace("a", "x" * 100)},
    f"normalizers[5]: Replace {GROWS}": sequence("normalizer", [replace("a", "aa")] * 100),
    f"normalizer: Prepend {GROWS}": {"normalizer": {"prepend": "x" * 100_000}},
    f"added_tokens: AddedTokens {GROWS}": {
        "normalizer": replace("a", " "),
        "added_tokens": [added(" ", rstrip=True, normalized=True)],
    },
    f"post_processor: TemplateProcessing {GROWS}": template([TEXT] * 100),
    f"decoder: Replace {GROWS}": {"decoder": replace(".", "x" * 1_000)},
    f"BPEDecoder {GROWS}": sequence("decoder", [{"type": "BPEDecoder", "suffix": ""}] * 100),
    f"FixedLength {WORKS}": sequence(
        "pre_tokenizer", [{"type": "FixedLength", "length": 1}] * 1_000
    ),
    f"model: Unigram {WORKS}": {"model": unigram(*("a" * n + "b" for n in range(40, 1_900)))},
    "these ids decode to 20,000,000 characters": {
        "model": bpe(["?" * 10_000], unk_token="?" * 10_000)
    },
}


@pytest.mark.parametrize("message", TOO_MUCH)
def test_trace_itself_refuses_a_run_past_a_limit(message):
    pipeline = build(**TOO_MUCH[message])
    with refused(message):
        pipeline.trace("a" * 2_000)
    assert pipeline.trace("").ids == []


@pytest.mark.parametrize("pattern", ["(a|aa)+$", "(a|aa)+$|"])
def test_a_slow_regex_runs_out_of_time(pattern, monkeypatch):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.05)
    with refused("normalizer: Replace has a regex that ran past its time limit"):
        build(normalizer=replace(pattern)).trace("a" * 80 + "b")


def test_the_largest_growth_of_real_normalizers_is_allowed():
    pipeline = build(**sequence("normalizer", [{"type": "NFKC"}, {"type": "ByteLevel"}]))
    assert len(pipeline.trace("\ufdfa" * 1_000).ids) == 33_000


def test_padding_up_to_its_limit():
    pipeline = build(padding=PADDING | {"strategy": {"Fixed": limits.MAX_PADDING}})
    assert len(pipeline.trace("a").ids) == limits.MAX_PADDING


WHOLE = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
# Were any of these quadratic, it would take minutes.
LONG_INPUTS = {
    "BPE": ({"model": bpe(["a", "aa", "aaaa"], ["a a", "aa aa"])}, "a", LONG // 4),
    "WordPiece": ({"model": wordpiece("a", "##a", "##aaaa", "b" * LONG)}, "a", LONG // 4 + 3),
    "Unigram": ({"model": unigram("a", "aaaa", "b" * LONG)}, "a", LONG // 4),
    "WordLevel": ({"model": WHOLE}, "a", 1),
    "marks": ({"model": WHOLE, "normalizer": {"type": "NFC"}}, "\u0301\u0323", 1),
    "flags": ({"model": WHOLE, "normalizer": {"precompiled_charsmap": CHARSMAP}}, "🇳🇴", 1),
    "spaces": (
        {"model": WHOLE, "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": True}},
        " ",
        1,
    ),
    "a long regex": ({"model": WHOLE, "normalizer": replace("a" * 10_000)}, "a", 1),
    "added tokens": ({"added_tokens": [added(f"<{n}>") for n in range(20_000)]}, "<12>", LONG // 4),
}


@pytest.mark.parametrize("name", LONG_INPUTS)
def test_a_long_unbroken_text(name):
    parts, unit, tokens = LONG_INPUTS[name]
    trace = build(**parts).trace(unit * (LONG // len(unit)))
    assert len(trace.ids) == tokens
    assert trace.stages[-1].pieces[-1].span[1] == LONG

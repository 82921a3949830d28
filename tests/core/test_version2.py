"""Files saved by `tokenizers` 1.0.0, against the answers that record_version2.py took from it."""

import json
import os
from pathlib import Path

import pytest

from tests.core.random_regexes import marker_document
from tests.core.reference import added, bpe, build
from tests.core.soundness import assert_sound
from viz.analysis.spelling import spelling_of
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline

RECORDED = Path(os.environ.get("TOKENTRACE_VERSION2", Path(__file__).with_name("version2.jsonl")))
RECORDS = [json.loads(line) for line in RECORDED.read_bytes().splitlines()]


def test_saved_files_give_the_recorded_results():
    records = [record for record in RECORDS if "document" in record]
    for record in records:
        pipeline = Pipeline(record["document"])
        assert pipeline.document["version"] == "2.0"
        for answer in record["answers"]:
            trace = pipeline.trace(*answer["input"])
            decoded = [pipeline.decode(trace.ids, skip) for skip in (True, False)]
            results = [trace.ids, trace.type_ids, trace.attention_mask, *decoded]
            assert results == answer["results"], (answer["input"], record["document"])
            assert_sound(trace)
    assert len({record["document"]["model"]["type"] for record in records}) == 4


def test_regexes_give_the_recorded_matches_or_are_refused():
    records = [record for record in RECORDS if "regex" in record]
    refused = 0
    for record in records:
        try:
            pipeline = Pipeline(marker_document(record["regex"], record["syntax"]))
        except TokenizerError:
            refused += 1
            continue
        assert {text: pipeline.trace(text).decoded for text in record["marked"]} == record["marked"]
    assert refused < len(records) / 3


def byte_level(**parts):
    model = bpe(["<s>", "a", "Ġ", "Ġa", "Ã", "©"], [["Ġ", "a"]], byte_level=True)
    pattern = {"Regex": {"pattern": r" ?\p{L}+", "syntax": "fancy_regex"}}
    return build(
        model,
        version="2.0",
        piece_normalizer={"type": "PrefixSpace"},
        pre_tokenizer={"type": "Split", "pattern": pattern},
        **parts,
    )


def metaspace(prepend, match, **parts):
    entry = {"type": "Metaspace", "replacement": "▁", "prepend": prepend, "whitespace_match": match}
    return build(version="2.0", piece_normalizer=entry, **parts)


def test_the_piece_normalizer_and_the_byte_spelling_are_stages():
    template = {"single": [{"ids": [0]}, {"seq": "A"}], "pair": [{"seq": "A"}, {"seq": "B"}]}
    pipeline = byte_level(
        added_tokens=[added("<s>", special=True)],
        post_processor={"type": "TemplateProcessing", **template},
    )
    trace = pipeline.trace("a é")
    assert [(s.kind, s.name, [piece.text for piece in s.pieces]) for s in trace.stages] == [
        ("added_tokens", "AddedTokens", ["a é"]),
        ("normalizer", "PrefixSpace", [" a é"]),
        ("pre_tokenizer", "Split", [" a", " é"]),
        ("pre_tokenizer", "ByteLevel", ["Ġa", "ĠÃ©"]),
        ("model", "BPE", ["Ġa", "Ġ", "Ã", "©"]),
        ("post_processor", "TemplateProcessing", ["<s>", "Ġa", "Ġ", "Ã", "©"]),
        ("decoder", "ByteLevel", [" a é"]),
    ]
    assert trace.offsets == [(0, 0), (0, 1), (1, 2), (2, 3), (2, 3)]


@pytest.mark.parametrize(
    ("prepend", "match", "text", "words"),
    [
        ("always", "any_unicode", "a \n b ", ["▁a▁b"]),
        ("always", "any_unicode", "a ▁b", ["▁a▁b"]),
        ("always", "any_unicode", " \n", []),
        ("never", "any_unicode", " a b", ["a▁b"]),
        ("always", "only_space", "a\n b<s>c", ["▁a\n▁b", "▁c"]),
        ("first", "only_space", "a<s>b", ["▁a", "b"]),
        ("first", "only_space", "<s>b", ["b"]),
    ],
)
def test_metaspace(prepend, match, text, words):
    pipeline = metaspace(prepend, match, added_tokens=[added("<s>", normalized=True)])
    assert [word.text for word in pipeline.trace(text).words] == words


def test_first_means_the_first_piece_even_after_strip():
    strip = {"type": "Strip", "strip_left": True, "strip_right": True}
    assert metaspace("first", "only_space", normalizer=strip).trace(" a").words[0].text == "▁a"


def test_an_added_token_decodes_intact_under_byte_level():
    pipeline = byte_level(added_tokens=[added("éa")])
    assert pipeline.trace("aéa").decoded == " aéa"
    assert pipeline.detokenizer.token(6) == "éa"


def test_spelling_knows_the_new_stages():
    assert spelling_of(byte_level()).bytes_of("Ġa") == b" a"
    assert spelling_of(metaspace("always", "only_space")).bytes_of("▁a") == b" a"


def test_the_new_stages_can_be_left_out():
    pipeline = byte_level()
    assert pipeline.modified(leave_out=["piece_normalizer"]).trace("a a").tokens == ["a", "Ġa"]
    assert pipeline.modified(leave_out=["model.byte_level"]).trace("a").words[0].text == " a"
    assert pipeline.modified(merges=0).trace("a").tokens == ["Ġ", "a"]


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("piece_normalizer", "Lowercase"),
        ("pre_tokenizer", "Metaspace"),
        ("post_processor", "BertProcessing"),
    ],
)
def test_a_component_that_version_2_lacks_is_refused(key, name):
    with pytest.raises(TokenizerError, match=f"^{key}.*'{name}'"):
        build(version="2.0", **{key: {"type": name}})

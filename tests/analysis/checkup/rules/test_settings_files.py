"""The rules on a folder's settings, the flags of added tokens, and stages that do not fit."""

import pickle

import pytest
from tokenizers import Tokenizer

from tests.analysis.checkup import files
from tests.analysis.checkup.files import (
    added,
    bert_like,
    changed,
    found,
    gpt_like,
    llama_like,
    load_document,
    t5_like,
    with_suffix,
)
from tests.loading.folders import write
from tests.loading.helpers import bundled_document
from viz.analysis.checkup import diagnose
from viz.analysis.checkup.repairs.repaired_copy import repair
from viz.loading import load, parts
from viz.saving.export import to_json

SPECIALS = [added("<s>", 257), added("</s>", 258), added("<pad>", 259)]
ROLES = {"bos_token": "<s>", "eos_token": "</s>", "pad_token": "<pad>"}
IDS = {"bos_token_id": 257, "eos_token_id": 258, "pad_token_id": 259, "vocab_size": 260}
STARTS = parts.template(["<s>"], [], {"<s>": 257})
QUARK = bundled_document("quark-0.5m")


def in_folder(path, settings=(), config=(), document=(), **more):
    write(
        path,
        tokenizer_json=gpt_like(added_tokens=SPECIALS) | dict(document),
        tokenizer_config_json={"tokenizer_class": "TokenizersBackend"} | ROLES | dict(settings),
        config_json=IDS | dict(config),
        **more,
    )
    return diagnose(load(path))


def test_a_folder_that_agrees_gets_no_finding(tmp_path):
    listed = {token["id"]: token for token in SPECIALS}
    more = {"generation_config_json": {"eos_token_id": [97, 258]}, "special_tokens_map_json": ROLES}
    config = {"vocab_size": 320, "eos_token_id": 97}
    assert in_folder(tmp_path, {"added_tokens_decoder": listed}, config, **more) == []


@pytest.mark.parametrize(
    ("expected", "words", "faults"),
    [
        (
            "warning settings_only",
            "'<x>'",
            {"settings": {"extra_special_tokens": ["<x>"]}, "config": {"vocab_size": 261}},
        ),
        (
            "warning settings_ids",
            "the id 258, but it gets 257, and 258 is the id of '</s>'",
            {"settings": {"added_tokens_decoder": {258: SPECIALS[0]}}},
        ),
        ("warning settings_ids", "added_tokens.json gives", {"added_tokens_json": {"<s>": 300}}),
        (
            "warning ignored_tokens",
            "'<x>'",
            {"settings": {"added_tokens_decoder": {}}, "added_tokens_json": {"<x>": 260}},
        ),
        (
            "warning settings_flags",
            "sets lstrip to true for '<s>'",
            {"settings": {"added_tokens_decoder": {257: SPECIALS[0] | {"lstrip": True}}}},
        ),
        (
            "warning settings_roles",
            "Transformers takes '<s>'",
            {"settings": {"bos_token": "<pad>"}, "special_tokens_map_json": ROLES},
        ),
        ("warning config_eos", "has 97 ('a')", {"generation_config_json": {"eos_token_id": [97]}}),
        ("warning config_bos", "has 999 (no token)", {"config": {"bos_token_id": 999}}),
        ("note config_pad", "has 97", {"config": {"pad_token_id": 97}}),
        ("error missing_rows", "gives 'ab'", {"config": {"vocab_size": 256}}),
        ("warning missing_rows", "'<pad>'", {"config": {"text_config": {"vocab_size": 259}}}),
        ("note spare_rows", "32,000 rows", {"config": {"vocab_size": 32_000}}),
        (
            "warning padding_is_end",
            "'</s>' is both",
            {"settings": {"pad_token": "</s>"}, "config": {"pad_token_id": 258}},
        ),
        (
            "warning role_not_special",
            "'<pad>' is the model's PAD",
            {"document": {"added_tokens": [*SPECIALS[:2], added("<pad>", 259, special=False)]}},
        ),
        (
            "warning doubled_start",
            "'<s>' before each text 2 times",
            {"document": {"post_processor": parts.template(["<s>"] * 2, [], {"<s>": 257})}},
        ),
        (
            "warning double_bos",
            "'<s>'",
            {
                "document": {"post_processor": STARTS},
                "chat_template_jinja": "{{ bos_token }}"
                "{% for m in messages %}{{ m.content }}{{ eos_token }}{% endfor %}",
            },
        ),
        ("error template_error", "", {"chat_template_jinja": "{% for %}"}),
    ],
)
def test_each_fault_of_a_folder_is_one_finding(tmp_path, expected, words, faults):
    (finding,) = in_folder(tmp_path, **faults)
    assert f"{finding.severity} {finding.rule}" == expected
    assert words in finding.message


def with_added(document, *tokens):
    return document | {"added_tokens": [*document.get("added_tokens", []), *tokens]}


def library(loaded):
    return Tokenizer.from_str(to_json(loaded.pipeline))


def before_and_after(document, rule):
    """The one finding of this rule, and the library's tokenizer before and after its repair."""
    loaded = load_document(document)
    (finding,) = [each for each in diagnose(loaded) if each.rule == rule]
    repaired = repair(loaded, [pickle.loads(pickle.dumps(finding.repair))]).loaded
    assert rule not in [each.rule for each in diagnose(repaired)]
    return finding, library(loaded), library(repaired)


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (
            with_added(llama_like(), *(added(t, at) for at, t in enumerate(files.BYTE_TOKENS, 1))),
            "byte tokens",
        ),
        (with_added(llama_like(), added("<0x0A>", 11)), "byte token '<0x0A>' is"),
        (with_added(gpt_like(["Ġ a", "Ġa b"]), added("Ġab", 257)), "ordinary token 'Ġab'"),
    ],
)
def test_pieces_that_are_marked_special_vanish_in_decoding(document, words):
    assert list(found(document)) == ["special_pieces"]
    finding, before, after = before_and_after(document, "special_pieces")
    text = finding.example
    assert words in finding.message
    assert before.decode(before.encode(text).ids) != after.decode(after.encode(text).ids) == text


@pytest.mark.parametrize(
    ("rule", "document"),
    [
        ("missed_normalized", with_added(llama_like(), added("</s>", 286, normalized=True))),
        ("missed_single_word", with_added(gpt_like(), added("</s>", 257) | {"single_word": True})),
    ],
)
def test_a_special_token_that_is_missed_after_a_word(rule, document):
    assert list(found(document)) == [rule]
    finding, before, after = before_and_after(document, rule)
    token_id = before.token_to_id("</s>")
    assert token_id not in before.encode(finding.example).ids
    assert token_id in after.encode(finding.example).ids


@pytest.mark.parametrize("flag", ["lstrip", "rstrip"])
def test_a_token_that_swallows_a_newline(flag):
    document = with_added(gpt_like(), added("<|end|>", 257) | {flag: True})
    finding, before, after = before_and_after(document, "swallowed_whitespace")
    assert 10 not in before.encode(finding.example).ids
    assert 10 in after.encode(finding.example).ids


def test_flags_that_do_no_harm_are_left_alone():
    assert found(with_added(gpt_like(), added("<mask>", 257) | {"lstrip": True})) == {}
    assert found(with_added(gpt_like(), added("<s>", 257, normalized=True))) == {}
    assert found(with_added(bert_like(), added("[X]", 55) | {"rstrip": True})) == {}


def test_added_tokens_that_cut_into_common_words():
    document = with_added(QUARK, added("th", QUARK["model"]["vocab"].get("th", 500), False, True))
    finding = found(document)["cutting_added_tokens"]
    assert (finding.tokens, finding.example) == (("th",), " the")
    assert library(load_document(document)).encode(" the").tokens == ["Ġ", "th", "e"]
    rare = with_added(QUARK, added("zymurgy", 500, False, True))
    assert "cutting_added_tokens" not in found(rare)


WORDS = [["▁the", -1.0], ["▁cat", -1.0]]
WHITESPACE = {"type": "Whitespace"}


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (QUARK | {"pre_tokenizer": WHITESPACE}, "spelled in bytes"),
        (QUARK | {"pre_tokenizer": None, "decoder": None}, "spelled in bytes"),
        (QUARK | {"pre_tokenizer": files.METASPACE}, "spelled in bytes"),
        (gpt_like(pre_tokenizer=WHITESPACE), "spelled in bytes"),
        (t5_like(WORDS, pre_tokenizer=WHITESPACE), "writes a space as ▁"),
        (t5_like(WORDS, pre_tokenizer=files.BYTE_LEVEL), "writes a space as ▁"),
        (llama_like(normalizer=None), "writes a space as ▁"),
        (changed(bert_like(), continuing_subword_prefix="@@"), "inside of a word with ##"),
        (changed(with_suffix(), end_of_word_suffix=None), "end of a word with </w>"),
    ],
)
def test_stages_that_do_not_fit_the_vocabulary_are_named_and_not_their_symptoms(document, words):
    assert list(found(document)) == ["wrong_stages"]
    finding, before, after = before_and_after(document, "wrong_stages")
    assert words in finding.message
    assert set(finding.tokens).isdisjoint(before.encode(finding.example).tokens)
    assert not set(finding.tokens).isdisjoint(after.encode(finding.example).tokens)


@pytest.mark.parametrize("stage", [files.BYTE_LEVEL, files.METASPACE])
def test_a_stage_whose_mark_the_vocabulary_lacks(stage):
    findings = found(bert_like(pre_tokenizer=stage))
    assert list(findings) == ["wrong_stages"]
    assert findings["wrong_stages"].message.startswith(stage["type"])


def test_a_cased_vocabulary_behind_a_lower_casing_normalizer():
    document = gpt_like(
        ["T h", "Th e", "I t", "H e", "A n", "a b"], normalizer={"type": "Lowercase"}
    )
    assert found(document)["lower_cased"].tokens == ("Th", "The", "It", "He", "An")
    letters = [added(letter, document["model"]["vocab"][letter]) for letter in "Aa"]
    assert "lower_cased" not in found(document | {"normalizer": None, "added_tokens": letters})

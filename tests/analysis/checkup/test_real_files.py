from functools import cache

import pytest
from tokenizers import Tokenizer

from tests.hub import hub_file
from tests.loading.folders import hub_folder
from tests.real_files import real_file
from viz.analysis.checkup import check, diagnose
from viz.analysis.finding import Finding
from viz.loading import load
from viz.loading.bundled import BUNDLED
from viz.saving.export import to_json


@cache
def findings(name):
    return check(load(name))


def the(name, words):
    (finding,) = [finding for finding in findings(name) if words in finding.message]
    return finding


def library(name):
    return Tokenizer.from_str(to_json(load(name).pipeline))


def test_a_finding_has_only_its_public_fields():
    first = findings("tiny-bpe")[0]
    assert (type(first), first.rule) == (Finding, "missing_bytes")


@pytest.mark.parametrize("name", BUNDLED)
def test_findings_are_complete_and_most_severe_first(name):
    severities = [finding.severity for finding in findings(name)]
    assert severities == sorted(severities, key=["error", "warning", "note"].index)
    assert ("error" in severities) == (name in ("tiny-bpe", "latin1-characters"))
    for finding in findings(name):
        assert finding.message.endswith(".") and finding.fix.endswith(".")
        assert finding.place and finding.example


def test_tiny_bpe_loses_two_bytes_to_damaged_entries():
    lost = the("tiny-bpe", "Bytes 0x90 and 0x91 have no token, so they vanish")
    tokenizer = library("tiny-bpe")
    assert (lost.severity, lost.place, lost.example) == ("error", "model.vocab", "👍")
    assert tokenizer.decode(tokenizer.encode(lost.example).ids) == "\ufffd"
    assert "entries 240 and 241" in lost.fix

    damaged = the("tiny-bpe", "'IJ' and 'ij' can never be produced")
    assert "damaged 'Ĳ' (U+0132) and 'ĳ' (U+0133)" in damaged.message
    assert tokenizer.encode(damaged.example).tokens == ["</s>", "I", "J"]
    assert len(findings("tiny-bpe")) == 2


def test_quark_never_produces_its_mask():
    (finding,) = findings("quark-0.5m")
    assert "'<mask>' is never produced. It is named like a special token" in finding.message
    assert "<mask>" not in library("quark-0.5m").encode(finding.example).tokens


def test_tifinagh_letters():
    name = "tifinagh-letters"
    tokenizer = library(name)
    newlines = the(name, "One newline is a token, but two")
    assert tokenizer.encode(newlines.example).tokens == ["<s>", "<unk>", "</s>"]
    letters = the(name, "no decoder, so decoding puts spaces between letters").example
    assert tokenizer.decode(tokenizer.encode(letters).ids) == " ".join(letters) != letters
    pair = the(name, "The template for a pair lacks '<s>' and '</s>'")
    assert pair.place == "post_processor.pair"
    assert tokenizer.encode(pair.example, pair.example).tokens == [pair.example] * 2


def test_letters_and_numbers():
    name = "letters-and-numbers"
    tokenizer = library(name)
    word = the(name, "every word of two or more letters becomes '[UNK]'").example
    assert tokenizer.encode(word).tokens == ["[UNK]"]
    underscore = the(name, "'_' is ordinary text but marked as special, so decoding deletes it")
    assert underscore.example == "a_a"
    assert tokenizer.decode(tokenizer.encode("a_a").ids) == "a a"
    assert the(name, "lower-cases the text and strips accents").severity == "note"


def test_latin1_characters_has_no_unknown_token():
    (finding,) = findings("latin1-characters")
    assert "no unknown token" in finding.message and "'Ù', a carriage return" in finding.message
    assert library("latin1-characters").encode(finding.example).ids == []


@pytest.mark.parametrize(
    ("repo", "warnings"),
    [
        ("openai-community/gpt2", []),
        ("FacebookAI/roberta-base", ["unregistered_special"]),  # <|endoftext|>
        pytest.param("FacebookAI/xlm-roberta-base", [], marks=pytest.mark.long),
        ("google-bert/bert-base-uncased", []),
        ("google-t5/t5-small", ["unknown_characters"]),  # such as < and {
        ("answerdotai/ModernBERT-base", []),  # it lacks only the bytes that UTF-8 never uses
    ],
)
def test_no_false_alarms(repo, warnings):
    path, shares = hub_file(repo), []
    diagnoses = diagnose(load(path), shares.append)
    assert [(d.severity, d.rule) for d in diagnoses if d.severity != "note"] == [
        ("warning", rule) for rule in warnings
    ]
    assert len(diagnoses) <= 6
    assert shares == sorted(shares) and shares[-1] == 1 and len(set(shares)) > 50

    tokenizer = Tokenizer.from_file(path)
    for diagnosis in diagnoses:
        for token in diagnosis.tokens if diagnosis.never_produced else ():
            token_id = tokenizer.token_to_id(token)
            text = tokenizer.decode([token_id]).removeprefix("##")
            assert token_id not in tokenizer.encode(f"{text} q{text} {text}").ids


def test_smollm2_really_drops_control_characters():
    path = hub_file("HuggingFaceTB/SmolLM2-135M-Instruct")
    (finding,) = check(load(path))
    assert finding.severity == "error"
    assert "0x04, 0x06, 0x13, 0x14, 0x16, 0x1D, 0xF1 and 0xF2 have no token" in finding.message
    assert Tokenizer.from_file(path).encode(finding.example).ids == []


def test_smollm2s_folder_pads_with_its_end_token():
    found = diagnose(load(hub_folder("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")))
    assert [each.rule for each in found] == [
        "missing_bytes",
        "padding_is_end",
        "hidden_prompt",
    ]


@pytest.mark.parametrize(
    "path",
    [
        "sentencepiece/tokenizer.model.v1",
        "gguf/ggml-vocab-phi-3.gguf",
        *(
            pytest.param(path, marks=pytest.mark.long)
            for path in (
                "tekken/tekken_240718.json",
                "llama3/tokenizer.model",
                "qwen/qwen.tiktoken",
                "gguf/ggml-vocab-command-r.gguf",
                "gguf/ggml-vocab-gemma-4.gguf",
                "gguf/ggml-vocab-bert-bge.gguf",
            )
        ),
    ],
)
def test_the_makers_files_get_no_error(path):
    assert [each.message for each in check(load(real_file(path))) if each.severity == "error"] == []


@pytest.mark.long
@pytest.mark.parametrize("name", ["o200k_base", "o200k_harmony"])
def test_openais_encodings_get_only_notes(name, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(real_file("tiktoken-cache")))
    assert {each.severity for each in check(load(name))} == {"note"}

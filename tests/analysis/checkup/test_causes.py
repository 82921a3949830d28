"""Real files with one fault put in: the finding names the cause, and its advice cures it."""

import json
import shutil

import pytest
from sentencepiece.sentencepiece_model_pb2 import ModelProto

import viz
from tests.analysis.checkup.files import added, found, gpt_like
from tests.loading.gguf_files import byte_level_keys, gguf_bytes
from tests.real_files import real_file


def faults(tokenizer):
    return {each.rule: each for each in viz.check(tokenizer) if each.severity != "note"}


@pytest.mark.long
def test_a_gguf_file_that_names_no_split():
    data = real_file("gguf/ggml-vocab-llama-bpe.gguf").read_bytes()
    damaged = data.replace(b"tokenizer.ggml.pre", b"tokenizer.ggml.xxx", 1)
    finding = faults(viz.loads(damaged))["wrong_split"]
    assert "tokenizer.ggml.pre" in finding.message and "llama" in finding.fix
    assert "Leave it" not in finding.fix
    assert "wrong_split" not in faults(viz.loads(damaged, assume={"split": "llama-bpe"}))


@pytest.mark.long
@pytest.mark.filterwarnings("ignore:The nearest tokenizer.json")
def test_a_tokenizer_json_with_another_regex_than_the_tekken_file_beside_it(tmp_path):
    shutil.copy(real_file("tekken/tekken_240718.json"), tmp_path / "tekken.json")
    document = json.loads(viz.load(tmp_path / "tekken.json").to_json())
    llama = json.loads(viz.load(real_file("llama3/tokenizer.model")).to_json())
    document["pre_tokenizer"] = llama["pre_tokenizer"]
    (tmp_path / "tokenizer.json").write_text(json.dumps(document))
    findings = faults(tmp_path)
    assert "tekken.json" in findings["forms_differ"].message
    assert "tekken.json" in findings["wrong_split"].fix


def test_two_forms_that_agree_get_no_warning(tmp_path):
    shutil.copy(real_file("sentencepiece/tokenizer.model.v1"), tmp_path / "tokenizer.model")
    with pytest.warns(UserWarning, match="nearest"):
        (tmp_path / "tokenizer.json").write_text(viz.load(tmp_path).to_json())
    assert "forms_differ" not in faults(tmp_path)


def test_a_sentencepiece_piece_that_no_merge_can_reach():
    def with_pieces(*pieces):
        model = ModelProto.FromString(real_file("sentencepiece/tokenizer.model.v1").read_bytes())
        for piece in pieces:
            model.pieces.add(piece=piece, score=0)
        return viz.loads(model.SerializeToString())

    [finding] = [each for each in viz.check(with_pieces("意大利")) if "意大利" in each.message]
    assert (finding.rule, "意大" in finding.fix) == ("unjoined_pieces", True)
    assert "added_tokens" not in finding.fix
    assert "意大利" in with_pieces("意大利", "意大").trace("意大利").tokens


def test_any_ordinary_text_that_is_special_is_deleted_by_decoding():
    document = gpt_like(added_tokens=[added("Clause 7B", 257), added("<|end|>", 258)])
    assert found(document)["ordinary_special"].tokens == ("Clause 7B",)


def test_a_fix_for_a_gguf_file_is_in_its_own_terms():
    keys = byte_level_keys("gpt-2")
    keys |= {"tokens": [*keys["tokens"], "Clause"], "token_type": [*keys["token_type"], 3]}
    findings = viz.check(viz.loads(gguf_bytes(keys)))
    assert "token_type" in faults(viz.loads(gguf_bytes(keys)))["ordinary_special"].fix
    assert not any("added_tokens" in each.fix + each.place for each in findings)

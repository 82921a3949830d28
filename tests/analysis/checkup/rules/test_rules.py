import random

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
from tests.core.random_pipelines import random_document, random_text
from viz.analysis.checkup import check, diagnose, subject
from viz.analysis.checkup.repairs import token_ids
from viz.analysis.checkup.rules import missing_bytes
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.loading import Loaded
from viz.render.checkup import finding_view
from viz.saving.export import to_json

NEVER_IN_UTF8 = bytes([0xC0, 0xC1, *range(0xF5, 0x100)])


def only(document, rule, severity):
    diagnoses = found(document)
    assert {name: d.severity for name, d in diagnoses.items()} == {rule: severity}
    return diagnoses[rule]


def encode(document, *texts):
    return Tokenizer.from_str(to_json(load_document(document).pipeline)).encode(*texts)


@pytest.mark.parametrize(
    "document",
    [
        gpt_like(),
        gpt_like(without=NEVER_IN_UTF8),
        files.gpt_like_version2(),
        llama_like(),
        llama_like([token for token in files.BYTE_TOKENS if token != "<0x61>"]),  # it has `a`
        bert_like(),
        t5_like(),
        with_suffix(),
        changed(gpt_like(extra=["xyz"]), ignore_merges=True),
        gpt_like(without=b"ABC", normalizer={"type": "Lowercase"}, merges=[]),
    ],
)
def test_a_healthy_file_has_no_fault(document):
    assert [d.message for d in found(document).values() if d.severity != "note"] == []


def test_every_byte_that_utf8_uses_is_missed_when_it_is_gone():
    for byte in set(range(256)) - set(NEVER_IN_UTF8):
        pipeline = Pipeline(gpt_like(merges=[], without=[byte]))
        (finding,) = missing_bytes.diagnose(subject.Subject(Loaded("", pipeline)))
        assert finding.severity == "error" and f"Byte 0x{byte:02X} has no token" in finding.message
        assert byte in finding.example.encode()


def test_a_missing_byte_is_only_a_warning_with_an_unknown_token():
    document = llama_like([token for token in files.BYTE_TOKENS if token != "<0xF0>"])
    example = only(document, "missing_bytes", "warning").example
    assert "<unk>" in encode(document, example).tokens


def test_a_version2_file_gets_the_same_findings():
    faults = {"without": b"\x90", "extra": ["<mask>"]}
    assert check(load_document(files.gpt_like_version2(**faults))) == check(
        load_document(gpt_like(**faults))
    )


def test_a_letter_that_lacks_its_form_inside_a_word():
    assert only(with_suffix(without=["q"]), "lost_words", "warning").example == "qqq"
    dropping = found(changed(with_suffix(without=["q"]), unk_token=None))
    assert dropping["lost_words"].severity == "error"


@pytest.mark.parametrize(
    ("document", "place"),
    [
        (changed(bert_like(), unk_token="<oov>"), "model.unk_token"),
        (t5_like(unk_id=None), "model.unk_id"),
        (gpt_like(truncation=files.truncation(4, "OnlySecond")), "truncation.strategy"),
    ],
)
def test_encoding_that_fails_is_an_error(document, place):
    failure = found(document)["encoding_fails"]
    assert (failure.severity, failure.place) == ("error", place)
    with pytest.raises(Exception, match=r"(?i)unk|second"):
        encode(document, failure.example)


def test_a_regex_that_runs_away_ends_the_check_up_early(monkeypatch):
    monkeypatch.setattr(subject, "SPARE_SECONDS", 0.5)
    split = {"type": "Split", "pattern": {"Regex": r"(.|..)+\d\d"}, "behavior": "Isolated"}
    prepend = {"type": "Prepend", "prepend": "a" * 60}
    diagnoses = found(bert_like(normalizer=prepend, pre_tokenizer=split))
    assert "too_slow" in diagnoses
    assert diagnoses["encoding_fails"].place == "pre_tokenizer"


def test_tokens_that_share_an_id():
    document = gpt_like(merges=[])
    document["model"]["vocab"]["b"] = ord("a")
    shared = found(document)["shared_ids"]
    assert shared.severity == "error" and "'a' and 'b' share the id 97" in shared.message
    assert load_document(document).pipeline.trace(shared.example).decoded == "b"


def test_a_gap_makes_an_added_token_collide():
    document = gpt_like(merges=[], added_tokens=[added("<x>", 256)])
    document["model"]["vocab"]["a"] = 256
    diagnoses = found(document)
    assert diagnoses["shared_ids"].place == "added_tokens[0]"
    assert encode(document, "a<x>").ids == [256, 256]
    assert "No token has the id 97." in diagnoses["id_gaps"].message


def test_a_huge_gap_is_one_range():
    document = gpt_like()
    document["model"]["vocab"]["ab"] = 4_000_000_000
    assert "ids 256 to 3999999999." in only(document, "id_gaps", "warning").message


def test_an_added_token_that_gets_another_id():
    document = gpt_like(added_tokens=[added("<x>", 900), added("<y>", 901)])
    finding = only(document, "added_token_ids", "warning")
    assert "the id 900, but it gets 257" in finding.message and "1 more" in finding.message
    assert encode(document, finding.example).ids == [257]


def test_a_piece_that_is_listed_twice():
    finding = only(t5_like([["a", -3.0]]), "repeated_pieces", "warning")
    assert finding.place == "model.vocab[2]" and "ids 2 and 28" in finding.message


def test_a_repeated_merge_loses_its_turn():
    document = gpt_like(["a b", "b c", "a b"])
    finding = only(document, "repeated_merges", "warning")
    assert finding.place == "model.merges[0]"
    assert encode(document, finding.example).tokens == ["a", "bc"]


def test_a_merge_that_never_gets_its_turn():
    document = gpt_like(["b c", "a b", "ab c"])
    finding = only(document, "unreachable_merges", "warning")
    assert finding.tokens == ("abc",)
    assert encode(document, finding.example).tokens == ["a", "bc"]


def test_a_second_merge_for_one_token_is_only_a_note():
    finding = only(gpt_like(["b c", "a b", "ab c", "a bc"]), "redundant_merges", "note")
    assert finding.place == "model.merges[2]"


def test_many_unreachable_tokens_make_one_finding():
    tokens = [f"x{a}{b}" for a in files.LETTERS[:10] for b in files.LETTERS[:20]]
    finding = only(gpt_like(extra=tokens), "unmerged_tokens", "warning")
    assert finding.tokens == tuple(tokens) and "195 more" in finding.message


def test_tokens_that_the_other_stages_rule_out():
    assert only(gpt_like(["a 1"]), "cut_tokens", "note").tokens == ("a1",)
    pieces = [["ab", -7.0], ["cd", -5.0]]
    assert only(t5_like(pieces), "outscored_tokens", "note").tokens == ("ab",)
    assert only(gpt_like(extra=["[unused1]"]), "placeholders", "note").example == "[unused1]"
    assert only(llama_like(byte_fallback=False), "idle_bytes", "warning").example == "<0x00>"


def test_an_added_token_that_another_hides():
    tokens = [added("[X]", 257, normalized=True), added("[x]", 258, normalized=True)]
    document = gpt_like(added_tokens=tokens, normalizer={"type": "Lowercase"})
    assert len(found(document)["hidden_added_tokens"].tokens) == 1


def test_an_added_token_that_the_decoder_garbles():
    document = gpt_like(added_tokens=[added("café", 257, special=False)])
    assert "decodes as 'caf\ufffd'" in only(document, "garbled_added_tokens", "warning").message


def test_template_ids_that_disagree_with_the_vocabulary():
    taken = only(bert_like(cls_id=3), "template_ids", "error")
    assert "'[CLS]' with the id 3, but that is the id of 'a'" in taken.message
    assert "no token has that id" in only(bert_like(cls_id=101), "template_ids", "warning").message


def test_a_template_that_drops_a_text():
    document = gpt_like(post_processor=files.template("A", "A"))
    finding = only(document, "pair_template_drops_text", "error")
    assert encode(document, finding.example, finding.pair).ids == encode(document, "hello").ids
    only(gpt_like(post_processor=files.template("", "AB")), "single_template_drops_text", "error")


def test_truncation_left_on():
    document = gpt_like(truncation=files.truncation(16))
    assert encode(document, only(document, "truncation", "warning").example).overflowing
    assert (
        only(gpt_like(truncation=files.truncation(10**9)), "truncation", "warning").example is None
    )


def test_padding_left_on():
    document = gpt_like(padding=files.padding({"Fixed": 32}))
    assert 0 in encode(document, only(document, "padding", "warning").example).attention_mask
    only(gpt_like(padding=files.padding("BatchLongest")), "padding", "note")
    misnamed = found(gpt_like(padding=files.padding({"Fixed": 32}, "[PAD]", 33)))
    assert "that is the id of '!'" in misnamed["padding_id"].message


def test_no_decoder_can_restore_spaces_that_nothing_marks():
    document = changed(with_suffix(decoder=None), **files.bpe(["<unk>", *files.LETTERS]))
    document["model"]["end_of_word_suffix"] = None
    assert only(document, "word_boundaries", "warning").repair is None
    steps = [{"type": "WhitespaceSplit"}, files.BYTE_LEVEL]
    in_bytes = gpt_like(pre_tokenizer={"type": "Sequence", "pretokenizers": steps})
    assert "comes back as 'helloworld'" in found(in_bytes)["word_boundaries"].message


def test_a_list_of_words_lacks_words_not_characters():
    model = {"type": "WordLevel", "unk_token": "<unk>", "vocab": files.numbered(["<unk>", "cat"])}
    finding = check(load_document({"model": model}))[0]
    assert finding.message.startswith("Words that are not in the vocabulary become '<unk>'")


def test_a_normalizer_that_removes_characters_is_a_note():
    remove = {"type": "Replace", "pattern": {"Regex": "[0-9]"}, "content": ""}
    finding = check(load_document(gpt_like(normalizer=remove)))[-1]
    assert (finding.severity, finding.place, finding.example) == ("note", "normalizer", "0")


@pytest.mark.parametrize(
    "model",
    [
        {"type": "BPE", "vocab": {}, "merges": []},
        {"type": "BPE", "vocab": {"": 0}, "merges": [["", ""]]},
        {"type": "WordLevel", "vocab": {}, "unk_token": ""},
        {
            "type": "WordPiece",
            "vocab": {"##": 0},
            "unk_token": "?",
            "continuing_subword_prefix": "##",
        },
        {"type": "Unigram", "vocab": [["a" * 100_000, -1]]},
    ],
)
def test_a_file_that_can_encode_nothing_gets_an_error(model):
    assert check(load_document({"model": model}))[0].severity == "error"


@pytest.mark.parametrize("seed", range(40))
def test_random_files_get_an_error_if_any_text_fails_and_no_false_claim(seed):
    rng = random.Random(seed)
    loaded = load_document(random_document(rng) | {"truncation": None})
    diagnoses = diagnose(loaded)
    for diagnosis in diagnoses:
        view = finding_view(loaded.pipeline, token_ids(loaded.pipeline), diagnosis)
        assert bool(view["search"]) == bool(diagnosis.tokens)
    has_error = any(d.severity == "error" for d in diagnoses)
    # `cut-tokens` claims only that the texts which it tried were cut.
    proved = (
        d
        for d in diagnoses
        if d.rule in ("unmerged_tokens", "unreachable_merges", "outscored_tokens")
    )
    never = {loaded.pipeline.model.vocab[token] for d in proved for token in d.tokens}
    for _ in range(50):
        try:
            trace = loaded.pipeline.trace(random_text(rng))
        except TokenizerError:
            assert has_error
        else:
            assert has_error or all(loss.kind != "dropped" for loss in trace.losses)
            assert never.isdisjoint(trace.sequences[0].run.ids)

import copy
import json

import pytest
from tokenizers import Tokenizer

from tests.analysis.checkup import files
from tests.analysis.checkup.files import (
    added,
    bert_like,
    changed,
    gpt_like,
    llama_like,
    load_document,
    t5_like,
    with_suffix,
)
from viz.analysis.checkup import check, diagnose
from viz.analysis.checkup.repairs import Repair
from viz.analysis.checkup.repairs.repaired_copy import repair
from viz.core.errors import TokenizerError
from viz.loading import load
from viz.saving.export import to_json

OUTSIDERS = [added("<x>", 255), added("<y>", 256)]  # added tokens that are not in the vocabulary
FAULTS = [
    ("missing_bytes", "tiny-bpe"),
    ("damaged_tokens", "tiny-bpe"),
    ("unregistered_special", "quark-0.5m"),
    ("decoder", "tifinagh-letters"),
    ("ordinary_special", "letters-and-numbers"),
    ("dropped_characters", "latin1-characters"),
    ("missing_bytes", gpt_like(without=b"\x04\xf0", added_tokens=OUTSIDERS)),
    ("missing_bytes", llama_like(files.BYTE_TOKENS[:200])),
    ("encoding_fails", changed(bert_like(), unk_token="<oov>")),
    ("encoding_fails", t5_like(unk_id=None)),
    ("encoding_fails", {"added_tokens": [added("<x>", 1)], "model": {"vocab": [["a", -1.0]]}}),
    ("template_not_special", bert_like(added_tokens=[])),
    ("truncation", gpt_like(truncation=files.truncation(8))),
    ("padding", gpt_like(padding=files.padding({"Fixed": 8}))),
    ("dropout", changed(gpt_like(), dropout=0.1)),
    *(
        ("decoder", make(decoder=decoder))
        for make in (gpt_like, llama_like, bert_like, t5_like, with_suffix)
        for decoder in (None, {"type": "Fuse"})
    ),
    ("decoder", gpt_like(decoder=files.METASPACE)),
    ("decoder", llama_like(decoder=files.METASPACE)),
    ("decoder", t5_like(decoder=files.BYTE_LEVEL)),
]


def repaired_whole(loaded):
    return repair(loaded, [d.repair for d in diagnose(loaded) if d.repair])


@pytest.mark.parametrize(("rule", "source"), FAULTS)
def test_a_repair_clears_its_finding_and_moves_no_id(rule, source):
    original = load(source) if isinstance(source, str) else load_document(source)
    untouched = copy.deepcopy(original.pipeline.document)
    (diagnosis,) = [d for d in diagnose(original) if d.rule == rule]
    result = repair(original, [diagnosis.repair])

    assert rule not in [d.rule for d in diagnose(result.loaded)]
    assert original.pipeline.document == untouched
    before, after = (
        Tokenizer.from_str(to_json(each.pipeline)) for each in (original, result.loaded)
    )
    kept = {token: at for token, at in before.get_vocab().items() if token not in ("IJ", "ij")}
    assert kept.items() <= after.get_vocab().items()
    assert result.rows_after == max(after.get_vocab().values()) + 1
    if example := diagnosis.example:
        assert after.encode(example).ids == result.loaded.pipeline.trace(example).ids
    if rule in ("missing_bytes", "decoder"):
        assert after.decode(after.encode(example).ids) == example


def test_tiny_bpe_gets_its_two_entries_back():
    result = repaired_whole(load("tiny-bpe"))
    assert check(result.loaded) == []
    assert (result.rows_before, result.rows_after) == (266, 266)
    assert result.loaded.name == "tiny-bpe (repaired)"
    assert result.diff.splitlines() == [
        "@@ model.vocab @@",
        ' "ı": 239  (U+0131)',
        '-"IJ": 240',
        '-"ij": 241',
        '+"Ĳ": 240  (U+0132)',
        '+"ĳ": 241  (U+0133)',
        ' "Ĵ": 242  (U+0134)',
    ]
    tokenizer = Tokenizer.from_str(to_json(result.loaded.pipeline))
    assert tokenizer.decode(tokenizer.encode("Андрей 👍").ids) == "Андрей 👍"


def test_added_tokens_are_written_in_before_new_entries():
    result = repaired_whole(load_document(gpt_like(without=b"\x04\xf0", added_tokens=OUTSIDERS)))
    vocab = json.loads(to_json(result.loaded.pipeline))["model"]["vocab"]
    assert list(vocab.items())[-4:] == [("<x>", 255), ("<y>", 256), ("Ą", 257), ("ð", 258)]
    assert (result.rows_before, result.rows_after) == (257, 259)


def test_an_entry_that_a_merge_makes_is_not_taken_for_a_damaged_one():
    result = repaired_whole(load_document(gpt_like(["I J"], without=b"\x90")))
    assert result.loaded.pipeline.trace("IJА").tokens == ["IJ", "Ð", "Ĳ"]


def test_a_version2_file_stays_one():
    result = repaired_whole(load_document(files.gpt_like_version2(b"\x90", ["<mask>"])))
    document = json.loads(to_json(result.loaded.pipeline))
    assert document["version"] == "2.0"
    assert document["added_tokens"] == [added("<mask>", 256) | {"control": False}]
    assert check(result.loaded) == []


def test_a_repair_that_would_move_an_id_is_refused():
    careless = Repair("Append", lambda draft: draft.model["vocab"].update(new=999))
    with pytest.raises(TokenizerError, match="would change the id of '<x>'"):
        repair(load_document(gpt_like(added_tokens=[added("<x>", 257)])), [careless])

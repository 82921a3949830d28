import csv
import io
import json

import pytest

from tests.documents import PIPELINES
from viz.render import exports, trace_json
from viz.render.decoded_ids import decoded_ids
from viz.render.spreadsheet import to_csv

QUARK = PIPELINES["quark-0.5m"]


def as_json(name, trace):
    return "".join(trace_json.trace_json_chunks(name, trace))


def test_the_json_format_version_1():
    trace = PIPELINES["tiny-bpe"].trace("inА")
    document = json.loads(as_json("tiny-bpe", trace))
    stages, words = document.pop("stages"), document.pop("words")
    assert document == {
        "format": "tokentrace-trace",
        "version": 1,
        "tokenizer": "tiny-bpe",
        "text": "inА",
        "pair": None,
        "ids": trace.ids,
        "tokens": ["</s>", "in", "Ð"],
        "offsets": [[0, 0], [0, 2], [2, 3]],
        "type_ids": [0, 0, 0],
        "attention_mask": [1, 1, 1],
        "decoded": "in\ufffd",
        "losses": [{"span": [2, 3], "sequence": 0, "kind": "dropped", "stage": "model"}],
    }
    assert stages[1] == {
        "kind": "pre_tokenizer",
        "name": "ByteLevel",
        "pieces": [{"text": "inÐĲ", "span": [0, 3], "sequence": 0}],
    }
    assert words[0]["steps"] == [
        {"kind": "drop", "text": "Ĳ", "start": 3, "end": 4, "tokens": []},
        {"kind": "merge", "left": "i", "right": "n", "rank": 2, "position": 0, "token": "in"},
    ]


def test_unigram_candidates_are_named_in_json():
    [word] = json.loads(as_json("", PIPELINES["unigram"].trace("a")))["words"]
    best = {"text": "▁a", "start": 0, "score": -2.5, "total": -2.5, "known": True}
    assert word["steps"][1]["candidates"][0] == best


@pytest.mark.parametrize("name", PIPELINES)
def test_json_in_chunks_is_the_traces_own_attributes(name, monkeypatch):
    monkeypatch.setattr(trace_json, "_ITEMS_PER_CHUNK", 2)
    trace = PIPELINES[name].trace("ab undo ab 語</s>", "ab")
    written = as_json(name, trace)
    document = json.loads(written)
    assert json.dumps(document) == written
    assert [(w["text"], w["sequence"], len(w["steps"])) for w in document["words"]] == [
        (word.text, word.sequence, len(word.steps)) for word in trace.words
    ]
    assert [len(s["pieces"]) for s in document["stages"]] == [len(s.pieces) for s in trace.stages]
    assert len(document["losses"]) == len(trace.losses)


def test_the_csv_marks_an_unknown_token():
    unigram = PIPELINES["unigram"]
    *_, row = csv.DictReader(io.StringIO(exports.tokens_csv(unigram, unigram.trace("a 👍"))))
    assert (row["token"], row["source"], row["kind"]) == ("<unk>", "👍", "unknown")


def test_the_tokens_as_csv():
    rows = list(csv.reader(io.StringIO(exports.tokens_csv(QUARK, QUARK.trace("=The")))))
    assert rows[0] == ["id", "token", "bytes", "sequence", "start", "end", "source", "kind"]
    assert [row[1:] for row in rows[1:]] == [
        ["'=", "0x3D", "0", "0", "1", "'=", ""],
        ["The", "0x54 0x68 0x65", "0", "1", "4", "The", ""],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "'a"])
def test_no_cell_can_be_a_formula(text):
    assert next(csv.reader(io.StringIO(to_csv([[text, -1]]), newline=""))) == ["'" + text, "-1"]


def test_text_cannot_end_the_pages_script():
    hostile = "</script><!--<script>"
    page = exports.trace_html(hostile, QUARK, QUARK.trace(hostile))
    harmless = exports.trace_html("a", QUARK, QUARK.trace("a"))
    assert page.count("<script") == page.count("</script") == harmless.count("<script")
    assert "<!--" not in page


@pytest.mark.parametrize(
    "pasted",
    ["{} {}", "[{}, {}]", "tensor([[{},\n {}]], device='cuda:0')", "array([{}, {}], dtype=int32)"],
)
def test_ids_are_read_as_people_paste_them(pasted):
    assert decoded_ids(QUARK, pasted.format(*QUARK.trace("The t").ids))["text"] == "The t"


def test_bad_ids_are_named():
    assert decoded_ids(QUARK, "1 2.5")["error"].startswith("'2.5' is not an id")
    assert decoded_ids(QUARK, "-100 9999")["missing"] == ["9999"]

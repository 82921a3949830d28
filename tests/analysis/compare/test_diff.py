import copy
import json

import pytest

import viz
from tests.real_files import real_file
from viz.analysis.compare import before_after, diff
from viz.analysis.compare.before_after import find_diff
from viz.analysis.compare.causes import Cause
from viz.analysis.compare.difference import outcome
from viz.analysis.corpus import open_corpus
from viz.cli import main
from viz.core.pipeline import Pipeline
from viz.loading import load

OLD = load("quark-0.5m").pipeline
FLAGS = dict.fromkeys(["special", "normalized", "single_word", "lstrip", "rstrip"], False)
LINES = {"en": ["The other thing", "the thing", "a b"], "ru": ["вещь"]}


def with_added(*tokens):
    added = [{"id": 0, "content": token, **FLAGS} for token in tokens]
    return OLD.replace(added_tokens=OLD.document["added_tokens"] + added)


def edited_model(edit):
    document = copy.deepcopy(OLD.document)
    edit(document["model"])
    return Pipeline(document)


def add_merge(model):
    model["vocab"]["Ġthing"] = len(model["vocab"])
    model["merges"].append("Ġth ing" if isinstance(model["merges"][0], str) else ["Ġth", "ing"])


def swap_ids(model):
    vocab = model["vocab"]
    vocab["ing"], vocab["Z"] = vocab["Z"], vocab["ing"]


def test_a_tokenizer_against_itself():
    table = diff(OLD, OLD, LINES)
    assert table[["group", "lines", "changed_lines"]].values.tolist() == [
        ["en", 3, 0],
        ["ru", 1, 0],
    ]
    assert table.attrs["causes"] == table.attrs["unused_tokens"] == []


def test_an_added_token_that_cuts_into_words():
    new = with_added("hi", "вещь", "never")
    table = diff(OLD, new, LINES)
    assert list(table.changed_lines) == [2, 1]
    for pipeline, column in [(OLD, "tokens_before"), (new, "tokens_after")]:
        assert list(table[column]) == [
            sum(len(pipeline.encode(line, None, False)) for line in lines)
            for lines in LINES.values()
        ]
    assert [(c["kind"], c["tokens"], c["lines"]) for c in table.attrs["causes"]] == [
        ("added_token", ["hi"], 2),
        ("added_token", ["вещь"], 1),
    ]
    assert table.attrs["unused_tokens"] == ["never"]


TEMPLATE = {"type": "BertProcessing", "cls": ["a", 1], "sep": ["b", 2]}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (OLD, edited_model(add_merge), Cause("new_merge", ("Ġth", "ing"))),
        (edited_model(add_merge), OLD, Cause("removed_merge", ("Ġth", "ing"))),
        (OLD, edited_model(swap_ids), Cause("moved_id")),
        (with_added("hi"), OLD, Cause("removed_added_token", ("hi",))),
        (OLD, OLD.replace(normalizer={"type": "Lowercase"}), Cause("normalizer")),
        (OLD, OLD.replace(pre_tokenizer={"type": "Whitespace"}), Cause("pre_tokenizer")),
        (OLD, OLD.replace(post_processor=TEMPLATE), Cause("post_processor", ("a", "b"))),
        (OLD, OLD.replace(decoder=None), Cause("decoder")),
    ],
)
def test_each_edit_is_named_as_the_only_cause(old, new, cause):
    found = find_diff(old, new, open_corpus(["The other thing"]))
    assert list(found.causes) == [cause]
    assert found.changed
    # The same with no corpus, where an edit may show in more ways than one.
    found = find_diff(old, new)
    assert next(iter(found.causes)).kind == cause.kind
    assert len(found.shortest) <= 6
    assert outcome(old, found.shortest) != outcome(new, found.shortest)


def test_examples_and_headlines():
    line = "word " * 30 + "The thing" + " word" * 30
    found = find_diff(OLD, OLD.replace(normalizer={"type": "Lowercase"}), open_corpus(["a", line]))
    (example,) = found.causes[Cause("normalizer")].examples
    assert (example.number, example.text[slice(*example.span)]) == (2, " The")
    assert len(example.text) < 70
    assert found.groups["text"].headline().startswith("1 of 2 lines changed")
    assert found.groups["text"].decoded_differently == 1
    change = before_after.GroupChange(400, 400, 4_661, 10_455)
    assert change.headline() == "400 of 400 lines changed, +124% tokens"


def test_totals_go_on_after_the_causes_stop(monkeypatch):
    monkeypatch.setattr(before_after, "EXPLAINED_CHARACTERS", 10)
    found = find_diff(OLD, with_added("hi"), open_corpus(["thing"] * 5))
    assert found.groups["text"].changed_lines == 5
    assert (found.causes[Cause("added_token", ("hi",))].lines, found.all_explained) == (2, False)


def test_the_command(tmp_path, capsys):
    corpus, new = tmp_path / "English.txt", tmp_path / "new.json"
    corpus.write_text("a b\n\nthe thing\n")
    new.write_text(json.dumps(with_added("hi", "never").document))
    assert main(["diff", "quark-0.5m", "quark-0.5m", "--corpus", str(corpus), "--csv"]) == 0
    assert capsys.readouterr().out.startswith('"group","lines","changed_lines","tokens_before"')
    assert main(["diff", "quark-0.5m", str(new), "--corpus", str(corpus)]) == 1
    out = capsys.readouterr().out
    assert out.startswith("English: 1 of 2 lines changed, +")
    assert "Added token 'hi': 1 line\n    English, line 3: 'the thing'" in out
    assert "Never used: 1 of 2 new tokens\n  'never'" in out


def test_the_command_shows_byte_level_tokens_as_text(tmp_path, capsys):
    corpus = tmp_path / "Georgian.txt"
    corpus.write_text("იი\n", encoding="utf-8")
    viz.extend(viz.load("quark-0.5m"), corpus, merges=2).tokenizer.save(tmp_path / "new")
    main(["diff", "quark-0.5m", str(tmp_path / "new"), "--corpus", str(corpus)])
    assert "New merge '<E1>' + '<83>' = '<E1><83>': 1 line" in capsys.readouterr().out


def test_with_no_corpus_the_verdict_comes_first_with_the_shortest_example(tmp_path, capsys):
    new = OLD.replace(normalizer={"type": "NFC"})
    (tmp_path / "new.json").write_text(json.dumps(new.document))
    assert main(["diff", "quark-0.5m", str(tmp_path / "new.json")]) == 1
    out = capsys.readouterr().out
    assert out.startswith("They differ: some texts get other ids.\nShortest example: 'e\u0301'")
    assert "(NFC in place of none)" in out


def test_no_difference_is_claimed_only_for_what_was_tried():
    assert diff(OLD, OLD).attrs["verdict"].startswith("They are the same")
    idle = OLD.replace(normalizer={"type": "Replace", "pattern": {"String": "q"}, "content": "q"})
    table = diff(OLD, idle)
    assert table.attrs["verdict"].startswith("No difference was found")
    assert "characters from across Unicode" in table.attrs["notes"][0]
    assert (table.changed_lines.sum(), table.attrs["example"]) == (0, None)
    assert "may still differ" in diff(OLD, with_added("zzz"), LINES).attrs["verdict"]


def replacing(pattern):
    return OLD.replace(normalizer={"type": "Replace", "pattern": pattern, "content": "?"})


TRUNCATION = {"max_length": 600, "strategy": "LongestFirst", "stride": 0}
STRICT = Pipeline({"model": {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "?"}})


@pytest.mark.parametrize(
    ("new", "kind", "example"),
    [
        (replacing({"String": "xyzzy"}), "normalizer", "xyzzy"),
        (replacing({"Regex": "[ʬ-ʭ]"}), "normalizer", "ʬ"),
        (with_added("<rare>"), "added_token", "<rare>"),
        (edited_model(lambda model: model["merges"].pop()), "removed_merge", None),
        (OLD.replace(truncation=TRUNCATION), "truncation", None),
        (STRICT, "refusal", "H"),
    ],
)
def test_the_chosen_texts_find_what_no_ordinary_corpus_has(new, kind, example):
    found = diff(OLD, new).attrs
    assert found["causes"][0]["kind"] == kind
    assert outcome(OLD, found["example"]) != outcome(new, found["example"])
    assert example in (None, found["example"])


def test_moved_ids_share_a_line_and_a_post_processor_is_named(tmp_path, capsys):
    new = edited_model(swap_ids).replace(post_processor=TEMPLATE)
    (tmp_path / "new.json").write_text(json.dumps(new.document))
    (tmp_path / "c.txt").write_text("thing\nZ\n")
    main(["diff", "quark-0.5m", str(tmp_path / "new.json"), "--corpus", str(tmp_path / "c.txt")])
    out = capsys.readouterr().out
    ing, z = OLD.model.vocab["ing"], OLD.model.vocab["Z"]
    assert f"another id 'ing' {ing} -> {z} and 'Z' {z} -> {ing}: 2 lines" in out
    assert "Post-processor: 2 lines (now adds 'a' as id 1 and 'b' as id 2)" in out


def test_a_respelled_token_is_not_new():
    def spaced(marker):
        vocab = {marker: 0, "a": 1, f"{marker}a": 2}
        model = {"type": "BPE", "vocab": vocab, "merges": [[marker, "a"]]}
        split = {"type": "Metaspace", "replacement": marker}
        return Pipeline({"model": model, "pre_tokenizer": split, "decoder": split})

    found = find_diff(spaced("▁"), spaced("_"), open_corpus(["b"]))
    assert (found.new_tokens, found.unused, found.ids.respelled) == (0, [], 2)


def test_a_repair_is_not_worse_and_its_undoing_is():
    broken = OLD.replace(decoder=None)
    lossy = edited_model(lambda model: model["vocab"].pop("Z"))
    for faulty, gain in ((broken, "now decoding closer"), (lossy, "1 character no longer lost")):
        (repaired,) = find_diff(faulty, OLD, open_corpus(["a Z"])).groups.values()
        assert not repaired.worse and gain in repaired.headline()
        assert find_diff(OLD, faulty, open_corpus(["a Z"])).groups["text"].worse


def test_csv_passes_no_escape_code_on(tmp_path, capsys):
    (tmp_path / "c.csv").write_text("text,lang\nhello,\x1b[31mred\n")
    for command in ("diff", "compare"):
        main([command, "quark-0.5m", "tiny-bpe", "--corpus", str(tmp_path / "c.csv"), "--csv"])
        assert r'"\x1b[31mred"' in capsys.readouterr().out


@pytest.mark.long
def test_qwens_rank_file_and_its_gguf_differ_on_a_decomposed_accent():
    ranks, gguf = (real_file(name) for name in ("qwen/qwen.tiktoken", "gguf/ggml-vocab-qwen2.gguf"))
    found = diff(load(ranks).pipeline, load(gguf).pipeline).attrs
    assert found["example"] == "e\u0301"
    assert "normalizer" in [cause["kind"] for cause in found["causes"]]

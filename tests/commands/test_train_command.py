"""`tokentrace train`."""

import json
import re

import pytest
from tokenizers import Tokenizer

import viz
from tests.hub import hub_file
from viz.analysis.corpus import sample_corpus
from viz.cli import main

GROUPS = sample_corpus().groups


@pytest.fixture
def train(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder that holds a corpus, and gives its status and output."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_text("\n".join(GROUPS["Hindi"]), "utf-8")

    def run(*options):
        status = main(["train", "--corpus", "corpus.txt", "--out", "out", *options])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("model", ["bpe", "wordpiece", "unigram"])
def test_each_model_reaches_its_size_and_loads_in_the_library(train, model):
    status, printed, _ = train("--model", model, "--size", "150", "--special", "<pad>")
    assert (status, "150 tokens" in printed) == (0, True)
    library, ours = Tokenizer.from_file("out/tokenizer.json"), viz.load("./out")
    assert library.get_vocab_size() == 150
    text = GROUPS["Hindi"][0] + "<pad>"
    assert ours.trace(text).ids == library.encode(text).ids


def test_extending_gives_the_rows_the_pieces_and_the_curve(train, tmp_path):
    options = "--from", "quark-0.5m", "--merges", "100", "--held-out", "corpus.txt"
    status, printed, notes = train(*options)
    assert status == 0
    assert "100 new tokens; no old id moved. The model needs 600 embedding rows" in printed
    before, after = re.search(r"from ([\d,]+) tokens to ([\d,]+)\.", printed).groups()
    rows = [line.split() for line in printed.splitlines()[-11:]]
    assert (rows[0][:3], rows[-1][:3]) == (["500", "0", before], ["600", "100", after])
    assert "The pre-tokenizer caps the gain" in notes

    base, new = viz.load("quark-0.5m"), viz.load("./out")
    listed = json.loads((tmp_path / "out" / "new_tokens.json").read_bytes())["new_tokens"]
    assert len(listed) == 100
    assert all(new.decode([token["id"]]) == base.decode(token["pieces"]) for token in listed)


def test_a_second_run_says_what_it_replaces_and_never_replaces_its_base(train):
    assert "replaced" not in train("--merges", "5")[2]
    assert "has been replaced" in train("--merges", "6")[2]
    for base in ("./out", "out/tokenizer.json"):
        status, _, error = train("--from", base)
        assert (status, "choose another folder" in error) == (2, True)


def test_out_is_refused_beside_a_base_of_two_files(train, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "vocab.json").write_text('{"a": 0, "b": 1, "ab": 2}')
    (tmp_path / "out" / "merges.txt").write_text("a b")
    status, _, error = train("--from", "out/vocab.json")
    assert (status, "choose another folder" in error) == (2, True)


def test_check_goes_by_the_tie_rule_and_fails_at_a_wrong_merge(train, tmp_path, capsys):
    def check(merges, *options):
        status = main(["train", "--corpus", "corpus.txt", "--check", merges, *options])
        return status, capsys.readouterr().out

    assert train("--merges", "40", "--ties", "greatest")[0] == 0
    merges = json.loads((tmp_path / "out" / "tokenizer.json").read_bytes())["model"]["merges"]
    (tmp_path / "merges.json").write_text(json.dumps(merges))
    status, printed = check("merges.json")
    assert status == 0 and re.match("All 40 merges are right.\n.*'greatest'", printed)
    status, printed = check("merges.json", "--ties", "first")
    assert status == 1 and "breaks a tie by taking the greatest pair" in printed

    (tmp_path / "corpus.txt").write_text("a.\nb.\nc.\n")
    (tmp_path / "printed.txt").write_text(repr([(b".", b"\n")]))
    assert check("printed.txt", "--split", "none", "--symbols", "bytes")[0] == 0


@pytest.mark.long
def test_auto_tokenizer_loads_an_extension_with_its_roles_and_template(train):
    from transformers import AutoTokenizer

    repo = "HuggingFaceTB/SmolLM2-135M-Instruct"
    hub_file(repo)  # skips if the Hub is out of reach
    base = AutoTokenizer.from_pretrained(repo)
    assert train("--from", repo, "--merges", "100")[0] == 0
    auto, ours = AutoTokenizer.from_pretrained("out"), viz.load("./out")
    assert (auto.eos_token_id, auto.chat_template) == (base.eos_token_id, base.chat_template)
    assert len(auto) == len(base) + 100
    for line in (line for lines in GROUPS.values() for line in lines):
        assert auto.encode(line) == ours.trace(line).ids


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from tiny-bpe --split gpt2", "--split does not go with --from"),
        ("--from tiny-bpe --model unigram", "--from does not go with Unigram"),
        ("--model unigram --merges 5", "--merges does not go with Unigram"),
        ("--from small-wordpiece", "only a BPE tokenizer can be extended"),
        ("--from quark-0.5m --size 400", "has 500 tokens before any merge"),
        ("--merges 5 --size 5", "not allowed with"),
        ("--model wordpiece --ties greatest", "--ties does not go with WordPiece"),
        ("--check corpus.txt", "not allowed with"),
        ("--merges -1", "0 or more"),
        ("--split whitespce", "or a regex, not 'whitespce'"),
        ("--out corpus.txt/here", "corpus.txt is a file"),
        ("--held-out missing.txt", "missing.txt"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(train, tmp_path, options, message):
    status, printed, error = train(*options.split())
    assert (status, printed, len(error.splitlines())) == (2, "", 1)
    assert message in error
    assert not (tmp_path / "out").exists()

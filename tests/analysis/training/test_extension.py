"""Extending keeps every promise, on each kind of base, as Hugging Face's library sees it."""

import base64
import pickle
import random
from dataclasses import replace
from functools import cache

import pytest
from tokenizers import Tokenizer

from tests.core.reference import added, bpe
from tests.documents import PIPELINES
from tests.hub import hub_file
from tests.real_files import real_file
from viz.analysis.corpus import sample_corpus
from viz.analysis.training import extend, hold_out, size_curves, train
from viz.core.byte_alphabet import unspell
from viz.core.errors import TokenizerError
from viz.loading import Loaded, load, loads
from viz.loading.model_settings import ModelSettings
from viz.saving.export import to_json

ENGLISH = "the other thing is that they think  then   there <s> was nothing in the end"
PARTS = [*"abeht  \n1#▁", "the", " thing", "გა", "მარ", "ჯობა", "語", "😀", "<s>", "</w>", "<0x41>"]
BYTES = [f"<0x{byte:02X}>" for byte in range(256)]


def step(kind, **settings):
    return {"type": kind, **settings}


def byte_fallback(**stages):
    """Laid out as Llama 2 is, with one more added token that the model does not list."""
    model = train(ENGLISH.replace(" ", " ▁"), 25).loaded.pipeline.document["model"]
    tokens = dict.fromkeys([*model["vocab"], "<s>", *BYTES])
    model = bpe(tokens, model["merges"], unk_token="<unk>", byte_fallback=True, fuse_unk=True)
    specials = [added(token, special=True) for token in ("<unk>", "<s>", "<pad>")]
    return Loaded.from_document("fallback", {"model": model, "added_tokens": specials, **stages})


def rank_file():
    vocab = train(ENGLISH, 25, "gpt2", "bytes").loaded.pipeline.model.vocab
    tokens = [*map(unspell, vocab), "ჯობა".encode()]  # no merge makes the last
    return loads("\n".join(f"{base64.b64encode(t).decode()} {n}" for n, t in enumerate(tokens)))


def with_prefix():
    tokens = [form for c in "abeht1#" for form in (c, f"##{c}")]
    model = bpe([*tokens, "?", "th"], [["t", "##h"]], continuing_subword_prefix="##", unk_token="?")
    stages = {
        "pre_tokenizer": step("WhitespaceSplit"),
        "decoder": step("WordPiece", prefix="##", cleanup=False),
    }
    return Loaded.from_document("prefix", {"model": model, **stages})


SPACES = step("Replace", pattern={"String": "▁"}, content=" ")
METASPACE = step("Metaspace", replacement="▁", prepend_scheme="first", split=False)
BASES = {
    "byte-level": lambda: load("quark-0.5m"),
    "missing bytes": lambda: load("tiny-bpe"),
    "added tokens": lambda: train(ENGLISH, 9, "none", "bytes", special_tokens=["<s>"]).loaded,
    "byte fallback": lambda: byte_fallback(
        normalizer=step("Replace", pattern={"String": " "}, content="▁"),
        decoder=step("Sequence", decoders=[SPACES, step("ByteFallback"), step("Fuse")]),
    ),
    "metaspace": lambda: byte_fallback(
        pre_tokenizer=METASPACE,
        decoder=step("Sequence", decoders=[step("ByteFallback"), METASPACE]),
    ),
    "rank file": rank_file,
    "suffix": lambda: train(ENGLISH + " /w 1#", 9, end_of_word="</w>").loaded,
    "prefix": with_prefix,
}


@cache
def base_named(name):
    return BASES[name]()


def random_lines(rng, count):
    parts = rng.sample(PARTS, rng.randint(3, len(PARTS)))
    return ["".join(rng.choices(parts, k=rng.randint(1, 14))) for _ in range(count)]


def all_ids(pipeline):
    return pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}


def assert_keeps_its_promises(base, run, texts):
    old, new = base.pipeline, run.loaded.pipeline
    library = Tokenizer.from_str(to_json(run.loaded.pipeline))
    assert library.get_vocab() == all_ids(old) | {t.token: t.id for t in run.new_tokens}
    assert [t.id for t in run.new_tokens] == list(range(run.old_rows, run.embedding_rows))
    assert run.old_rows == max(all_ids(old).values()) + 1
    pieces = {token.id: token.pieces for token in run.new_tokens}
    for text in texts:
        before, after = old.encode(text), new.encode(text)
        assert after == library.encode(text).ids
        assert len(after) <= len(before)
        assert new.decode(after) == old.decode(before) == new.decode(before)
        assert [piece for at in after for piece in pieces.get(at, [at])] == before
    if not (new.model.prefix or new.model.suffix):
        merging = new.model.with_first_merges(new.model.merge_count)
        assert all(merging.encode(t.token).ids == (t.id,) for t in run.new_tokens)


@pytest.mark.parametrize("name", BASES)
def test_no_id_moves_no_text_grows_and_decoding_stays(name):
    base, rng = base_named(name), random.Random(name)
    learned = 0
    for _ in range(12):
        corpus = random_lines(rng, 25)
        run = extend(base, corpus, rng.randint(1, 60))
        learned += len(run.steps)
        assert_keeps_its_promises(base, run, [*corpus, *random_lines(rng, 15), ENGLISH])
        if run.steps:
            model = run.loaded.pipeline.model
            words = [word for line in corpus for word in base.pipeline.words(line)]
            assert run.steps[-1].length == sum(len(model.encode(word).ids) for word in words)
            assert run.steps[-1].length == sum(len(word) * count for word, count in run.words)
    assert learned > 50


def test_extending_carries_on_where_training_stopped():
    whole = train(ENGLISH, 20, "gpt2", "bytes")
    rest = extend(train(ENGLISH, 8, "gpt2", "bytes").loaded, ENGLISH, 12)
    assert rest.steps == whole.steps[8:]
    assert rest.loaded.pipeline.document == whole.loaded.pipeline.document


def test_frequent_characters_get_a_token_and_merges_stay_inside_words():
    common = ["გამარჯობა მეგობარო როგორ"] * 9
    run = extend(base_named("byte fallback"), [*common, "語"], 3)
    assert set(run.characters) == set(common[0]) - {" "}
    assert "got a token each" in run.loaded.notes[0]
    longer = extend(base_named("byte fallback"), common, 99).loaded.pipeline
    assert longer.trace(common[0]).tokens == ["გამარჯობა", "▁მეგობარო", "▁როგორ"]


@pytest.mark.parametrize("more", [0, 3, 20])
def test_a_size_counts_the_new_characters_too(more):
    base = base_named("byte fallback")
    size = len(all_ids(base.pipeline)) + more
    run = extend(base, ["გამარჯობა მეგობარო როგორ"], size=size)
    assert run.embedding_rows == size
    assert_keeps_its_promises(base, run, ["გამარჯობა the"])


def test_no_merges_change_nothing():
    base = base_named("byte fallback")
    assert extend(base, ["გა"], 0).loaded.pipeline.model.vocab == base.pipeline.model.vocab


def test_what_the_base_cannot_encode_is_named():
    assert "such as 'ჯ'" in extend(base_named("suffix"), ["theჯt"], 1).loaded.notes[-1]


def test_the_settings_are_kept_and_the_run_pickles():
    settings = ModelSettings(roles={"eos": "</s>"}, chat_templates={"default": "{{ x }}"})
    run = extend(replace(base_named("byte-level"), settings=settings), ["გამარჯობა"], 5)
    assert pickle.loads(pickle.dumps(run)).loaded.settings == settings


@pytest.mark.parametrize("name", ["wordpiece", "unigram"])
def test_other_models_are_refused(name):
    with pytest.raises(TokenizerError, match=r"only a BPE tokenizer .* is (WordPiece|Unigram)"):
        extend(Loaded(name, PIPELINES[name]), ["a"], 1)


@pytest.mark.parametrize("name", [None, "byte-level", "byte fallback", "rank file"])
def test_each_point_of_the_curve_is_what_a_run_of_that_size_gives(name):
    rng = random.Random(3)
    lines, held_out = hold_out(["".join(rng.choices(PARTS, k=12)) for _ in range(100)])
    assert (len(lines), len(held_out)) == (90, 10)

    def run(merges):
        if name is None:
            return train(lines, merges, "gpt2", "bytes", special_tokens=["<s>"])
        return extend(base_named(name), lines, merges)

    for curve in size_curves(run(30), {"new": held_out, "old": [ENGLISH]}):
        texts = held_out if curve.group == "new" else [ENGLISH]
        assert curve.points[-1][1] == 30
        for size, merges, tokens in [curve.points[0], *(p for p in curve.points if p[1])]:
            pipeline = run(merges).loaded.pipeline
            assert size == max(all_ids(pipeline).values()) + 1
            assert tokens == sum(len(pipeline.encode(t, add_special_tokens=False)) for t in texts)


def test_the_curve_says_when_the_pre_tokenizer_caps_the_gain():
    hindi = sample_corpus().groups["Hindi"]  # GPT-2's pattern cuts at every vowel sign
    (few,), (many,) = (size_curves(extend(load("quark-0.5m"), hindi, n), hindi) for n in (5, 200))
    assert few.note is None
    assert f"{many.floor:,} pieces that no merge can join" in many.note
    assert many.floor > 2 * sum(len(line.split()) for line in hindi)


@pytest.mark.long
@pytest.mark.parametrize(
    "source",
    [
        "HuggingFaceTB/SmolLM2-135M",
        "llama3/tokenizer.model",
        "gguf/ggml-vocab-llama-spm.gguf",
        "sentencepiece/tokenizer.model.v1",
    ],
)
def test_real_bases(source):
    on_hub = source.startswith("Hugging")
    base = load(hub_file(source, "tokenizer.json") if on_hub else real_file(source))
    groups = sample_corpus().groups
    run = extend(base, {"new": groups["Hindi"] + groups["Japanese"]}, 300)
    old, new = base.pipeline, run.loaded.pipeline
    library = Tokenizer.from_str(to_json(run.loaded.pipeline))
    assert all_ids(old).items() <= all_ids(new).items()
    lines = [line for lines in groups.values() for line in lines]
    assert [library.encode(line).ids for line in lines] == list(map(new.encode, lines))
    for text in (*lines, *random_lines(random.Random(0), 200)):
        assert len(new.encode(text)) <= len(old.encode(text))
        assert new.decode(new.encode(text)) == old.decode(old.encode(text))
    assert [new.encode(line) for line in groups["English"]] == list(
        map(old.encode, groups["English"])
    )

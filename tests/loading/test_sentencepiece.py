"""SentencePiece models give the ids and the decoded text that sentencepiece gives."""

import random
from itertools import pairwise
from pathlib import Path

import pytest
from tokenizers import Tokenizer

from tests.core.soundness import assert_totals_agree
from tests.hub import hub_file
from tests.loading.helpers import TEXTS, ids
from tests.loading.sentencepiece_models import KINDS, random_model, random_text, reference, train
from tests.real_files import real_file
from viz.loading import loads
from viz.saving.export import differences, to_json

REAL = {
    "mistral-v1": lambda: real_file("sentencepiece/tokenizer.model.v1"),
    "mistral-v3": lambda: real_file("sentencepiece/mistral_instruct_tokenizer_240323.model.v3"),
    "t5": lambda: hub_file("google-t5/t5-small", "spiece.model"),
    "xlm-r": lambda: hub_file("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model"),
}


def real_model(name):
    return Path(REAL[name]()).read_bytes()


def assert_equal(model, texts, rng):
    pipeline, theirs = loads(model).pipeline, reference(model)
    for text in texts:
        trace = pipeline.trace(text)
        assert trace.ids == pipeline.encode(text) == theirs.encode(text), text
        assert trace.decoded == theirs.decode(trace.ids), text
        # A control piece is hidden before decoding, so it does not part the bytes on its two sides.
        drawn = rng.choices(range(min(len(theirs), 2_000)), k=5)
        drawn = [piece_id for piece_id in drawn if not theirs.is_control(piece_id)]
        assert pipeline.decode(drawn) == theirs.decode(drawn), drawn
    return pipeline


def replayed(word):
    """The tokens that a word's steps lead to."""
    symbols = [(character, at) for at, character in enumerate(word.text)]
    for step in word.steps:
        if step.kind == "merge":
            (left, at), (right, _) = symbols[step.position : step.position + 2]
            assert (step.left, step.right) == (left, right)
            symbols[step.position : step.position + 2] = [(step.token, at)]
        elif step.kind != "choice":
            symbols = [symbol for symbol in symbols if not step.start <= symbol[1] < step.end]
            symbols += [(token, step.start) for token in step.tokens]
    return [token for token, _ in sorted(symbols, key=lambda symbol: symbol[1])]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seeds", [range(10), pytest.param(range(10, 60), marks=pytest.mark.long)])
def test_random_models(kind, seeds):
    for seed in seeds:
        rng = random.Random(f"{kind} {seed}")
        model = random_model(kind, rng)
        texts = [random_text(rng) for _ in range(60)]
        pipeline = assert_equal(model, texts, rng)
        for text in texts[:5]:
            assert_totals_agree(pipeline, text)
            for word in pipeline.trace(text).words:
                assert replayed(word) == word.tokens


@pytest.mark.parametrize(
    "name", ["mistral-v1", "mistral-v3", "t5", pytest.param("xlm-r", marks=pytest.mark.long)]
)
def test_real_models(name):
    rng = random.Random(0)
    texts = [*TEXTS, "Hello  world", "a" + " " * 37 + "b", "[INST] a [REFERENCE_DOC_3]b"]
    assert_equal(real_model(name), texts + [random_text(rng, 30) for _ in range(150)], rng)


def test_rounding_decides_a_unigram_tie_by_the_words_before_it():
    model = real_model("t5")
    word = "z" * 5
    texts = [f"{'word ' * count}{word}" for count in range(40)]
    cuts = {tuple(reference(model).encode(text)[count:]) for count, text in enumerate(texts)}
    assert len(cuts) > 1
    # Long enough for sentencepiece to move its running total back to zero, twice.
    assert_equal(model, [*texts, f"☃ {word} ........ " * 6_000], random.Random(0))


def test_each_merge_makes_the_piece_with_the_highest_score():
    model = real_model("mistral-v1")
    theirs = reference(model)

    def score(piece):
        piece_id = theirs.piece_to_id(piece)
        return theirs.get_score(piece_id) if piece_id != theirs.unk_id() else float("-inf")

    words = loads(model).pipeline.trace("Tokenization      unbelievably banana").words
    assert [word.text for word in words] == ["▁Tokenization", "▁▁▁▁▁▁unbelievably", "▁banana"]
    for word in words:
        symbols = list(word.text)
        for step in word.steps:
            scores = [score(left + right) for left, right in pairwise(symbols)]
            assert (step.score, step.position) == (max(scores), scores.index(max(scores)))
            symbols[step.position : step.position + 2] = [step.token]
        assert symbols == word.tokens


@pytest.mark.parametrize("kind", KINDS)
def test_unknown_text_is_one_token_and_a_recorded_loss(kind):
    trace = loads(train(kind)).pipeline.trace("hug ☃☃")
    assert trace.ids.count(0) == 1
    assert [(loss.kind, loss.span[1]) for loss in trace.losses] == [("unknown", 6)]
    assert trace.words[-1].steps[-1].kind == "unknown"


def test_a_control_piece_is_text_unless_that_is_chosen_otherwise():
    model = train("bpe", pad_id=3)
    loaded = loads(model)
    assert loaded.settings.roles == {"unk": "<unk>", "bos": "<s>", "eos": "</s>", "pad": "<pad>"}
    assert ids(loaded, "<s>hug") == reference(model).encode("<s>hug")
    assert ids(loads(model, assume={"control": "token"}), "<s>hug") == [1, *ids(loaded, "hug")]
    assert loaded.pipeline.decode([1, 2]) == ""
    assert loaded.pipeline.decode([1, 2], skip_special_tokens=False) == "<s></s>"


@pytest.mark.parametrize("name", ["mistral-v1", "t5"])
def test_the_saved_file_of_a_real_model_agrees_on_ordinary_text(name):
    loaded = loads(real_model(name))
    saved = Tokenizer.from_str(to_json(loaded.pipeline))
    for text in [*TEXTS[:1], "Hello  world", " a\n         b ", "Déjà vu 你好 😀", ""]:
        assert saved.encode(text).ids == ids(loaded, text)
    assert saved.decode(ids(loaded, TEXTS[0])) == TEXTS[0]
    assert saved.encode("</s>").ids != ids(loaded, "</s>")
    assert "text that spells a special token" in differences(loaded.pipeline)[0]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("suffix", [False, True])
def test_the_saved_file_keeps_the_rules_for_spaces(kind, suffix):
    loaded = loads(train(kind, treat_whitespace_as_suffix=suffix and kind != "word"))
    saved = Tokenizer.from_str(to_json(loaded.pipeline))
    for text in ["the other hugs", "  pug   bun ", "ﬁne\tcafé ☃", ""]:
        assert saved.encode(text).ids == ids(loaded, text)

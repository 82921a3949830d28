import json

import pytest

from tests.loading.helpers import ids, reference_ids, refusal
from viz.loading import load, loads
from viz.loading.reading import read

FORWARD = {"a": 0, "b": 1, " ": 2, "\n": 3}
REVERSE = {str(token_id): token for token, token_id in FORWARD.items()}
SHAPES = [
    {"char_to_idx": FORWARD, "idx_to_char": REVERSE, "vocab_size": 4},
    {"char2idx": FORWARD, "idx2char": list(FORWARD)},
    {"token_to_idx": FORWARD, "idx_to_token": REVERSE},
    {"stoi": FORWARD, "itos": REVERSE, "chars": []},
    {"stoi": FORWARD, "model": "nano"},
    *({key: REVERSE} for key in ("idx_to_char", "idx2char", "idx_to_token", "itos", "vocab")),
    {"itos": list(FORWARD)},
    {"chars": list(FORWARD), "type": "character"},
    {"chars": "ab \n"},
    {"vocab": FORWARD, "loss": float("nan")},
    FORWARD,
    REVERSE,
    list(FORWARD),
]


def loaded_from(value, **keywords):
    return loads(json.dumps(value), **keywords)


def answers(loaded):
    return {assumption.key: assumption.answer for assumption in loaded.assumptions}


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_shape_gives_the_same_tokenizer(shape):
    loaded = loaded_from(shape)
    trace = loaded.pipeline.trace("ab ?a\n")
    assert trace.ids == reference_ids(loaded, "ab ?a\n") == [0, 1, 2, 0, 3]
    assert [(loss.span, loss.kind) for loss in trace.losses] == [((3, 4), "dropped")]
    assert loaded.pipeline.decode(trace.ids) == "ab a\n"
    assert answers(loaded) == {"split": "characters", "unknown": ""}


@pytest.mark.parametrize(
    ("vocab", "text", "split", "expected"),
    [
        ({"b": 7, "a": 90}, "ab", "characters", [90, 7]),
        (["<PAD>", "<UNK>", "a"], "a??<PAD>", "characters", [2, 1, 1, 0]),
        (["C", "l", "Cl", "(", ")"], "CCl(l)x", "longest", [0, 2, 3, 1, 4]),
        ([" ", "th", "the", "he"], "the he th", "longest", [2, 0, 3, 0, 1]),
        (["[UNK]", "the", "cat", "."], "the cat. dog", "words", [1, 2, 3, 0]),
        (["<unk>", "don't", "go."], "don't go. go", "whitespace", [1, 2, 0]),
        ({"model": 0, "merges": 1, "chars": 2, "stoi": 3}, "stoi xyz model", "words", [3, 0]),
        (["<unk>", "Ġurnata", "tajba"], "Ġurnata tajba", "words", [1, 2]),
    ],
)
def test_the_guess_fits_the_vocabulary(vocab, text, split, expected):
    loaded = loaded_from(vocab)
    assert answers(loaded)["split"] == split
    assert ids(loaded, text) == reference_ids(loaded, text) == expected


def test_assumptions_are_stated_and_can_be_changed():
    loaded = loaded_from(["?", "a", "b", "ab"])
    assert ids(loaded, "abX") == [3]
    assert "how text is split. Assumed: into the longest" in " ".join(loaded.notes)
    changed = read(loaded.source, loaded.name, {"split": "characters", "unknown": "?"})
    assert ids(changed, "abX") == [1, 2, 0]
    assert "The file does not say which token means unknown. Chosen: '?'." in changed.notes


def test_a_lower_case_word_list_can_be_given_lower_cased_text():
    loaded = loaded_from(["<unk>", "the", "cat"])
    assert ids(loaded, "The cat") == [0, 2]
    assert ids(read(loaded.source, "", {"case": "lower"}), "The cat") == [1, 2]


def test_a_named_unknown_token_is_not_an_assumption():
    loaded = loaded_from({"stoi": {"a": 0, "*": 1}, "unk_token": "*"})
    assert ids(loaded, "ax") == [0, 1]
    assert "unknown" not in answers(loaded)


def test_a_repeated_token_is_noted():
    loaded = loaded_from({"chars": ["a", "b", "a"]})
    assert ids(loaded, "ab") == [2, 1]
    assert "Listed more than once, and given the last id: 'a'." in loaded.notes


def test_a_decomposed_token_is_kept_and_noted():
    loaded = loaded_from(["a", "b", "e\u0301"])
    assert (ids(loaded, "é"), ids(loaded, "e\u0301")) == ([], [2])
    assert "composed form" in loaded.notes[-1]


def test_a_split_that_does_not_apply_is_refused():
    assert "must be one of 'characters'" in refusal(loaded_from, FORWARD, split="gpt2")
    assert "the file settles it" in refusal(load, "tiny-bpe", split="gpt2")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"stoi": FORWARD, "itos": REVERSE | {"1": "c"}}, "stoi['b'] is 1, but itos[1] gives 'c'"),
        ({"stoi": FORWARD, "itos": ["b", "a", " ", "\n"]}, "stoi['a'] is 0, but itos[0] gives 'b'"),
        ({"stoi": FORWARD, "itos": ["a"]}, "itos[1] is missing"),
        ({"stoi": FORWARD, "itos": REVERSE | {"9": "z"}}, "itos[9] is 'z', but stoi lacks"),
        ({"stoi": {"é": 0}, "itos": ["e\u0301"]}, "looks the same but"),
        ({"stoi": {"a": -1}}, "stoi['a']: expected an id, found -1"),
        ({"stoi": {"a": True}}, "stoi['a']: expected an id, found true"),
        ({"stoi": ["a"]}, "stoi: expected tokens with ids"),
        ({"stoi": 5.5}, "stoi"),
        ({"itos": {"x": "a"}}, "itos['x']: expected an id as the key"),
        ({"chars": ["a", None]}, "chars[1]: expected a token, found null"),
        ({"a": 0, "b": "1"}, "['b']: expected an id"),
    ],
)
def test_refusals(value, expected):
    assert expected in refusal(loaded_from, value)

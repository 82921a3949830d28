"""The vocabularies of CLIP, speech models and ESM, against AutoTokenizer."""

import json
import shutil

import pytest

from tests.loading.folders import assert_same, auto_tokenizer, hub_folder, roles_of, write
from tests.loading.helpers import reference_ids
from viz.core.byte_alphabet import ALPHABET
from viz.loading import load, loads
from viz.loading.library_objects import from_object

SPEECH = ["HELLO  WORLD", " IT'S A|B <unk> C<pad>C </s>", "straße ı"]
PROTEINS = ["MKTAYIAK", "MK<mask>A <null_1> JJ jA\x1cL.-", "<cls><cl"]


def check(folder, texts, main):
    loaded, reference = load(folder), auto_tokenizer(folder)
    assert_same(loaded, reference, texts)
    assert_same(from_object(reference), reference, texts)
    assert loaded.settings.roles == roles_of(reference)
    assert not loaded.assumptions
    for text in texts:
        assert reference_ids(loaded, text) == reference.encode(text)
    return loads((folder / main).read_bytes()) if main else None


def test_clip(tmp_path):
    merges = ["t h", "th e</w>", "i n", "in g</w>", "' s</w>", "Ã ©</w>"]
    tokens = [*ALPHABET, *(f"{letter}</w>" for letter in ALPHABET)]
    tokens += [merge.replace(" ", "") for merge in merges] + ["<|startoftext|>", "<|endoftext|>"]
    write(
        tmp_path,
        vocab_json={token: at for at, token in enumerate(tokens)},
        merges_txt="#version: 0.2\n" + "\n".join(merges),
        tokenizer_config_json={"tokenizer_class": "CLIPTokenizer"},
    )
    check(tmp_path, ["The THING's café <|endoftext|> 12"], None)
    (tmp_path / "tokenizer_config.json").unlink()
    tokens = load(tmp_path).pipeline.trace("The thing").tokens
    assert tokens == ["<|startoftext|>", "the</w>", "th", "ing</w>", "<|endoftext|>"]


def test_wav2vec2():
    folder = hub_folder("facebook/wav2vec2-base-960h", "vocab.json", "special_tokens_map.json")
    alone = check(folder, SPEECH, "vocab.json")
    assert_same(alone, auto_tokenizer(folder), SPEECH)
    assert [each.key for each in alone.assumptions] == ["delimiter"]


@pytest.mark.parametrize("lower", [False, True])
def test_a_speech_model_with_its_own_names_and_languages(tmp_path, lower):
    vocab = {token: at for at, token in enumerate([*"|ABCHELOSI'", "CH", "[UNK]", "[PAD]"])}
    config = {"tokenizer_class": "Wav2Vec2CTCTokenizer", "do_lower_case": lower}
    config |= {"unk_token": "[UNK]", "pad_token": "[PAD]"}
    write(tmp_path, vocab_json=vocab, tokenizer_config_json=config)
    texts = ["hello CH A[PAD]A</s>", "straße ı"]
    assert_same(load(tmp_path), auto_tokenizer(tmp_path), texts)
    write(
        tmp_path,
        vocab_json={"other": {"x": 0}, "mine": vocab},
        tokenizer_config_json=config | {"target_lang": "mine"},
    )
    assert_same(load(tmp_path), auto_tokenizer(tmp_path), texts)


def test_another_word_delimiter_stands_for_the_space(tmp_path):
    config = {"tokenizer_class": "Wav2Vec2CTCTokenizer", "word_delimiter_token": "_"}
    vocab = {"<pad>": 0, "<unk>": 1, "_": 2, "A": 3, "B": 4}
    write(tmp_path, vocab_json=vocab, tokenizer_config_json=config)
    trace = load(tmp_path).pipeline.trace("A B")
    assert (trace.ids, trace.decoded) == ([3, 2, 4], "A B")


def test_a_character_vocabulary_with_a_space_is_no_speech_model():
    vocab = {token: at for at, token in enumerate(["<pad>", "|", " ", "a"])}
    assert loads(json.dumps(vocab)).pipeline.encode("a |") == [3, 2, 1]


def test_a_chosen_split_makes_a_plain_vocabulary_of_either():
    speech = json.dumps({"<pad>": 0, "|": 1, "a": 2})
    assert loads(speech, split="characters").pipeline.encode("a a|") == [2, 2, 1]
    protein = "<cls>\n<pad>\n<eos>\n<unk>\nA"
    assert loads(protein, split="characters").pipeline.encode("Axx") == [4, 3, 3]


def test_esm(tmp_path):
    folder = hub_folder("facebook/esm2_t6_8M_UR50D", "vocab.txt", "special_tokens_map.json")
    assert_same(check(folder, PROTEINS, "vocab.txt"), auto_tokenizer(folder), PROTEINS)

    shutil.copy(folder / "tokenizer_config.json", tmp_path)
    write(tmp_path, vocab_txt="<unk>\n<pad>\n<mask>\n<cls>\n<eos>\nAAT\nTTT\nA\nT")
    check(tmp_path, ["AAATTTT AATN", "TTAAT"], None)

"""No settings file, however odd, gives anything but a tokenizer or a refusal."""

import copy
import random

import pytest

from tests.analysis.checkup.files import added, bert_like, gpt_like, llama_like, t5_like
from tests.loading.folders import as_transformers, write
from viz import TokenizerError
from viz.analysis.checkup import check
from viz.loading import load
from viz.saving.folder import folder_files

CLASSES = ["GPT2", "Llama", "Bert", "CLIP", "Esm", "Wav2Vec2CTC", "Roberta", "Unheard"]
ODD = [None, True, -1, 2**70, 1.5, "", "a", "|", "<x>", [], [1], ["", "<y>"], {}, {"content": ""}]
SETTINGS = {
    "tokenizer_config_json": {
        "bos_token": "<s>",
        "eos_token": {"content": "</s>", "lstrip": True},
        "cls_token": "a",
        "word_delimiter_token": "|",
        "add_bos_token": True,
        "do_lower_case": True,
        "split_special_tokens": True,
        "added_tokens_decoder": {"300": added("<x>", 300)},
        "extra_special_tokens": {"image_token": "<i>"},
        "tokentrace": {"roles": {"pad": "b"}, "stop_ids": [1]},
    },
    "special_tokens_map_json": {"pad_token": "<p>", "additional_special_tokens": ["<z>"]},
    "added_tokens_json": {"<z>": 301},
    "config_json": {"model_type": "gpt2", "text_config": {"vocab_size": 9}, "pad_token_id": 0},
    "generation_config_json": {"eos_token_id": [1, 2]},
}
MAIN_FILES = [
    *({"tokenizer_json": make()} for make in (gpt_like, llama_like, bert_like, t5_like)),
    {"vocab_json": gpt_like()["model"]["vocab"], "merges_txt": "a b"},
    {"vocab_json": {"<pad>": 0, "|": 1, "a": 2}},
    {"vocab_txt": "[UNK]\na\n##b"},
]


def damage(value, rng):
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.85:
        damage(value[key], rng)
    elif rng.random() < 0.3:
        del value[key]
    else:
        value[key] = copy.deepcopy(rng.choice(ODD))


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 600), marks=pytest.mark.long)])
def test_damaged_settings(tmp_path, seeds):
    loaded_count = 0
    for seed in seeds:
        rng, settings = random.Random(seed), copy.deepcopy(SETTINGS)
        settings["tokenizer_config_json"]["tokenizer_class"] = f"{rng.choice(CLASSES)}Tokenizer"
        for _ in range(rng.randint(1, 4)):
            damage(settings, rng)
        (folder := tmp_path / str(seed)).mkdir()
        write(folder, **rng.choice(MAIN_FILES), **settings)
        try:
            loaded = rng.choice([load, as_transformers])(folder)
        except TokenizerError as error:
            assert str(error).isprintable() and ".json: " in str(error), seed
            continue
        assert all(finding.message for finding in check(loaded)), seed
        assert "tokenizer.json" in folder_files(loaded)
        loaded_count += 1
    assert loaded_count > len(seeds) / 2

"""The settings files beside a tokenizer, against Transformers."""

import random
import shutil

import pytest

from tests.analysis.checkup.files import added, bert_like, gpt_like, llama_like, t5_like
from tests.loading.folders import (
    as_transformers,
    assert_same,
    auto_tokenizer,
    hub_folder,
    roles_of,
    write,
)
from tests.loading.helpers import bundled_document
from tests.real_files import real_file
from viz.loading import load

GENERIC = {"tokenizer_class": "PreTrainedTokenizerFast"}
CALL = {"content": "<|call|>", "special": True}


def folder_with(path, document, config, **files):
    document = {"version": "1.0", "added_tokens": []} | document
    return write(path, tokenizer_json=document, tokenizer_config_json=config, **files)


def reader_note(loaded):
    return next((note for note in loaded.notes if "AutoTokenizer" in note), "")


@pytest.mark.parametrize(
    ("config", "files"),
    [
        ({"added_tokens_decoder": {"257": CALL}}, {}),
        ({"added_tokens_decoder": {"900": CALL}}, {}),
        ({"extra_special_tokens": ["<|call|>"]}, {}),
        ({"extra_special_tokens": {"call_token": "<|call|>"}}, {}),
        ({"additional_special_tokens": ["<|call|>"]}, {}),
        ({"image_token": "<|call|>"}, {}),
        ({}, {"added_tokens_json": {"<|call|>": 257}}),
        ({}, {"special_tokens_map_json": {"eos_token": {"content": "<|call|>"}}}),
        ({}, {"special_tokens_map_json": {"additional_special_tokens": ["<|call|>"]}}),
    ],
)
def test_a_token_that_only_the_settings_list_is_added(tmp_path, config, files):
    loaded = load(folder_with(tmp_path, gpt_like(), GENERIC | config, **files))
    reference = auto_tokenizer(tmp_path)
    assert loaded.pipeline.encode("a<|call|>") == [97, 257]
    assert_same(loaded, reference, ["a <|call|> b"])
    assert loaded.settings.roles == roles_of(reference)
    assert loaded.notes == ("Added, as only the settings files list them: '<|call|>'.",)
    assert len(load(tmp_path / "tokenizer.json").pipeline.encode("<|call|>")) == 8


@pytest.mark.parametrize(
    ("document", "config", "example"),
    [
        (gpt_like(), {"tokenizer_class": "GPT2Tokenizer", "add_prefix_space": True}, "'Ġ' 'H'"),
        (gpt_like(), {"tokenizer_class": "Qwen2TokenizerFast"}, "Déjà"),
        (gpt_like(), {"tokenizer_class": "Qwen3_5Tokenizer"}, "Déjà"),
        (llama_like(), {"tokenizer_class": "LlamaTokenizer", "legacy": False}, "' Hello'"),
        (llama_like(), {"tokenizer_class": "LlamaTokenizer", "legacy": True}, "' Hello'"),
        (llama_like(), {"tokenizer_class": "LlamaTokenizer", "add_prefix_space": False}, "'▁'"),
        (bert_like(), {"tokenizer_class": "BertTokenizer", "do_lower_case": True}, "'[UNK]'"),
        (bert_like(), GENERIC | {"split_special_tokens": True}, "split_special_tokens"),
        (t5_like([[".", -1.0]]), GENERIC | {"clean_up_tokenization_spaces": True}, "decodes"),
        (
            t5_like([[".", -1.0]], decoder=None),
            GENERIC | {"clean_up_tokenization_spaces": True},
            "decodes",
        ),
        (
            gpt_like(added_tokens=[added("<x>", 257)]),
            GENERIC | {"added_tokens_decoder": {"257": {"content": "<x>", "lstrip": True}}},
            "'a <x> b'",
        ),
    ],
)
def test_the_files_are_followed_and_a_switch_follows_transformers(
    tmp_path, document, config, example
):
    loaded = load(folder_with(tmp_path, document, config))
    assert loaded.pipeline.document == load(tmp_path / "tokenizer.json").pipeline.document
    assert example in reader_note(loaded)
    assert [(each.key, each.answer) for each in loaded.assumptions] == [("reader", "files")]
    texts = [" hello", "a <x> b", "a [SEP] b<unk>c<s>", "a . b do n't", "cafe\u0301"]
    assert_same(as_transformers(tmp_path), auto_tokenizer(tmp_path), texts)


def random_folder(path, rng):
    names = ["<a>", "<b>", "<c>", "<d>", "ab", "<|endoftext|>"]

    def flags():
        return {flag: rng.random() < 0.3 for flag in ("lstrip", "rstrip", "normalized", "special")}

    def some():
        return rng.sample(names, rng.randrange(3))

    def roles():
        return {f"{role}_token": rng.choice(names) for role in rng.sample(["bos", "pad"], 1)}

    own = [name for name in some() if name != "ab"]
    entries = [added(name, at) | flags() for at, name in enumerate(own, 257)]
    config = {"tokenizer_class": rng.choice(["GPT2Tokenizer", "TokenizersBackend"]), **roles()}
    listed = dict(enumerate(dict.fromkeys([*own, *(n for n in some() if n != "ab")]), 257))
    files = {}
    if rng.random() < 0.5:
        config["added_tokens_decoder"] = {at: {"content": n} | flags() for at, n in listed.items()}
    if rng.random() < 0.5:
        config[rng.choice(["extra_special_tokens", "additional_special_tokens"])] = some()
    if rng.random() < 0.5:
        files["added_tokens_json"] = {name: at for at, name in listed.items()}
    if rng.random() < 0.5:
        files["special_tokens_map_json"] = roles() | {"additional_special_tokens": some()}
    folder_with(path, gpt_like(added_tokens=entries), config, **files)
    return [f"x {name} y{name}z" for name in names]


@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 900), marks=pytest.mark.long)])
def test_random_settings_load_as_in_transformers(tmp_path, seeds):
    for seed in seeds:
        (folder := tmp_path / str(seed)).mkdir()
        texts = random_folder(folder, random.Random(seed))
        loaded, reference = as_transformers(folder), auto_tokenizer(folder)
        assert_same(loaded, reference, texts)
        assert loaded.settings.roles == roles_of(reference), seed


@pytest.mark.parametrize(
    ("repo", "example"),
    [
        ("HuggingFaceTB/SmolLM2-135M-Instruct", "it gives 'Ċ' 'Ċ', where the files give 'ĊĊ'."),
        ("sentence-transformers/all-MiniLM-L6-v2", "it gives 4 ids, where the files give 128."),
        ("google-t5/t5-small", '"test. I don\'t"'),
        *(
            pytest.param(repo, "", marks=pytest.mark.long)
            for repo in (
                "openai-community/gpt2",
                "FacebookAI/roberta-base",
                "google-bert/bert-base-uncased",
                "answerdotai/ModernBERT-base",
                "HuggingFaceTB/SmolLM3-3B",
            )
        ),
    ],
)
def test_real_folders(repo, example):
    folder = hub_folder(repo, "tokenizer.json")
    loaded, reference = as_transformers(folder), auto_tokenizer(folder)
    assert_same(loaded, reference, ["Steps:\n\n1. Mix", "test . I do n't"])
    assert loaded.settings.roles == roles_of(reference)
    assert loaded.settings.chat_template == reference.chat_template
    assert example in reader_note(loaded)
    assert bool(example) == bool(load(folder).assumptions)  # it asks only where they differ


@pytest.mark.parametrize(("bos", "eos"), [(True, False), (False, True), (True, True)])
def test_add_bos_and_eos_count_only_without_tokenizer_json(tmp_path, bos, eos):
    model = bundled_document("quark-0.5m")["model"]
    config = {"tokenizer_class": "GPT2Tokenizer", "bos_token": "<go>", "eos_token": "</s>"}
    config |= {"add_bos_token": bos, "add_eos_token": eos}
    merges = "".join(f"{a} {b}\n" for a, b in model["merges"])
    write(tmp_path, vocab_json=model["vocab"], merges_txt=merges, tokenizer_config_json=config)
    assert load(tmp_path).pipeline.trace("a").tokens == ["<go>"] * bos + ["a"] + ["</s>"] * eos
    assert_same(load(tmp_path), auto_tokenizer(tmp_path))
    folder_with(tmp_path, gpt_like(), config)
    assert load(tmp_path).pipeline.encode("a") == auto_tokenizer(tmp_path).encode("a") == [97]


@pytest.mark.parametrize(
    "name",
    [
        "tokenizer.model.v1",
        pytest.param("mistral_instruct_tokenizer_240323.model.v3", marks=pytest.mark.long),
    ],
)
def test_a_sentencepiece_model_in_a_folder(tmp_path, name):
    from sentencepiece import SentencePieceProcessor

    model = shutil.copy(real_file(f"sentencepiece/{name}"), tmp_path / "tokenizer.model")
    reference = SentencePieceProcessor(str(model))
    config = {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True, "eos_token": "</s>"}
    config["added_tokens_decoder"] = {reference.vocab_size(): CALL}
    loaded = load(write(tmp_path, tokenizer_config_json=config))
    text = "Hello  world"
    assert loaded.pipeline.encode(text) == reference.encode(text, add_bos=True)
    assert loaded.pipeline.encode("</s><|call|>") == [1, 2, reference.vocab_size()]
    assert "into a list of merges" in reader_note(loaded)
    texts = [text, "a</s> b<s>[INST] c[REFERENCE_DOC_1]<|call|>"]
    assert_same(as_transformers(tmp_path), auto_tokenizer(tmp_path), texts)


def test_chat_templates_and_stop_tokens(tmp_path):
    listed = [{"name": "default", "template": "A"}, {"name": "rag", "template": "B"}]
    stops = {"eos_token_id": [97, 98, 9999]}
    folder_with(tmp_path, gpt_like(), GENERIC | {"chat_template": listed})
    settings = load(write(tmp_path, generation_config_json=stops)).settings
    assert (settings.chat_templates, settings.stop_tokens) == (
        {"default": "A", "rag": "B"},
        ("a", "b"),
    )
    (tmp_path / "additional_chat_templates").mkdir()
    write(tmp_path / "additional_chat_templates", tool_use_jinja="D")
    write(tmp_path, chat_template_jinja="C\r\n")
    expected = {"default": "C\n", "tool_use": "D"}
    assert load(tmp_path).settings.chat_templates == expected
    assert auto_tokenizer(tmp_path).chat_template == expected


@pytest.mark.parametrize("config", ["{", "[]", {"eos_token": 3}, {"chat_template": [1]}])
def test_a_broken_settings_file_beside_tokenizer_json_is_left_out_with_a_note(tmp_path, config):
    loaded = load(folder_with(tmp_path, gpt_like(), config))
    assert loaded.pipeline.encode("a") == [97]
    assert [note.startswith("Left out tokenizer_config.json: ") for note in loaded.notes] == [True]


def test_a_saved_credential_is_no_role(tmp_path):
    loaded = load(folder_with(tmp_path, gpt_like(), GENERIC | {"use_auth_token": "made-up"}))
    assert not loaded.settings.roles and not loaded.pipeline.added_tokens

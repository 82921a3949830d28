"""Saved folders, and tokenizers that come as objects."""

import io
import json
import zipfile
from dataclasses import replace

import pytest
from tokenizers import Tokenizer, pre_tokenizers

from tests.analysis.checkup.files import bert_like, gpt_like, llama_like
from tests.loading.folders import assert_same, auto_tokenizer, hub_folder, roles_of, write
from tests.loading.helpers import TEXTS, bundled_text, refusal
from tests.real_files import real_file
from viz.loading import Loaded, load, loads
from viz.loading.files import File
from viz.loading.folder.auto_tokenizer import never_sought
from viz.loading.gathering import gather
from viz.loading.library_objects import from_object
from viz.loading.model_settings import ModelSettings
from viz.loading.reading import read
from viz.saving.export import to_json
from viz.saving.folder import folder_files, folder_zip, save_folder

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def read_back(files):
    (source,) = gather([File(name, text) for name, text in files.items()]).sources
    return read(source, "again")


def test_autotokenizer_gives_our_ids_roles_and_template(tmp_path):
    loaded = load(hub_folder(SMOL, "tokenizer.json"))
    save_folder(loaded, tmp_path / "new" / "folder")
    reference = auto_tokenizer(tmp_path / "new" / "folder")
    assert_same(loaded, reference, ["Steps:\n\n1. Mix<|im_end|>"])
    assert roles_of(reference) == loaded.settings.roles
    assert (reference.chat_template, reference.model_max_length) == (
        loaded.settings.chat_template,
        8192,
    )
    assert load(tmp_path / "new" / "folder").notes == ()


@pytest.mark.parametrize("templates", [{}, {"default": "a\r\nb"}, {"default": "A", "../x": "B"}])
@pytest.mark.parametrize("for_tokentrace", [False, True])
def test_the_files_load_back_as_the_same_tokenizer(tmp_path, templates, for_tokentrace):
    roles = {"unk": "<unk>", "pad": "a", "image": "<unk>"}  # `a` is no added token
    settings = ModelSettings(roles, templates, ("<unk>", "b"))
    loaded = Loaded.from_document("mine", llama_like(), settings=settings)
    again = read_back(folder_files(loaded, for_tokentrace=for_tokentrace))
    assert to_json(again.pipeline) == to_json(loaded.pipeline)
    assert replace(again.settings, configs={}) == settings
    save_folder(loaded, tmp_path)
    assert_same(loaded, auto_tokenizer(tmp_path))


def test_special_tokens_that_are_never_sought_stay_so(tmp_path):
    document = bert_like(added_tokens=never_sought(bert_like()["added_tokens"]))
    loaded = Loaded.from_document("mine", document, settings=ModelSettings({"sep": "[SEP]"}))
    assert read_back(folder_files(loaded, for_tokentrace=True)).pipeline.document == document
    save_folder(loaded, tmp_path)
    assert_same(loaded, auto_tokenizer(tmp_path), ["a [SEP] b"])


@pytest.mark.parametrize("path", ["sentencepiece/tokenizer.model.v1", "gguf/ggml-vocab-phi-3.gguf"])
def test_other_formats_are_kept_exactly_and_saved_as_the_nearest_folder(tmp_path, path):
    loaded = load(real_file(path))
    again = read_back(folder_files(loaded, for_tokentrace=True))
    assert again.pipeline.document == loaded.pipeline.document
    assert replace(again.settings, configs={}) == loaded.settings
    save_folder(loaded, tmp_path)
    reference = auto_tokenizer(tmp_path)
    assert roles_of(reference) == loaded.settings.roles
    for text in ["Hello  world", "Déjà vu 👍\n", "a <s> b"]:
        assert reference.encode(text) == loaded.pipeline.encode(text)


def test_older_files_in_the_folder_have_no_say(tmp_path):
    write(tmp_path, added_tokens_json={"hello": 500}, special_tokens_map_json={"bos_token": "it"})
    loaded = load("quark-0.5m")
    save_folder(loaded, tmp_path)
    assert_same(loaded, auto_tokenizer(tmp_path), ["hello it"])
    write(tmp_path, chat_template_jinja="old")
    several = replace(loaded, settings=ModelSettings(chat_templates={"a": "A", "b": "B"}))
    assert "would override" in refusal(save_folder, several, tmp_path)
    assert "cannot be written" in refusal(save_folder, loaded, tmp_path / "tokenizer.json")


def test_the_zip_holds_the_same_files():
    loaded = load("tiny-bpe")
    archive = zipfile.ZipFile(io.BytesIO(folder_zip(loaded, {"more.csv": "é"})))
    unpacked = {name: archive.read(name).decode() for name in archive.namelist()}
    assert unpacked == folder_files(loaded) | {"more.csv": "é"}


@pytest.mark.parametrize("splits_special", [False, True])
def test_a_tokenizers_object(splits_special):
    source = Tokenizer.from_str(bundled_text("quark-0.5m"))
    source.add_tokens(["other"])
    source.enable_truncation(12)
    source.encode_special_tokens = splits_special
    pipeline = from_object(source).pipeline
    for text in [*TEXTS, "a</s> other"]:
        assert pipeline.encode(text) == source.encode(text).ids


@pytest.mark.parametrize("repo", ["sentence-transformers/all-MiniLM-L6-v2", "google-t5/t5-small"])
def test_a_transformers_object_with_changes_made_in_python(repo):
    source = auto_tokenizer(hub_folder(repo, "tokenizer.json"))
    source.add_special_tokens({"bos_token": "<go>"})
    source.chat_template = "{{ bos_token }}"
    before = source.backend_tokenizer.to_str()
    loaded = from_object(source)
    assert source.backend_tokenizer.to_str() == before
    assert_same(loaded, source, ["a<go> . I do n't"])
    assert (loaded.settings.roles, loaded.settings.chat_template) == (
        roles_of(source),
        "{{ bos_token }}",
    )


def test_objects_that_run_their_own_code_are_refused_by_name():
    from transformers import ByT5Tokenizer, PreTrainedTokenizerFast

    class Shouting(PreTrainedTokenizerFast):
        def encode(self, text):
            return super().encode(text.upper())

    backend = Tokenizer.from_str(to_json(loads(json.dumps(gpt_like())).pipeline))
    assert refusal(from_object, Shouting(tokenizer_object=backend)).startswith("Shouting cannot")
    assert refusal(from_object, ByT5Tokenizer()).startswith("ByT5Tokenizer cannot")
    backend.pre_tokenizer = pre_tokenizers.PreTokenizer.custom(object())
    assert refusal(from_object, backend).startswith("Tokenizer cannot")
    assert from_object("gpt2") is None and from_object(Tokenizer) is None

"""Saved folders, and tokenizers that come as objects."""

import errno
import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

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
from viz.saving.folder import check_destination, folder_files, folder_zip, save_folder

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
    save_folder(several, tmp_path)
    assert load(tmp_path).settings.chat_templates == {"a": "A", "b": "B"}


def test_nothing_of_another_model_applies_after_saving_over_it(tmp_path):
    write(tmp_path, chat_template_jinja="old", chat_template_json={"chat_template": "older"})
    (tmp_path / "additional_chat_templates").mkdir()
    (tmp_path / "additional_chat_templates" / "rag.jinja").write_text("rag")
    save_folder(load("quark-0.5m"), tmp_path, {"new_tokens.json": "[]"})
    save_folder(load("tiny-bpe"), tmp_path)
    assert load(tmp_path).settings.chat_templates == {}
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == [
        "chat_template.json.old",
        "rag.jinja.old",
        "tokenizer.json",
        "tokenizer_config.json",
    ]


def test_saving_in_place_keeps_the_keys_that_change_no_id(tmp_path):
    kept = {"auto_map": {"AutoProcessor": "a.B"}, "mine": 1, "additional_special_tokens": ["<s>"]}
    dropped = {"add_prefix_space": True, "vocab_file": "/a", "hf_token": "b"}
    write(tmp_path, tokenizer_json=llama_like(), tokenizer_config_json=kept | dropped)
    loaded = load(tmp_path)
    save_folder(loaded, tmp_path)
    config = json.loads((tmp_path / "tokenizer_config.json").read_text())
    assert {key: config[key] for key in kept | dropped if key in config} == kept
    assert_same(loaded, auto_tokenizer(tmp_path))


def test_a_failed_write_and_a_links_target_leave_the_old_files_whole(tmp_path, monkeypatch):
    (blob := tmp_path / "blob").write_text("old")
    (folder := tmp_path / "model").mkdir()
    (folder / "tokenizer.json").symlink_to(blob)
    write_bytes = Path.write_bytes

    def fill_the_disk(path, data):
        write_bytes(path, data[:5])
        if b"tokenizer_class" in data:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert "No space left" in refusal(save_folder, load("tiny-bpe"), folder)
    assert [path.read_text() for path in folder.iterdir()] == ["old"]
    save_folder(load("tiny-bpe"), folder)
    assert (blob.read_text(), load(folder).name) == ("old", "model")


def test_a_destination_is_checked_before_the_work(tmp_path):
    write(tmp_path, vocab_json={}, base_json={})
    assert "is a file" in refusal(check_destination, tmp_path / "vocab.json" / "new")
    for source in (tmp_path, tmp_path / "vocab.json"):
        assert "would replace" in refusal(check_destination, tmp_path, [source])
    check_destination(tmp_path, [tmp_path / "base.json", "gpt2"])
    check_destination(tmp_path / "new" / "folder", [tmp_path])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["base.json", "vocab.json"]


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

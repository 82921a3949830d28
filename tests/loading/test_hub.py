import json

import pytest

from tests.hub import HUB_TOKENIZERS, hub_file
from tests.loading.helpers import bundled_text, ids, refusal
from viz.loading import files, load, load_from_hub
from viz.loading import hub as hub_module
from viz.loading.hub_address import HubAddress, hub_address
from viz.loading.well_known import WELL_KNOWN

TINY = {"tokenizer.json": bundled_text("tiny-bpe").encode()}
CLUTTER = {"model.safetensors": b"weights", "tokenization_mine.py": b"raise SystemExit"}
PAIR = {"vocab.json": b'{"h": 0, "i": 1, "hi": 2}', "merges.txt": b"h i"}
ADDRESS = HubAddress("me/model")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" gpt2 ", "gpt2"),
        ("Qwen/Qwen2.5-0.5B", "Qwen/Qwen2.5-0.5B"),
        ("https://huggingface.co/me/model/", "me/model"),
        ("hf.co/me/model?library=transformers#use", "me/model"),
        ("https://huggingface.co/gpt2/tree/main", "gpt2"),
        ("https://huggingface.co/me/model/blob/main/tokenizer.json", "me/model"),
        ("https://huggingface.co/me/model/resolve/main/tokenizer.json?download=true", "me/model"),
        ("https://huggingface.co/me/model/blob/main/tokenizer_config.json", "me/model"),
        ("https://huggingface.co/me/model/resolve/main/model.safetensors", "me/model"),
        ("https://huggingface.co/me/model/blob/main/README.md", "me/model"),
        ("https://huggingface.co/me/model/discussions/3", "me/model"),
        ("https://huggingface.co/me/model/tree/refs%2Fpr%2F3", "me/model@refs/pr/3"),
        ("https://huggingface.co/me/model/tree/v2/tokenizer", "me/model@v2/tokenizer"),
        ("https://huggingface.co/me/model/raw/main/a/vocab.txt", "me/model@main/a/vocab.txt"),
    ],
)
def test_addresses(text, expected):
    assert str(hub_address(text)) == expected
    assert hub_address(expected) == hub_address(text)


@pytest.mark.parametrize(
    "text",
    [
        *("", "/srv/model", "./model", "../model", "a/b/c", "~/model", "C:\\model", "a/b.json"),
        *("a/b@main/../../x", "a/b@../x", "a--b/c", "file:///srv/model", "a/b\nc"),
        "https://example.invalid/me/model",
        "https://huggingface.co.example.invalid/me/model",
        "https://huggingface.co/me/model/tree/main/%2e%2e/x",
    ],
)
def test_what_is_not_an_address(text):
    assert hub_address(text) is None


def test_the_picker_offers_only_tokenizers_that_are_tested():
    assert set(WELL_KNOWN) <= set(HUB_TOKENIZERS)


def test_the_real_hub():
    hub_file("openai-community/gpt2")
    assert ids(load("https://huggingface.co/openai-community/gpt2"), "Hello world") == [15496, 995]


def test_only_tokenizer_files_are_downloaded_once_with_progress(hub):
    data = TINY["tokenizer.json"].ljust(2**20)
    hub.repos["me/model"] = {"tokenizer.json": data} | PAIR | CLUTTER
    seen = []
    assert load_from_hub(ADDRESS, show=seen.append).name == "me/model"
    assert (seen[1], seen[-1]) == (("tokenizer.json", 0, 2**20), ("tokenizer.json", 2**20, 2**20))
    assert len(seen) > 4
    load("me/model")
    assert hub.downloads() == ["tokenizer.json"]


def test_a_new_commit_is_fetched(hub):
    hub.repos["me/model"] = TINY
    load("me/model")
    hub.repos["me/model"], hub.commit = {"tokenizer.json": b'["z"]'}, "f" * 40
    assert ids(load("me/model"), "z") == [0]


def test_older_files_load_and_then_open_offline(hub):
    config = {"tokenizer_config.json": json.dumps({"do_lower_case": False}).encode()}
    hub.repos["me/pair"] = PAIR | CLUTTER
    hub.repos["me/bert"] = {"vocab.txt": b"[UNK]\nhi\n"} | config | CLUTTER
    for _ in range(2):
        assert ids(load("me/pair"), "hi") == [2]
        assert ids(load("me/bert"), "hi Hi") == [1, 0]
        hub.go_offline()
    assert hub.downloads() == ["merges.txt", "tokenizer_config.json", "vocab.json", "vocab.txt"]


def test_a_tokenizer_in_a_subfolder_is_pointed_to(hub):
    hub.repos["me/model"] = {"text/tokenizer.json": TINY["tokenizer.json"]}
    assert refusal(load, "me/model").endswith("try me/model@main/text")
    assert ids(load("me/model@main/text"), "label") == ids(load("tiny-bpe"), "label")


def test_each_failure_has_its_own_message(hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    hub.repos = {"me/gated": TINY, "me/empty": CLUTTER, "me/gguf": {"q4.gguf": b"GGUF"}}
    hub.gated = {"me/gated"}
    assert refusal(load, "me/missing").startswith("me/missing: not found")
    assert "is gated" in refusal(load, "me/gated")
    assert "no tokenizer file in this repository" in refusal(load, "me/empty")
    assert "no such branch" in refusal(load, "me/empty@v9")
    assert "GGUF" in refusal(load, "me/gguf")
    assert hub.downloads() == []
    hub.repos["me/broken"] = {"tokenizer.json": b"{"}
    assert refusal(load, "me/broken").startswith("me/broken/tokenizer.json: line 1")
    hub.status = 503
    assert "busy or down" in refusal(load, "me/empty")
    hub.go_offline()
    assert "offline" in refusal(load, "me/empty")
    assert refusal(load, "quark-0.5").endswith("Did you mean the bundled quark-0.5m?")


@pytest.mark.parametrize("silent", [("HEAD",), ("GET",)])
def test_a_hub_that_never_answers_is_given_up(hub, monkeypatch, silent):
    monkeypatch.setattr(hub_module, "ANSWER_SECONDS", 0.3)
    monkeypatch.setattr(hub_module, "STALL_SECONDS", 0.3)
    hub.repos["me/model"], hub.silent = TINY, silent
    assert "cannot reach" in refusal(load, "me/model")


def test_an_oversized_file_is_not_downloaded(hub):
    hub.repos["me/model"], hub.announced_size = TINY, files.MAX_FILE_BYTES + 1
    assert "64 MB" in refusal(load, "me/model")
    assert hub.downloads() == []


def test_a_file_that_is_larger_than_announced_is_stopped(hub, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**18)
    hub.repos["me/model"], hub.announced_size = {"tokenizer.json": b" " * 2**22}, 100
    seen = []
    assert "larger than the limit" in refusal(load_from_hub, ADDRESS, show=seen.append)
    assert max(progress.done for progress in seen) <= 2**18


@pytest.mark.parametrize("kind", ["gated", "private"])
def test_a_public_server_uses_neither_the_token_nor_what_it_once_fetched(hub, kind):
    hub.repos = {"me/model": TINY, "me/open": PAIR}
    getattr(hub, kind).add("me/model")
    assert load_from_hub(ADDRESS).name == "me/model"
    hub.requests.clear()
    assert kind in refusal(load_from_hub, ADDRESS, public=True)
    load_from_hub(HubAddress("me/open"), public=True)
    assert {authorization for _, _, authorization in hub.requests} == {None}
    hub.go_offline()
    assert "offline" in refusal(load_from_hub, ADDRESS, public=True)
    assert load_from_hub(ADDRESS).name == "me/model"


def test_a_public_server_opens_a_well_known_tokenizer_offline(hub):
    address = HubAddress("openai-community/gpt2")
    hub.repos[address.repo] = TINY
    load_from_hub(address, public=True)
    hub.go_offline()
    assert load_from_hub(address, public=True).name == address.repo

import errno
import json
import struct
from pathlib import Path

import huggingface_hub as hf
import pytest

from tests.hub import hub_file
from tests.loading.helpers import bundled_text, ids, refusal
from viz.loading import files, hub_files, load, load_from_hub, load_remote, remote_name
from viz.loading.hub import download, fetch
from viz.loading.hub_address import HubAddress, hub_address
from viz.loading.paths import read_path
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
        ("me/model/", "me/model"),
        ("hf://me/model", "me/model"),
        ("hf://models/me/model@v2/tokenizer.json", "me/model@v2"),
        ("hf://me/model/text/vocab.txt", "me/model@main/text/vocab.txt"),
        ("https://huggingface.co/me/model/tree/fix%2Feos", "me/model@fix%2Feos"),
        (
            "https://huggingface.co/me/model/blob/fix%2Feos/a%20b/x.gguf",
            "me/model@fix%2Feos/a b/x.gguf",
        ),
        ("me/my.model", "me/my.model"),
        ("hf.co/me/model-GGUF:Q4_K_M", "me/model-GGUF:Q4_K_M"),
        ("https://huggingface.co/me/tokenizer.model", "me/tokenizer.model@main"),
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
        *("dir/tokenizer.model", "a.model", "hf://datasets/me/data", "a/b@x%2F..%2Fy", "a/b@%2Fx"),
        "https://example.invalid/me/model",
        "https://huggingface.co.example.invalid/me/model",
        "https://huggingface.co/me/model/tree/main/%2e%2e/x",
    ],
)
def test_what_is_not_an_address(text):
    assert hub_address(text) is None


def test_the_picker_names_each_tokenizer_as_a_link_does():
    assert [remote_name(name) for name in WELL_KNOWN] == list(WELL_KNOWN)


def test_a_visitors_name_never_opens_a_path(hub, tmp_path, monkeypatch):
    (tmp_path / "me" / "model").mkdir(parents=True)
    (tmp_path / "me" / "model" / "tokenizer.json").write_bytes(TINY["tokenizer.json"])
    monkeypatch.chdir(tmp_path)
    assert load("me/model").name == "model"
    assert "not found on the Hugging Face Hub" in refusal(load_remote, "me/model")
    assert "is not an OpenAI model or a Hub id" in refusal(load_remote, str(tmp_path / "me/model"))


def test_the_real_hub():
    hub_file("openai-community/gpt2")
    assert ids(load("https://huggingface.co/openai-community/gpt2"), "Hello world") == [15496, 995]


def test_only_tokenizer_files_are_downloaded_once_with_progress(hub):
    data = TINY["tokenizer.json"].ljust(2**20)
    hub.repos["me/model"] = {"tokenizer.json": data} | PAIR | CLUTTER
    seen = []
    assert load_from_hub(ADDRESS, progress=seen.append).name == "me/model"
    assert (seen[:2], seen[-1]) == ([None, 0], 1)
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
    hub.repos = {"me/gated": TINY, "me/empty": CLUTTER}
    hub.gated = {"me/gated"}
    assert refusal(load, "me/missing").startswith("me/missing: not found")
    assert "is gated" in refusal(load, "me/gated")
    assert "no tokenizer file in this repository" in refusal(load, "me/empty")
    assert "no such branch" in refusal(load, "me/empty@v9")
    assert "no such file" in refusal(load, "me/empty@main/vocab.txt")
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
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "0.3")
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.3")
    hub.repos["me/model"], hub.silent = TINY, silent
    assert "cannot reach" in refusal(load, "me/model")


def test_an_oversized_file_is_not_downloaded(hub):
    hub.repos["me/model"], hub.announced_size = TINY, files.MAX_FILE_BYTES + 1
    assert "64 MB" in refusal(load, "me/model")
    assert hub.downloads() == []


def test_a_file_that_is_larger_than_announced_is_stopped(hub, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**18)
    hub.repos["me/model"], hub.announced_size = {"tokenizer.json": b" " * 2**22}, 100
    assert "larger than the limit" in refusal(load_from_hub, ADDRESS)
    assert hf.try_to_load_from_cache("me/model", "tokenizer.json") is None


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


def test_settings_come_with_the_tokenizer_and_open_offline(hub):
    settings = {
        "tokenizer_config.json": b'{"eos_token": "</s>"}',
        "chat_template.jinja": b"{{ 1 }}",
        "additional_chat_templates/rag.jinja": b"{{ 2 }}",
    }
    hub.repos["me/model"] = TINY | settings | CLUTTER | {"other/config.json": b"{}"}
    for _ in range(2):
        source = fetch(ADDRESS, public=False)
        assert {role: file.data for role, file in source.companions.items()} == settings
        hub.go_offline()


def test_other_programs_find_the_download(hub):
    hub.repos["me/model"] = TINY
    load("me/model")
    path = hf.hf_hub_download("me/model", "tokenizer.json", local_files_only=True)
    assert Path(path).read_bytes() == TINY["tokenizer.json"]
    assert not hf.scan_cache_dir(hf.constants.HF_HUB_CACHE).warnings


def test_a_branch_with_a_slash_in_its_name(hub):
    hub.repos["me/my.model"], hub.branches = TINY, {"fix/eos"}
    for _ in range(2):
        assert load("hf.co/me/my.model/tree/fix%2Feos").name == "me/my.model@fix%2Feos"
        hub.go_offline()


def test_a_full_disk(hub, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", no_space)
    hub.repos["me/model"] = TINY
    assert refusal(load, "me/model").endswith("in the Hub cache: No space left on device")


def test_a_rate_limit_on_the_download_is_named_and_not_retried(hub):
    hub.repos["me/model"], hub.download_status = TINY, 429
    assert "limiting requests" in refusal(load, "me/model")
    assert hub.downloads() == ["tokenizer.json"]


def test_a_slow_download_goes_on_while_it_moves(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1.5")
    hub.repos["me/model"] = {"tokenizer.json": b'["z"]'.ljust(40_000)}
    hub.seconds_per_kilobyte = 0.05
    assert ids(load("me/model"), "z") == [0]


def test_a_download_that_stops_moving(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.3")
    hub.repos["me/model"], hub.stall_after = TINY, 100
    assert "the download of tokenizer.json stalled" in refusal(load, "me/model")


def test_a_cut_download_goes_on_from_where_it_was(hub):
    hub.repos["me/model"], hub.cut_after = TINY, len(TINY["tokenizer.json"]) // 3 + 1
    seen = []
    assert load_from_hub(ADDRESS, progress=seen.append).name == "me/model"
    assert hub.bytes_sent == len(TINY["tokenizer.json"])


def test_a_hub_that_cuts_every_download_and_ignores_range(hub):
    hub.repos["me/model"], hub.cut_after, hub.honours_range = TINY, 1_000, False
    seen = []
    assert "keeps being cut off" in refusal(load_from_hub, ADDRESS, progress=seen.append)
    assert len(hub.downloads()) == download.MOST_CUTS + 1
    done = [share for share in seen if share is not None]
    assert done == sorted(done)
    assert done[-1] == 1_000 / len(TINY["tokenizer.json"])


def test_a_refusal_opens_the_cached_copy_only_on_a_private_server(hub):
    hub.repos["me/model"] = hub.repos["openai-community/gpt2"] = TINY
    for name in hub.repos:
        load_remote(name)
    hub.status = 403
    for name in hub.repos:
        assert load_remote(name).name == name
        assert "refused access" in refusal(load_remote, name, public=True)


def gguf_header(padding):
    """One key, whose value is a string of this length."""
    return b"GGUF" + struct.pack("<IQQQ1sIQ", 3, 0, 1, 1, b"k", 8, padding) + b"x" * padding


@pytest.mark.parametrize("honours_range", [True, False])
def test_only_the_header_of_a_gguf_model_is_fetched(hub, monkeypatch, honours_range):
    monkeypatch.setattr(hub_files, "FIRST_HEADER_BYTES", 1_024)
    header = gguf_header(3_000)
    hub.repos["me/model"] = {"mmproj-f16.gguf": b"", "q4.gguf": header + bytes(2**20)}
    hub.announced_size, hub.honours_range = 20 * 2**30, honours_range
    for _ in range(2):
        assert fetch(ADDRESS, public=False).main.data == header
        hub.go_offline()
    assert hub.downloads() == ["q4.gguf"] * 3
    assert not honours_range or hub.bytes_sent == 4_096
    assert hf.try_to_load_from_cache("me/model", "q4.gguf") is None
    assert not hf.scan_cache_dir(hf.constants.HF_HUB_CACHE).warnings


def test_a_gguf_file_that_ends_in_its_header(hub):
    hub.repos["me/model"] = {"q4.gguf": gguf_header(3_000)[:2_000]}
    assert "ends in the middle of its header" in refusal(load, "me/model")


def test_only_the_header_of_a_gguf_model_is_read_from_a_path(tmp_path):
    header = gguf_header(9_000_000)
    with (tmp_path / "q4.gguf").open("wb") as file:
        file.write(header)
        file.truncate(2**31)
    assert read_path(tmp_path).main.data == header


@pytest.mark.parametrize("name", ["tokenizer.json", "tokenizer_config.json"])
@pytest.mark.parametrize(
    ("sent", "said"), [(b"<!DOCTYPE html><p>Sign in", "sign in"), (b"{}", "2 bytes of")]
)
def test_what_is_not_the_announced_file_is_not_kept(hub, name, sent, said):
    hub.repos["me/model"] = TINY | {"tokenizer_config.json": b'{"eos_token": "</s>"}'}
    hub.sent_instead = {name: sent}
    assert said in refusal(load, "me/model")
    assert hf.try_to_load_from_cache("me/model", name) is None
    hub.sent_instead = {}
    assert load("me/model").settings.roles == {"eos": "</s>"}


def test_a_cached_file_of_the_wrong_size_is_fetched_again(hub):
    hub.repos["me/model"] = TINY
    load("me/model")
    Path(hf.try_to_load_from_cache("me/model", "tokenizer.json")).write_text("{")
    assert load("me/model").name == "me/model"


def test_the_gguf_model_is_picked_and_a_quantization_can_be_named(hub):
    names = ["M-BF16-mmproj", "M-BF16.imatrix", "M-Q4_K_M", "M-Q4_K", "Q8_0/M-Q8_0-00001-of-00002"]
    hub.repos["me/model"] = {f"{name}.gguf": gguf_header(1) for name in names}
    assert "it has Q4_K, Q4_K_M, Q8_0" in refusal(load, "me/model:BF16")
    for _ in range(2):
        for tag, name in [("", "M-Q4_K"), (":q4_k_m", "M-Q4_K_M"), (":Q8_0", names[-1])]:
            assert fetch(hub_address(f"me/model{tag}"), False).main.name == f"me/model/{name}.gguf"
        hub.go_offline()


def test_a_missing_socks_package_is_not_called_offline(hub, monkeypatch):
    def client(*_, **__):
        raise ImportError("Using SOCKS proxy, but the 'socksio' package is not installed.")

    monkeypatch.setattr(hf, "model_info", client)
    assert refusal(load, "me/model").endswith("needs the Python package socksio")

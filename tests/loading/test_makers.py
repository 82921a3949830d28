"""OpenAI's encodings by name, the makers' rank files and Tekken, each against its maker's code."""

import json
import random
import socket
import threading

import pytest
import tiktoken
from mistral_common.tokens.tokenizers.tekken import Tekkenizer
from tiktoken_ext import openai_public
from tokenizers import Tokenizer

from tests.loading.helpers import TEXTS, ids, named, refusal, tekken
from tests.real_files import real_file
from viz.analysis.chat import build_chat
from viz.core.byte_alphabet import ALPHABET
from viz.loading import load, loads, openai, remote_name
from viz.loading.byte_splits import byte_level_from_tiktoken
from viz.loading.ranks.merges import find_merges, last_merge
from viz.saving.export import to_json

BITS = [*" \n\r\t'/.1aAé\xa0", "'LL", "'s", "\n\n", "the", "The", "2024", "你", "\u0301", "<|"]


def texts(special=()):
    rng = random.Random(0)
    bits = [*BITS, *rng.sample(sorted(special), min(len(special), 4))]
    generated = ["".join(rng.choices(bits, k=rng.randint(1, 12))) for _ in range(200)]
    return [*TEXTS, *generated, "a".join(special)]


@pytest.fixture
def proxy(monkeypatch):
    """Every request goes to this port on loopback, which is closed until it listens."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        for name in ("https_proxy", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{port.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        yield port


@pytest.fixture
def cached_encodings(monkeypatch, request):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(real_file("tiktoken-cache")))
    request.getfixturevalue("proxy")


@pytest.mark.usefixtures("cached_encodings")
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("gpt-4", "cl100k_base"),
        pytest.param("gpt-4o", "o200k_base", marks=pytest.mark.long),
        pytest.param("o200k_harmony", "o200k_harmony", marks=pytest.mark.long),
    ],
)
def test_openai_by_name(name, encoding):
    loaded, reference = load(name), tiktoken.get_encoding(encoding)
    for text in texts(reference.special_tokens_set):
        assert ids(loaded, text) == reference.encode(text, allowed_special="all"), text
    exported = Tokenizer.from_str(to_json(loaded.pipeline))
    for text in [*TEXTS, "a<|endoftext|>"]:
        assert exported.encode(text).ids == ids(loaded, text)
        assert loaded.pipeline.decode(ids(loaded, text), False) == text
    [word] = loaded.pipeline.trace(" other").words
    assert [step.kind for step in word.steps] == ["merge"] * 5


@pytest.mark.long
@pytest.mark.usefixtures("cached_encodings")
@pytest.mark.parametrize("encoding", openai._BUILT_BY_MERGING)
def test_merging_builds_every_token_that_tiktoken_would_take_whole(encoding):
    pipeline = load(encoding).pipeline
    special = {token.content for token in pipeline.added_tokens}
    for token, token_id in pipeline.model.vocab.items():
        assert token in special or list(pipeline.model.encode(token).ids) == [token_id], token


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("GPT-4o", "o200k_base"),
        ("gpt-5", "o200k_base"),
        ("gpt-4o-2024-08-06", "o200k_base"),
        ("gpt-oss-20b", "o200k_harmony"),
        ("p50k_edit", "p50k_edit"),
        *((name, None) for name in ("gpt2", "o1-labs/model", "gpt-4o-copy.json", "bert-base")),
    ],
)
def test_which_names_are_openais(name, encoding):
    assert openai.encoding_for(name) == encoding
    assert not encoding or remote_name(f" {name} ") == name.lower()


def test_offline_is_said(proxy, monkeypatch, tmp_path):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))
    assert refusal(load, "gpt-4o").endswith("to download o200k_base; you may be offline")


@pytest.fixture
def arrival(proxy, monkeypatch, tmp_path):
    """r50k's download ends when this is set."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("TIKTOKEN_CACHE_DIR", raising=False)
    arrived = threading.Event()
    definition = {"mergeable_ranks": {b"a": 0}, "special_tokens": {}, "pat_str": "."}
    slow = {"r50k_base": lambda: arrived.wait() and definition}
    monkeypatch.setattr(openai_public, "ENCODING_CONSTRUCTORS", slow)
    monkeypatch.setattr(openai, "WAIT_SECONDS", 0.2)
    yield arrived
    arrived.set()


def test_the_ranks_outlast_the_temporary_folder(arrival, tmp_path):
    arrival.set()
    load("ada")
    arrival.clear()
    assert ids(load("ada"), "a") == [0]
    (tmp_path / "tokentrace" / "r50k_base.json").write_text("{")
    arrival.set()
    assert ids(load("ada"), "a") == [0]


def test_a_dead_line_is_left(arrival, proxy):
    proxy.listen()  # it takes the connection, and never answers
    assert refusal(load, "ada").endswith("you may be offline")


def test_a_slow_line_is_waited_for_up_to_a_limit(arrival, monkeypatch):
    monkeypatch.setattr(openai, "WAIT_SECONDS", 0.5)
    monkeypatch.setattr("requests.head", lambda *_, **__: None)
    with monkeypatch.context() as patch:
        patch.setattr(openai, "SLOW_SECONDS", 0)
        assert "did not arrive" in refusal(load, "ada")
    threading.Timer(1.2, arrival.set).start()
    assert ids(load("ada"), "a") == [0]


@pytest.mark.long
@pytest.mark.usefixtures("cached_encodings")
def test_openais_rank_files_are_recognised():
    references = [tiktoken.get_encoding(name) for name in ("cl100k_base", "o200k_base")]
    for path in real_file("tiktoken-cache").iterdir():
        loaded = load(path)
        [reference] = [r for r in references if r.name in " ".join(loaded.notes)]
        for text in texts(reference.special_tokens_set):
            assert ids(loaded, text) == reference.encode(text, allowed_special="all")


# The ids are those that each maker's own tokenizer.py gives.
@pytest.mark.parametrize(
    ("path", "text", "expected", "count"),
    [
        (
            "llama3/tokenizer.model",
            "<|begin_of_text|>WE'LL pay 12345\n <|eot_id|><|reserved_special_token_245|>",
            [128000, 12739, 6, 4178, 2343, 220, 4513, 1774, 198, 220, 128009, 128255],
            256,
        ),
        pytest.param(
            "llama4/tokenizer.model",
            "camelCase isn't a/\n/<|eot|><|patch|><|reserved_special_token_903|>",
            [199440, 7508, 16893, 262, 164528, 200008, 200092, 202047],
            2_048,
            marks=pytest.mark.long,
        ),
        pytest.param(
            "qwen/qwen.tiktoken",
            "cafe\u0301 12<|im_end|><|extra_204|>",
            [924, 58858, 220, 16, 17, 151645, 151850],
            208,
            marks=pytest.mark.long,
        ),
    ],
    ids=["llama3", "llama4", "qwen"],
)
def test_the_makers_rank_files(path, text, expected, count):
    loaded = loads(real_file(path).read_bytes().replace(b"\n", b"\r\n"))
    assert ids(loaded, text) == expected
    assert len(loaded.pipeline.added_tokens) == count
    assert loaded.settings.roles["eos"] in {t.content for t in loaded.pipeline.added_tokens}


def test_arrays_find_the_same_merges_as_the_plain_loop():
    """Tokens rank before their parts, and many cannot be reached by merging at all."""
    rng = random.Random(2)
    made = ["".join(rng.choices("abĠ", k=rng.randint(2, 11))) for _ in range(12_000)]
    tokens = list(dict.fromkeys([*made, *ALPHABET, *("a" * n for n in range(2, 40))]))
    ranks = {token: rank for rank, token in enumerate(tokens)}
    expected = [pair for token in tokens if (pair := last_merge(token, ranks))]
    assert 5_000 < len(tokens) > len(expected) + 256 > 1_000
    assert find_merges(ranks) == expected


@pytest.mark.long
def test_mistrals_tekken_file():
    path = real_file("tekken/tekken_240718.json")
    loaded, reference = load(path), Tekkenizer.from_file(path)
    for text in texts(["[INST]", "<s>", "<SPECIAL_20>"]):
        assert ids(loaded, text) == reference.encode(text, bos=False, eos=False), text


@pytest.mark.parametrize(
    "value",
    [tekken(), tekken(config={"version": "v13"}, special_tokens=named("<s>", "</s>", "[THINK]"))],
    ids=["early", "listed"],
)
def test_a_small_tekken_file(value, tmp_path):
    (path := tmp_path / "tekken.json").write_text(json.dumps(value))
    loaded, reference = load(tmp_path), Tekkenizer.from_file(path)
    for text in [*texts(["<s>"]), "12121212"]:
        assert ids(loaded, text) == reference.encode(text, bos=False, eos=False), text
    special = [reference.id_to_piece(i) for i in range(30)]
    assert ids(load(path, assume={"control": "token"}), "".join(special)) == list(range(30))
    chat = build_chat(loaded, [{"role": "user"}], template="".join(special))
    assert chat.ids == list(range(30))
    assert loaded.settings.roles["eos"] == "</s>"
    assert loaded.pipeline.decode([reference.bos_id, 286]) == reference.decode([1, 286]) == "he"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (tekken(config={"version": "v13"}), "special_tokens: missing"),
        (tekken(config={"default_vocab_size": 2**60}), "vocab: has 261 tokens"),
        (tekken(config={"default_num_special_tokens": 2**60}), "past the limit"),
        (tekken(config={"default_num_special_tokens": 3}), "expected at most 3 tokens"),
        (tekken(config={"pattern": r"\w+"}), "would read differently"),
        (tekken(special_tokens=named("he")), "is also an ordinary token"),
        (tekken(vocab=[None] * 260), "vocab[0]: expected the rank 0"),
    ],
)
def test_a_damaged_tekken_file(value, expected):
    assert expected in refusal(loads, json.dumps(value))


def test_a_possessive_count_is_rewritten_only_where_that_is_the_same():
    split = byte_level_from_tiktoken(r"[$^]|\$|^a{2}+|b$")["pre_tokenizer"]["pretokenizers"][0]
    assert split["pattern"]["Regex"] == r"[$^]|\$|\Aa{2}|b\z"
    assert "{2}+" in refusal(byte_level_from_tiktoken, "a{2}+a")

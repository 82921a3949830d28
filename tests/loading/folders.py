"""Model folders for tests, and Transformers as the reference for them."""

import json
from functools import cache
from pathlib import Path

from tests.hub import hub_file
from tests.loading.helpers import TEXTS
from viz.loading.paths import read_path
from viz.loading.reading import read


def write(folder, **files):
    """`vocab_json=...` writes vocab.json."""
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / ".".join(name.rsplit("_", 1))).write_bytes(text.encode())
    return folder


@cache
def hub_folder(repo, *names):
    paths = [hub_file(repo, name) for name in ("config.json", "tokenizer_config.json", *names)]
    return Path(paths[0]).parent


def auto_tokenizer(folder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder)


def as_transformers(folder):
    return read(read_path(folder), "folder", {"reader": "transformers"})


def roles_of(reference):
    return {key.removesuffix("_token"): t for key, t in reference.special_tokens_map.items()}


def assert_same(loaded, reference, texts=()):
    pipeline = loaded.pipeline
    for text in [*TEXTS, *texts]:
        expected = reference.encode(text)
        assert pipeline.encode(text) == expected, text
        assert pipeline.decode(expected) == reference.decode(expected, skip_special_tokens=True)
    assert pipeline.encode("a b", "c") == reference.encode("a b", "c")

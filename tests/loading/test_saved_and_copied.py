"""A file as people save it, or copy it from a web page, equals the clean one."""

import json

import pytest

from tests.loading.helpers import bundled_document, bundled_text, refusal
from viz.loading import load, loads
from viz.loading.bundled import BUNDLED


def in_table(text):
    return "\n".join(f"| {line.strip()} |" for line in text.split("\n"))


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "pasted byte-order mark": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "one line of escapes": lambda text: json.dumps(json.loads(text)),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t"),
}
COPIED = {
    "title": (lambda text: f"my-model / tokenizer.json\n\n20.4 kB\n\n\t{text}", "above"),
    "title in brackets": (lambda text: f"[fix] Upload {{2}} files\n{text}", "above"),
    "fence": (lambda text: f"```json\n{text}\n```\n", "below"),
    "table": (lambda text: f"Add files\n681f54a verified {in_table(text.strip())}", "pipes"),
    "table with a rule": (lambda text: f"| file |\n|---|\n{in_table(text.strip())}\n", "pipes"),
    "table with line numbers": (
        lambda text: "\n".join(f"| {n} | {s} |" for n, s in enumerate(text.split("\n"), 1)),
        "pipes",
    ),
    "table with escapes and crlf": (
        lambda text: in_table(text.replace("|", "\\|")).replace("\n", "\r\n").encode("utf-16"),
        "pipes",
    ),
    "no-break indent": (lambda text: text.replace("\n  ", "\n\xa0\xa0"), "no-break"),
}


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("way", SAVED)
def test_saved(name, way):
    loaded, clean = loads(SAVED[way](bundled_text(name))), load(name)
    assert loaded.pipeline.document == clean.pipeline.document
    assert loaded.notes == clean.notes


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("way", COPIED)
def test_copied(name, way):
    copy, noted = COPIED[way]
    loaded = loads(copy(bundled_text(name)))
    assert loaded.pipeline.document == load(name).pipeline.document
    assert any(noted in note for note in loaded.notes)


def test_only_markdowns_own_backslash_is_removed():
    loaded = loads('title\n{"\\|": 0, "\\\\|": 1, "\\\\": 2, "a\\_b": 3}')
    assert loaded.pipeline.model.vocab == {"|": 0, "\\|": 1, "\\": 2, "a_b": 3}
    assert "Read Markdown's \\| as |." in loaded.notes


def test_a_valid_file_that_looks_copied_is_not_altered():
    document = bundled_document("letters-and-numbers")
    document["model"]["vocab"] |= {"\\|": 500, "| a |": 501, "\xa0": 502, "<html>": 503}
    loaded = loads(json.dumps(document, indent=1, ensure_ascii=False))
    assert loaded.pipeline.document == document
    assert loaded.notes == ()


def test_an_error_in_a_copy_names_the_place_in_the_users_own_text():
    message = refusal(loads, 'title\n\n| { |\n| "a": 0, |\n| "b" 1 |\n| } |')
    assert message.startswith("line 5, column 7: not valid JSON")


def test_an_inner_object_is_not_taken_for_the_whole_file():
    text = '"added_tokens": [\n{\n"a": 0\n}\n'
    assert "start may be cut off" in refusal(loads, text)

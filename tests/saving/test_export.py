import json
from pathlib import Path

import pytest
from tokenizers import Tokenizer

from tests.hub import hub_file
from tests.loading.helpers import TEXTS, bundled_document, ids, reference_ids
from viz.loading import load, loads
from viz.loading.bundled import BUNDLED
from viz.saving.export import to_json


@pytest.mark.parametrize("name", BUNDLED)
def test_the_library_gives_our_ids(name):
    loaded = load(name)
    for text in TEXTS:
        assert reference_ids(loaded, text) == ids(loaded, text)


@pytest.mark.parametrize("repo", ["openai-community/gpt2", "google-t5/t5-small"])
def test_a_valid_file_comes_out_as_it_went_in(repo):
    loaded = load(hub_file(repo))
    assert json.loads(to_json(loaded.pipeline)) == json.loads(Path(hub_file(repo)).read_bytes())


def test_a_character_map_becomes_bpe_with_no_merges():
    exported = to_json(load("latin1-characters").pipeline)
    document = json.loads(exported)
    assert (document["version"], document["decoder"]) == ("1.0", {"type": "Fuse"})
    assert (document["model"]["type"], document["model"]["merges"]) == ("BPE", [])
    reference = Tokenizer.from_str(exported)
    assert reference.decode(reference.encode("Déjà vu").ids) == "Déjà vu"


def test_dropout_is_off_with_a_note_here_and_in_the_export():
    document = bundled_document("tiny-bpe")
    document["model"]["dropout"] = 1.0
    loaded = loads(json.dumps(document))
    assert "dropout of 1" in loaded.notes[0]
    assert ids(loaded, "label") == reference_ids(loaded, "label") == ids(load("tiny-bpe"), "label")
    assert loaded.pipeline.document == document

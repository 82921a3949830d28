from tests.analysis.checkup import files
from viz.analysis.checkup.repairs import token_ids
from viz.analysis.vocabulary.search import LONGEST_SEARCH
from viz.loading import load
from viz.render.checkup import id_search
from viz.render.outcome import outcome


def test_an_outcome_names_the_bytes_that_a_lost_character_lacks():
    view = outcome(load("tiny-bpe").pipeline, "АА👍 " + "a " * 50)
    assert (view["lost"], view["exact"], view["moreTokens"]) == (3, False, 83)
    assert [(loss["text"], loss["bytes"], loss["lacking"]) for loss in view["losses"]] == [
        ("А", "D0 90", ["90"]),
        ("👍", "F0 9F 91 8D", ["91"]),
    ]


def test_an_outcome_holds_a_refusal():
    pipeline = files.load_document(files.t5_like(unk_id=None)).pipeline
    assert outcome(pipeline, "é")["refusal"].startswith("model.unk_id: ")


def test_a_findings_tokens_become_a_search_by_id():
    document = files.gpt_like(extra=["xa", "xb", "xc", "<mask>", "xd"])
    pipeline, diagnosis = (
        files.load_document(document).pipeline,
        files.found(document)["unmerged_tokens"],
    )
    assert id_search(token_ids(pipeline), diagnosis.tokens) == ("257-259, 261", 0)


def test_a_search_that_cannot_hold_every_id_counts_the_rest():
    ids = {f"t{number}": number for number in range(10_000, 16_000, 2)}
    text, unlisted = id_search(ids, ids)
    listed = [int(part) for part in text.split(",")]
    assert LONGEST_SEARCH - 7 < len(text) <= LONGEST_SEARCH
    assert listed == list(ids.values())[:-unlisted]

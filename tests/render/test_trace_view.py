import gzip
import json
from itertools import accumulate, islice
from operator import itemgetter

import pytest

from tests.documents import PIPELINES, random_texts
from tests.hub import hub_file
from tests.render.scored import SCORED
from viz.analysis.summary import summary
from viz.core.pipeline import Pipeline
from viz.loading import load
from viz.render import paging
from viz.render.trace_view import TraceView


def first_page(name, text, pair=None):
    pipeline = PIPELINES[name]
    return TraceView(pipeline, pipeline.trace(text, pair)).page(0)


def flat(views):
    return [token for view in views for token in view.get("tokens", [view])]


@pytest.mark.parametrize("name", PIPELINES)
@pytest.mark.parametrize(("tokens", "characters"), [(1000, 6000), (4, 100), (100, 5), (1, 1)])
def test_the_pages_hold_every_token_and_character_once(name, tokens, characters, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_TOKENS", tokens)
    monkeypatch.setattr(paging, "PAGE_CHARACTERS", characters)
    pipeline = PIPELINES[name]
    texts = random_texts(name, 24)
    for text, pair in zip(texts, [None, "b a", None, ""] * 6, strict=True):
        trace = pipeline.trace(text, pair)
        view = TraceView(pipeline, trace)
        pages = [view.page(number) for number in range(len(view.pages))]
        json.dumps(pages, allow_nan=False)
        shown = [token for page in pages for token in flat(page["tokens"])]
        real = [i for i, attended in zip(trace.ids, trace.attention_mask, strict=True) if attended]
        assert [token["id"] for token in shown if token.get("kind") != "padding"] == real
        assert "".join(s["text"] for page in pages for s in page["source"]) == text + (pair or "")
        if pair is None:
            decoded = (
                s
                for page in pages
                for s in (page["source"] if page["decoded"] is None else page["decoded"])
            )
            assert "".join(s["text"] for s in decoded) == trace.decoded


@pytest.mark.parametrize(
    "name",
    ["quark-0.5m", "tiny-bpe", "one-word", "latin1-characters", "letters-and-numbers", "scored"],
)
@pytest.mark.parametrize("tokens", [1000, 3])
def test_acting_out_the_scripts_gives_the_models_tokens(name, tokens, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_TOKENS", tokens)
    pipeline = PIPELINES.get(name) or Pipeline(SCORED)
    for text in random_texts(name):
        trace = pipeline.trace(text)
        view = TraceView(pipeline, trace)
        acted = []
        for page in map(view.page, range(len(view.pages))):
            for word in page["words"]:
                script = page["scripts"][word["script"]]
                gone = {node for event in script["events"] for node in event["from"]}
                left = sorted(
                    set(range(len(script["nodes"]))) - gone, key=script["places"].__getitem__
                )
                acted += [script["nodes"][node]["spelling"] for node in left]
        assert acted == [token for word in trace.words for token in word.tokens], text


def test_the_pages_of_a_unigram_word_hold_all_of_its_choices(monkeypatch):
    def choices():
        view = TraceView(PIPELINES["unigram"], PIPELINES["unigram"].trace("abbbaabxbab" * 3))
        scripts = [s for number in range(len(view.pages)) for s in view.page(number)["scripts"]]
        return [
            [(s["first"] + c["start"], c["total"]) for c in at]
            for s in scripts
            for at in s["choices"]
        ]

    whole = choices()
    monkeypatch.setattr(paging, "PAGE_TOKENS", 2)
    assert choices() == whole != []


def test_a_model_that_takes_words_whole_says_so():
    pipeline = Pipeline(
        {"model": {"type": "BPE", "vocab": {"Cl": 0, "C": 1}, "merges": [], "ignore_merges": True}}
    )
    assert summary(pipeline) == "BPE · 2 tokens · 0 merges"
    assert pipeline.model.about.startswith("Takes a word whole if it is listed.")


def test_a_long_page_brings_only_the_scripts_that_are_asked_for():
    pipeline = PIPELINES["quark-0.5m"]
    view = TraceView(pipeline, pipeline.trace("a b c d " * 20 + "information is"))

    def brought(word):
        return [script["text"] for script in view.page(0, word)["scripts"] if script]

    assert view.page(0, None)["opening"] == 80
    assert brought(None) == [" information"]
    assert brought(2) == [" c", " information"]
    assert brought(999) == [" information"]
    assert len(brought("all")) == len(view.page(0, None)["scripts"]) == 7


@pytest.mark.parametrize(("characters", "most_bytes"), [(200, 6_000), (1_000, 16_000)])
def test_a_page_on_gpt2_is_light_on_the_wire(characters, most_bytes):
    pipeline = load(hub_file("openai-community/gpt2")).pipeline
    text = " ".join(pipeline.decode([token_id]).strip() for token_id in range(2000, 2300))
    page = TraceView(pipeline, pipeline.trace(text[:characters])).page(0, None)
    assert len(gzip.compress(json.dumps(page).encode())) < most_bytes


@pytest.mark.parametrize("name", ["quark-0.5m", "wordpiece", "unigram", "latin1-characters"])
def test_the_player_reads_a_model_through_its_steps(name, monkeypatch):
    def refuse(*_):
        raise NotImplementedError

    monkeypatch.setattr(PIPELINES[name].model, "steps_within", refuse)
    with pytest.raises(NotImplementedError):
        first_page(name, "ab")


def test_a_model_with_no_merge_list_gives_each_pairs_score():
    pipeline = Pipeline(SCORED)
    [script] = TraceView(pipeline, pipeline.trace("abbé")).page(0)["scripts"]
    assert [event["kind"] for event in script["events"]] == ["merge", "byte_fallback"]
    assert {key: script["scores"][rank] for key, rank in script["ranks"].items()} == {
        "0,1": -3.0,
        "1,2": -1.5,
    }


@pytest.mark.parametrize("name", PIPELINES)
def test_running_text_has_the_tokens_and_spans_of_the_pages(name):
    pipeline = PIPELINES[name]
    for text, pair in zip(random_texts(name, 24), [None, "b a"] * 12, strict=True):
        view = TraceView(pipeline, pipeline.trace(text, pair))
        data = view.data(folded=True)
        ids, placed = iter(data["summary"]["ids"]), []
        for run in data["running"]["runs"]:
            views = {each["id"]: (each["text"], each["spelling"]) for each in run["others"]}
            for token_id, text, spelling in zip(*run["ordinary"].values(), strict=True):
                views[token_id] = text, spelling
            own = list(islice(ids, run["count"]))
            places = zip(own, accumulate(run["advances"]), run["lengths"], strict=False)
            placed += [(i, *views[i], run["sequence"], (at, at + size)) for i, at, size in places]
        tokens = [token for token in flat(view.page(0)["tokens"]) if "span" in token]
        assert placed == list(map(itemgetter("id", "text", "spelling", "sequence", "span"), tokens))


def test_unigrams_unknown_token_is_not_spelled_as_the_text():
    unknown = first_page("unigram", "a👍")["tokens"][-1]
    assert (unknown["spelling"], unknown.get("bytes")) == ("<unk>", None)


def test_a_token_carries_its_roles():
    pipeline = PIPELINES["tiny-bpe"]
    view = TraceView(pipeline, pipeline.trace("a"), {"bos": "</s>", "eos": "</s>"})
    assert [token.get("roles") for token in view.page(0)["tokens"]] == [["bos", "eos"], None]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("quark-0.5m", "a<s>b</s>", "hidden"),
        ("wordpiece", "[CLS] a [SEP] b", "hidden"),
        ("wordpiece", "A [SEP] b", "differs"),
        ("wordpiece", "a 語", "differs"),
        ("quark-0.5m", "a", "exact"),
    ],
)
def test_hidden_special_tokens_alone_are_no_warning(name, text, expected):
    pipeline = PIPELINES[name]
    assert TraceView(pipeline, pipeline.trace(text)).summary()["roundTrip"] == expected


def test_a_script_has_the_rank_of_every_pair_that_could_merge():
    [script] = first_page("quark-0.5m", " thing")["scripts"]
    names = [node["spelling"] for node in script["nodes"]]
    ranks = {
        tuple(names[int(n)] for n in key.split(",")): rank for key, rank in script["ranks"].items()
    }
    assert {("Ġ", "t"): 0, ("i", "n"): 3, ("in", "g"): 26, ("Ġt", "h"): 40}.items() <= ranks.items()


def test_a_split_character_is_shown_once_with_its_tokens():
    [space, cluster] = first_page("quark-0.5m", " 👍")["tokens"]
    assert space["text"] == " "
    assert (cluster["text"], cluster["broken"]) == ("👍", False)
    assert [token["bytes"] for token in cluster["tokens"]] == ["F0", "9F", "91", "8D"]


def test_a_character_that_lost_a_byte_is_still_named():
    page = first_page("tiny-bpe", "👍")
    _, cluster = page["tokens"]
    assert (cluster["text"], cluster["broken"]) == ("👍", True)
    assert [token["bytes"] for token in cluster["tokens"]] == ["F0", "9F", "8D"]
    assert page["source"] == [{"text": "👍", "span": (0, 1), "sequence": 0, "lost": "dropped"}]


def test_every_stage_has_a_row_and_a_sentence():
    stages = first_page("letters-and-numbers", "É b")["stages"]
    assert [(row["title"], row.get("name"), row["note"]) for row in stages] == [
        ("Added tokens", None, "none found"),
        ("Normalizer", "NFD", ""),
        ("Normalizer", "StripAccents", ""),
        ("Normalizer", "Lowercase", ""),
        ("Pre-tokenizer", "Whitespace", "2 words"),
        ("Model", "WordLevel", "2 tokens"),
        ("Post-processor", None, "none"),
        ("Decoder", None, "none"),
    ]
    assert all(row["about"].endswith(".") for row in stages)
    changes = [
        [(s["was"], s["text"]) for s in row["segments"] if "was" in s] for row in stages[1:4]
    ]
    assert changes == [[("É", "E\u0301")], [("E\u0301", "E")], [("E", "e")]]


def test_truncation_and_padding_say_what_they_did():
    notes = {row["kind"]: row["note"] for row in first_page("limited", "a b a b a b")["stages"]}
    assert notes["truncation"] == "cut 2 tokens"
    assert notes["post_processor"] == "added 2 tokens"
    assert notes["padding"] == "added 2 tokens"


def test_settings_leave_the_vocabulary_out():
    model = next(row for row in first_page("quark-0.5m", "a")["stages"] if row["kind"] == "model")
    assert json.loads(model["settings"])["vocab"] == "… 500 entries …"


@pytest.mark.parametrize("name", PIPELINES)
@pytest.mark.parametrize(
    "unit", ["a", *(pytest.param(unit, marks=pytest.mark.long) for unit in ["語", " ", "ab "])]
)
def test_a_page_of_a_long_text_is_small(name, unit):
    assert len(json.dumps(first_page(name, unit * 30_000))) < 4_000_000

from tests.analysis.checkup import files
from viz.analysis.vocabulary.index import Vocabulary
from viz.loading import load
from viz.render.vocabulary import VocabularyViews
from viz.render.vocabulary_figures import length_figure, script_figure


def views_of(loaded):
    return VocabularyViews(loaded, Vocabulary(loaded.pipeline))


def card(document, token):
    views = views_of(files.load_document(document))
    return views.card(views.vocabulary[views.vocabulary.tokens.index(token)])


def nodes(tree):
    return [node["spelling"] for node in tree["script"]["nodes"]]


def test_a_card_has_the_rank_and_the_merges_that_build_the_token():
    view = card(files.gpt_like(["Ġ a", "b c", "Ġa bc"]), "Ġabc")
    assert (view["token"]["text"], view["token"]["bytes"]) == (" abc", "20 61 62 63")
    assert view["measure"] == 2 and view["tree"]["builds"]
    assert nodes(view["tree"]) == ["Ġ", "a", "b", "c", "Ġa", "bc", "Ġabc"]


def test_a_card_says_when_other_merges_get_there_first():
    tree = card(files.gpt_like(["b c", "a b", "ab c"]), "abc")["tree"]
    assert not tree["builds"] and nodes(tree)[-1] == "bc"


def test_a_tree_is_shown_with_markers_and_for_a_word_that_is_taken_whole():
    assert nodes(card(files.with_suffix(), "ab")["tree"]) == ["a", "b", "ab"]
    assert nodes(card(files.with_suffix(), "ab</w>")["tree"]) == ["a", "b</w>", "ab</w>"]
    whole = files.changed(files.gpt_like(), ignore_merges=True)
    assert nodes(card(whole, "ab")["tree"]) == ["a", "b", "ab"]


def test_a_unigram_card_has_a_score_and_no_tree():
    view = card(files.t5_like([["ab", -4.5]]), "ab")
    assert (view["measure"], view["tree"]) == (-4.5, None)


def test_the_plots_count_every_token_once():
    letters = "aжΩאعकกあア中한ⴰሀაա"
    model = files.bpe([*letters, "a" * 30])
    vocabulary = Vocabulary(files.load_document({"model": model}).pipeline)
    lengths, scripts = length_figure(vocabulary)["data"][0], script_figure(vocabulary)["data"][0]
    assert (lengths["x"][-1], lengths["y"][0], sum(lengths["y"])) == ("21+", 15, 16)
    assert (scripts["y"][0], scripts["y"][-1], sum(scripts["x"])) == ("Latin", "3 others", 16)


def test_a_vocabulary_offers_only_the_lists_that_it_has():
    assert views_of(load("tiny-bpe")).tabs == ["tokens", "merges", "bytes"]
    assert views_of(load("latin1-characters")).tabs == ["tokens"]

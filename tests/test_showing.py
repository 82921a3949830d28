import base64
import json
import re
import zlib
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

import viz
from viz.render.assets import imports_of

QUARK = viz.load("quark-0.5m")
TRACE = QUARK.trace("The other thing")
RUN = viz.train_bpe("hug hug pug", 2)


def unpacked(html, name):
    [packed] = re.findall(f'data-{name}="(.*?)"', html)
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def test_a_part_brings_only_its_own_code():
    assert not [each for each in imports_of("embed/tokens.js") if each.startswith("player/")]
    assert "tokens/stages.js" not in imports_of("embed/player.js")
    sizes = {part: len(TRACE.to_html(only=part)) for part in ("tokens", "stages", "player", None)}
    assert max(sizes["tokens"], sizes["stages"], sizes["player"]) < 0.7 * sizes[None] < 60_000


def test_a_word_is_an_index_into_the_traces_words_on_any_page():
    trace = QUARK.trace("in a line\n" * 1000, "the thing")
    for index in (0, 1, 2500, len(trace.words) - 1):
        [played] = unpacked(trace.to_html(only="player", word=index), "view")["words"]
        word = trace.words[index]
        assert (tuple(played["span"]), played["sequence"]) == (word.span, word.sequence)


@pytest.mark.parametrize(
    "result",
    [
        QUARK.trace(""),
        QUARK.trace('é"><b></script>'),
        QUARK.chat([{"role": "user", "content": "</script>"}], template="chatml"),
        viz.train_wordpiece("hug hug pug", 2),
        viz.train_unigram("hug hug pug", 8),
        viz.extend(QUARK, "zyx zyx", 2),
        viz.check_merges([("p", "u")], "hug hug pug"),
        viz.check("tiny-bpe"),
        viz.Findings(),
    ],
)
def test_every_result_has_html_that_is_ascii_and_holds_no_markup_of_the_users(result):
    html = result._repr_html_()
    assert html.isascii()
    assert html.count("</script") == 1
    assert unpacked(html, "view") is not None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TRACE.to_html(only="merges"), "only must be"),
        (lambda: TRACE.to_html(word=3), "there are 3"),
        (lambda: TRACE.to_html(step=-1), "step must be"),
        (lambda: TRACE.to_html(only="tokens", step=1), "does not apply to the tokens"),
        (lambda: RUN.to_html(only="stages"), "does not apply to training"),
        (lambda: viz.show("text"), "show takes a trace"),
        (lambda: viz.show([TRACE, QUARK.trace("other")]), "one text"),
    ],
)
def test_what_cannot_be_shown_is_refused(call, message):
    with pytest.raises(viz.TokenizerError, match=message):
        call()


def test_a_plain_script_opens_a_tab(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    assert viz.show(TRACE, only="tokens") is None
    page = Path(url2pathname(urlsplit(opened[0]).path)).read_text("utf-8")
    assert unpacked(page, "view")["summary"]["ids"] == TRACE.ids


def test_the_types_of_results_are_public():
    chat = QUARK.chat([{"role": "user", "content": "Hi"}], template="chatml")
    word, difference = TRACE.words[2], TRACE.differences([1])[0]
    for value, name in [
        (chat.parts[0], "Part"),
        (word, "Word"),
        (word.steps[0], "Step"),
        (TRACE.stages[1].pieces[0], "Piece"),
        (difference, "Difference"),
        (RUN.steps[0], "LearnedMerge"),
        (viz.check("tiny-bpe")[0], "Finding"),
    ]:
        assert isinstance(value, getattr(viz, name))

import json

import viz
from tests.pages.client import Client

QUARK = viz.load("quark-0.5m")


def test_a_short_text_is_answered_at_once_and_a_long_one_by_a_job():
    client = Client()
    client.view("explore")  # opens the tokenizer
    assert not client.ask_once(client.request("explore", {"text": "a " * 50})).waiting

    text = "a long text " * 4_000
    waiting = client.ask_once(client.request("explore", {"text": text}))
    assert waiting.waiting
    assert waiting.fields["drawn"]  # so that the editor stays in use
    trace = client.view("explore", text=text)["trace"]
    assert trace["summary"]["ids"] == QUARK.encode(text)
    assert trace["page"] is None


def test_the_word_option_brings_that_words_steps():
    def brought(word):
        page = Client().view("explore", text="a b " * 30 + "information", word=word)["trace"][
            "page"
        ]
        return [script["text"] for script in page["scripts"] if script]

    assert brought(1) == [" b", " information"]
    assert brought("²") == brought("9" * 5000) == [" information"]


def test_the_link_leaves_out_what_the_view_does_not_show():
    client = Client()
    client.view("explore", text="a", page=7, merges=10_000, without="padding", predict=0)
    assert client.fields["link"] == [("tokenizer", "quark-0.5m"), ("text", "a")]


def test_an_export_is_of_the_modified_tokenizer():
    saved = Client().act("explore", "export", {"format": "json"}, text="the", merges=0)
    document = json.loads(saved)
    assert document["tokenizer"] == "quark-0.5m, with 0 of its 239 merges"
    assert document["tokens"] == ["t", "h", "e"]

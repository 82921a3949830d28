import io
import json
import zipfile

from tests.analysis.checkup import files
from tests.pages.client import Client
from viz.loading import load
from viz.pages.checkup import _examine


def test_the_link_holds_the_ticked_repairs_unless_that_is_all_of_them():
    client = Client()
    view = client.view("checkup", tokenizer="tiny-bpe", text="👍")
    assert view["chosen"] == ["missing_bytes", "damaged_tokens"]
    assert (view["trial"]["before"]["lost"], view["trial"]["after"]["lost"]) == (1, 0)
    assert "repair" not in dict(client.fields["link"])

    view = client.view("checkup", tokenizer="tiny-bpe", repair=["damaged_tokens", "unheard-of"])
    assert view["chosen"] == ["damaged_tokens"]
    assert dict(client.fields["link"])["repair"] == "damaged_tokens"

    view = client.view("checkup", tokenizer="tiny-bpe", repair="")
    assert (view["chosen"], view["copy"], view["trial"]["after"]) == ([], None, None)
    assert client.act("checkup", "file", tokenizer="tiny-bpe", repair="") is None
    assert client.problems == ["There is no copy: tick a repair first."]


def test_the_copy_keeps_the_roles_and_the_chat_template():
    client = Client()
    template = "{% for m in messages %}{{ m.content }}</s>{% endfor %}"
    document = files.gpt_like(decoder=None, added_tokens=[files.added("</s>", 257)])
    config = {"eos_token": "</s>", "chat_template": template}
    own = {"tokenizer.json": json.dumps(document), "tokenizer_config.json": json.dumps(config)}
    name = client.adopt("mine", own)
    saved = json.loads(client.act("checkup", "file", tokenizer=name))
    assert saved["decoder"]["type"] == "ByteLevel"
    archive = zipfile.ZipFile(io.BytesIO(client.act("checkup", "folder", tokenizer=name)))
    assert archive.read("chat_template.jinja").decode() == template

    made = client.act("checkup", "made", tokenizer=name)
    assert client.view("checkup", tokenizer=client.adopt(**made))["findings"] == []


def test_findings_are_reported_before_the_tokens_are_tried():
    reports = []
    _examine(load("tiny-bpe"), lambda share, partial=None: reports.append((share, partial)))
    share, partial = reports[0]
    assert (share, [each["rule"] for each in partial]) == (0, ["missing_bytes"])


def test_long_texts_are_tried_up_to_the_limit():
    client = Client()
    trial = client.view("checkup", tokenizer="tiny-bpe", text="👍 " * 15_000)["trial"]
    assert (trial["before"]["lost"], trial["after"]["lost"]) == (15_000, 0)
    trial = client.view("checkup", tokenizer="tiny-bpe", text="a" * 200_001)["trial"]
    assert "200,000" in trial["before"]["refusal"]


def test_a_link_may_spell_a_rule_with_hyphens():
    view = Client().view("checkup", tokenizer="tiny-bpe", repair="missing-bytes")
    assert view["chosen"] == ["missing_bytes"]

"""The lessons' links, as the pages that they open read them."""

from importlib import import_module

import pytest

from tests.pages.client import Client, state_of
from viz.analysis.tour import LESSONS
from viz.framework.options import values_of

OFFLINE = {
    f"{name}-{it.page}": it
    for name, lesson in LESSONS.items()
    for it in lesson.experiments
    if it is lesson.experiments[0] or it.page == "train"
}


@pytest.mark.parametrize("it", OFFLINE.values(), ids=OFFLINE)
def test_the_page_shows_every_parameter_of_the_link(it):
    client = Client()
    assert client.view(it.page, **it.link)
    assert it.link.keys() <= values_of(import_module(f"viz.pages.{it.page}").Options()).keys()
    # The answer leaves out the options that are just as they were sent.
    shown = it.link | client.fields["options"]
    assert state_of({name: shown[name] for name in it.link}) == state_of(it.link)


def test_the_list_and_the_lesson_above_a_page_get_the_same_lessons():
    client = Client()
    lessons = client.view("tour", lesson="no such lesson")["lessons"]
    assert client.fields["options"] == {"lesson": None}
    assert [lesson["name"] for lesson in lessons] == list(LESSONS)
    assert client.act("tour", "lessons") == lessons

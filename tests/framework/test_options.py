from dataclasses import dataclass

import pytest

from tests.pages.client import state_of
from viz.framework.options import link_of, option, read_options, resets_of


@dataclass(frozen=True)
class Options:
    text: str | None = None
    special: bool = True
    page: int = option(1, least=1, resets_with=("text",))
    show: str = option("text", choices=("text", "id"))
    names: tuple[str, ...] | None = None
    ticked: tuple[int, ...] = ()
    base: str | None = option(None, param="from")
    upload: str | None = option(None, linked=False)


def reopened(options):
    state = {}
    for name, text in link_of(options):
        state.setdefault(name, []).append(text)
    return read_options(Options, state)


@pytest.mark.parametrize(
    "options",
    [
        Options(),
        Options(text="", special=False, page=3, show="id", base="a"),
        Options(names=("a", "b"), ticked=(0, 2)),
        Options(names=()),
    ],
)
def test_a_link_brings_its_options_back(options):
    assert reopened(options) == options


def test_a_link_leaves_out_defaults_and_what_is_not_linked():
    assert link_of(Options(page=2, base="a", upload="key")) == [("page", "2"), ("from", "a")]


@pytest.mark.parametrize(
    "state",
    [{"page": "0"}, {"page": "-1"}, {"page": "1e9"}, {"page": "٣"}, {"page": "9" * 5000},
     {"show": "__proto__"}, {"special": "maybe"}, {"ticked": "x"}, {"unheard": "of"}],
)  # fmt: skip
def test_what_cannot_be_read_gives_the_default(state):
    assert read_options(Options, state_of(state)) == Options()


def test_the_last_of_a_repeated_parameter_wins():
    assert read_options(Options, {"page": ["2", "3"]}).page == 3


def test_resets_are_listed_by_their_cause():
    assert resets_of(Options()) == {"text": ["page"]}

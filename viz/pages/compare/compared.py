"""The tokenizers that are compared, and what Compare's views share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TypedDict

from viz.analysis.compare import distinct
from viz.analysis.compare.vocabularies import are_versions, likeliest_pair
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.framework import Context, Pending
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT
from viz.pages.compare.options import Options
from viz.workers import Failed

MOST_TOKENIZERS = 6
# What a tokenizer is compared with until the visitor picks others.
_SMALL_COMPANIONS = (DEFAULT, "small-wordpiece", "small-unigram")
_REAL_COMPANIONS = ("gpt-4o", "openai-community/gpt2")
_REAL_SIZE = 20_000  # tokens in the vocabulary
_PAIR_BYTES = 1_000

# Names with their pipelines: the form in which `context.run` takes several tokenizers.
Named = tuple[tuple[str, Pipeline], ...]


class Listed(TypedDict):
    key: str  # what an option calls it
    name: str  # what people, and the rest of the view, call it


class Shared(TypedDict):
    compared: list[Listed]
    notes: list[str]
    error: str | None  # why the view's text, conversation or corpus was refused


class PairView(TypedDict):
    before: str
    after: str


@dataclass(frozen=True)
class Compared:
    loaded: dict[str, Loaded]  # by name; no two have the same
    keys: dict[str, str]  # by name
    listed: tuple[str, ...]  # the value for the option `tokenizers`
    notes: list[str]

    @property
    def pipelines(self) -> Named:
        return tuple((name, loaded.pipeline) for name, loaded in self.loaded.items())

    def name_of(self, key: str | None) -> str | None:
        return next((name for name, each in self.keys.items() if each == key), None)

    def key_of(self, name: str | None) -> str | None:
        return None if name is None else self.keys[name]

    def shared(self) -> Shared:
        listed = [Listed(key=key, name=name) for name, key in self.keys.items()]
        return Shared(compared=listed, notes=[*self.notes], error=None)


def load_compared(options: Options, context: Context) -> Compared:
    wanted = options.tokenizers
    keys = list(dict.fromkeys(_to_start_with(options, context) if wanted is None else wanted))
    notes = []
    if left_out := keys[MOST_TOKENIZERS:]:
        listed = ", ".join(left_out[:10])
        notes.append(f"Compare takes up to {MOST_TOKENIZERS} tokenizers. Left out: {listed}.")
    keys = keys[:MOST_TOKENIZERS]
    found = context.tokenizers(keys)
    names = distinct(loaded.name for loaded in found.values())
    return Compared(
        loaded=dict(zip(names, found.values(), strict=True)),
        keys=dict(zip(names, found, strict=True)),
        # One that failed keeps its place, so that it can be tried again or removed.
        listed=tuple(keys if context.problems else found),
        notes=notes,
    )


def _to_start_with(options: Options, context: Context) -> list[str]:
    """The tokenizer that the visitor came with, and others of its size."""
    key = options.tokenizer or context.host.first_name
    try:
        vocab = context.tokenizer(key).pipeline.model.vocab
    except TokenizerError:  # loading it again will say why
        return [key]
    given = list(context.host.files)
    if key in given and len(given) > 1:
        return [key, *(other for other in given if other != key)][:MOST_TOKENIZERS]
    if len(vocab) < _REAL_SIZE:
        return [key, *_SMALL_COMPANIONS]
    keys = [key]
    for other in filter(context.host.shared.offers, _REAL_COMPANIONS):
        with suppress(TokenizerError):  # nobody asked for it, so it is not missed offline
            if context.load(other, None).pipeline.model.vocab != vocab:
                keys.append(other)
    return keys


@contextmanager
def drawn_anyway(page: Shared, context: Context) -> Iterator[None]:
    """The page keeps its controls while the work in the block goes on, or if that is refused."""
    try:
        yield
    except Pending:
        pass
    except Failed as error:  # it is reported above the page, with a Retry button
        context.problems.append(error)
    except TokenizerError as error:
        page["error"] = str(error)


def _guess_pair(tokenizers: Named) -> tuple[PairView, bool]:
    pipelines = dict(tokenizers)
    before, after = likeliest_pair(pipelines, BUNDLED)
    return PairView(before=before, after=after), are_versions(pipelines[before], pipelines[after])


def guessed_pair(tokenizers: Named, context: Context) -> tuple[PairView, bool]:
    """The likeliest before and after, and whether they look like versions of one file."""
    return context.run("Comparing", _guess_pair, tokenizers, characters=0, memory=_PAIR_BYTES)


def chosen_pair(options: Options, compared: Compared, context: Context) -> PairView:
    if len(compared.loaded) < 2:
        raise TokenizerError("This takes two tokenizers.")
    before, after = compared.name_of(options.before), compared.name_of(options.after)
    if before is not None and after is not None:
        return PairView(before=before, after=after)
    return guessed_pair(compared.pipelines, context)[0]


def pipelines_of(pair: PairView, compared: Compared) -> tuple[Pipeline, Pipeline]:
    return compared.loaded[pair["before"]].pipeline, compared.loaded[pair["after"]].pipeline

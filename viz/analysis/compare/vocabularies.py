"""How vocabularies differ: in what their tokens mean, and in their ids."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from viz.analysis.spelling import spelling_of
from viz.core.pipeline import Pipeline

_SAMPLE_SIZE = 2_000


class Entry(NamedTuple):
    token: str  # as the file spells it
    id: int


def token_ids(pipeline: Pipeline) -> dict[str, int]:
    return pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}


def meaning_in(pipeline: Pipeline) -> Callable[[str], bytes]:
    """A function from one of its tokens to the bytes that the token stands for."""
    spelling = spelling_of(pipeline)
    added = {token.content for token in pipeline.added_tokens}

    def meaning(token: str) -> bytes:
        if token in added:
            return token.encode()
        prefix, data, suffix = spelling.parts(token)
        # Where `##ing` continues a word, plain `the` starts one, as `Ġthe` does.
        if spelling.prefix and not prefix and not data.startswith(b" "):
            data = b" " + data
        return data + b" " if suffix else data

    return meaning


def meanings(pipeline: Pipeline) -> dict[bytes, Entry]:
    """The vocabulary by what each token stands for. Of two that mean the same, the first."""
    meaning = meaning_in(pipeline)
    found: dict[bytes, Entry] = {}
    for token, token_id in token_ids(pipeline).items():
        found.setdefault(meaning(token), Entry(token, token_id))
    return found


def respellings(before: Pipeline, after: Pipeline) -> dict[str, str]:
    """The tokens that mean what they did but are written otherwise: each with its old spelling."""
    old, new = token_ids(before), token_ids(after)
    was, now = meaning_in(before), meaning_in(after)
    same_rules = spelling_of(before) == spelling_of(after)
    kept = {t for t in old.keys() & new.keys() if same_rules or was(t) == now(t)}
    gone = [token for token in old if token not in kept]
    # A repair may put a token that was written as plain text into the file's own spelling.
    by_meaning = {token.encode(): token for token in gone} | {was(token): token for token in gone}
    fresh = (token for token in new if token not in kept)
    return {token: by_meaning[now(token)] for token in fresh if now(token) in by_meaning}


class Overlap:
    """What several vocabularies share, by meaning."""

    def __init__(self, pipelines: Mapping[str, Pipeline]) -> None:
        vocabularies = {name: meanings(pipeline) for name, pipeline in pipelines.items()}
        holders = Counter(meaning for found in vocabularies.values() for meaning in found)
        self.in_all = sum(count == len(vocabularies) for count in holders.values())
        # A vocabulary shares its whole size with itself.
        self.shared = {
            name: {other: len(own.keys() & theirs.keys()) for other, theirs in vocabularies.items()}
            for name, own in vocabularies.items()
        }
        self.only = {
            name: {meaning: entry for meaning, entry in own.items() if holders[meaning] == 1}
            for name, own in vocabularies.items()
        }


class Move(NamedTuple):
    """A token whose id changed. It has no `before` if it is new, and no `after` if it is gone."""

    token: str
    before: int | None
    after: int | None
    successor: str | None  # the token that has its old id now


@dataclass(frozen=True)
class IdChanges:
    kept: int
    moved: list[Move]
    removed: list[Move]
    added: list[Move]
    respelled: int  # of those that kept their ids or moved

    @property
    def related(self) -> bool:
        """Whether these look like two versions: each has most of the other's tokens."""
        return self.kept + len(self.moved) > max(len(self.removed), len(self.added))


def id_changes(before: Pipeline, after: Pipeline) -> IdChanges:
    """A token that was only respelled is the same token, and goes by its new spelling."""
    old, new = token_ids(before), token_ids(after)
    respelled = respellings(before, after)
    rewritten = set(respelled.values())
    holder = {token_id: token for token, token_id in new.items()}

    def move(token: str, was: int | None, now: int | None) -> Move:
        return Move(token, was, now, None if was is None else holder.get(was))

    was = {token: old[token] for token in old if token in new and token not in rewritten}
    was |= {token: old[spelling] for token, spelling in respelled.items()}
    moved = [move(token, was[token], new[token]) for token in was if was[token] != new[token]]
    return IdChanges(
        kept=len(was) - len(moved),
        moved=moved,
        removed=[move(t, old[t], None) for t in old if t not in new and t not in rewritten],
        added=[move(token, None, new[token]) for token in new if token not in was],
        respelled=len(respelled),
    )


def are_versions(first: Pipeline, second: Pipeline) -> bool:
    """Whether one looks like an edit of the other: nearly the same tokens, or an extension."""
    small, large = sorted((first.model.vocab, second.model.vocab), key=len)
    sample = _sample(small)
    same_id = sum(large.get(token) == small[token] for token in sample)
    return _likeness(first, second) >= 0.8 or same_id > 0.95 * len(sample)


def likeliest_pair(
    pipelines: Mapping[str, Pipeline], bundled: Collection[str] = ()
) -> tuple[str, str]:
    """The two that the user most likely means as before and after, in the order given."""

    def promise(pair: tuple[str, str]) -> tuple[bool, int, bool, float]:
        first, second = (pipelines[name] for name in pair)
        brought = sum(name not in bundled for name in pair)
        differ = first.document != second.document
        return are_versions(first, second), brought, differ, _likeness(first, second)

    return max(combinations(pipelines, 2), key=promise)


def _likeness(first: Pipeline, second: Pipeline) -> float:
    """About what share of the larger vocabulary is in the smaller one too."""
    small, large = sorted((first.model.vocab, second.model.vocab), key=len)
    sample = _sample(small)
    if not sample:
        return 0
    return sum(token in large for token in sample) / len(sample) * len(small) / len(large)


def _sample(vocab: Mapping[str, int]) -> list[str]:
    return list(islice(vocab, 0, None, 1 + len(vocab) // _SAMPLE_SIZE))

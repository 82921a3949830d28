"""Extending a BPE tokenizer: apply its merges to a corpus, and learn on from there.

The new merges come after all the old ones, and make only new tokens. So a text is first encoded
just as before, and some of its tokens are then joined: no id moves, and no text grows.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from viz.analysis.training.bpe.base_tokenizer import BaseTokenizer
from viz.analysis.training.bpe.trainer import (
    MAX_VOCABULARY_CHARACTERS,
    Learned,
    Training,
    check_merge_count,
    learn,
    merges_for,
)
from viz.analysis.training.corpus import TrainingCorpus, count_found
from viz.analysis.training.pairs import PairCounts
from viz.analysis.wording import counted
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.loading import Loaded
from viz.progress import Progress
from viz.saving.nearest import nearest_entry

NEW_TOKENS_FILE = "new_tokens.json"


class NewToken(NamedTuple):
    token: str
    id: int
    pieces: tuple[int, ...]  # the old ids that it stands for, in order


@dataclass(frozen=True, eq=False)
class Extension(Training):
    base: Loaded
    characters: list[str]  # those that were spelled in bytes, and now have a token
    new_tokens: list[NewToken]  # the characters, then the token of each step
    old_rows: int  # of the embedding table: the highest id, plus one
    embedding_rows: int

    def new_tokens_json(self) -> str:
        """What is needed to grow the model's embedding table."""
        rows = {"old_rows": self.old_rows, "embedding_rows": self.embedding_rows}
        tokens = [token._asdict() for token in self.new_tokens]
        return json.dumps(rows | {"new_tokens": tokens}, ensure_ascii=False) + "\n"


def extend(
    base: Loaded,
    corpus: TrainingCorpus,
    merges: int = 1_000,
    progress: Progress | None = None,
    *,
    size: int | None = None,
    most_characters: int = MAX_VOCABULARY_CHARACTERS,
) -> Extension:
    """Learn `merges` more merges from a corpus, split by the base's own pipeline.

    `size` is the embedding rows to end with, and can stand in for `merges`.
    """
    check_merge_count(merges)
    notes: list[str] = []
    old = BaseTokenizer(_with_merge_list(base, notes))
    if size is not None:
        merges = merges_for(size, old.rows)
    words = count_found(corpus, old.words)

    characters: list[str] = []
    if merges and (missing := old.spelled_in_bytes(words)):
        # A trial with a token for each of them shows which are worth one.
        pairs = PairCounts(_old_tokens(old, words, missing, Counter()))
        trial = learn(
            pairs, pairs.first_slot, merges, None, most_characters, old.join, old.may_merge
        )
        characters = _frequent_enough(missing, trial)
        if size is not None:
            characters = characters[:merges]
            merges -= len(characters)

    lost: Counter[str] = Counter()
    pairs = PairCounts(_old_tokens(old, words, set(characters), lost))
    length = pairs.length
    steps, remaining, stopped = learn(
        pairs, pairs.first_slot, merges, progress, most_characters, old.join, old.may_merge
    )

    pieces = {c: old.ids(old.model.byte_tokens(c) or ()) for c in characters}
    for step in steps:
        parts = (pieces.get(part) or old.ids([part]) for part in (step.left, step.right))
        pieces[step.token] = sum(parts, ())
    new = [NewToken(token, at, ids) for at, (token, ids) in enumerate(pieces.items(), old.rows)]
    document = old.document_with(list(pieces), [(step.left, step.right) for step in steps])
    notes += [*stopped, *_notes(characters, lost)]
    return Extension(
        steps=steps,
        loaded=Loaded.from_document(f"{base.name} (extended)", document, notes, base.settings),
        remaining=remaining,
        length=length,
        words=list(pairs.words()),
        base=base,
        characters=characters,
        new_tokens=new,
        old_rows=old.rows,
        embedding_rows=old.rows + len(new),
    )


def _with_merge_list(base: Loaded, notes: list[str]) -> Pipeline:
    model = base.pipeline.model
    if model.name == "BPE":
        return base.pipeline
    if model.method != "merges":
        raise TokenizerError(
            f"only a BPE tokenizer can be extended, as the new tokens are made by merges; "
            f"{quote(base.name)} is {model.name}"
        )
    notes.append(
        "The base merges by score, and was given the list of merges that comes nearest. "
        "The two can differ where pieces of equal score compete."
    )
    return base.pipeline.replace(model=nearest_entry(model))


def _old_tokens(
    old: BaseTokenizer, words: Counter[str], missing: Collection[str], lost: Counter[str]
) -> Iterator[tuple[list[str], int]]:
    """Each word as the base encodes it, but with the `missing` characters whole. Fills `lost`."""
    for word, count in words.items():
        encoded = old.model.encode(word)
        for start, end, _ in encoded.lost:
            lost[word[start:end]] += count
        tokens = list(encoded.tokens)
        if missing and any(character in missing for character in word):
            placed = groupby(zip(encoded.ranges, tokens, strict=True), key=lambda entry: entry[0])
            tokens = []
            for (start, end), group in placed:
                text = word[start:end]
                tokens += [text] if text in missing else [token for _, token in group]
        if tokens:
            yield tokens, count


def _frequent_enough(missing: Counter[str], learned: Learned) -> list[str]:
    """A character earns a token if it is as frequent as a pair that came near to being merged."""
    shown = [*(step.candidates for step in learned.steps), learned.remaining]
    least = min(top[-1].occurrences for top in shown if top) if learned.remaining else 1
    return [character for character, count in missing.most_common() if count >= least]


def _notes(characters: Sequence[str], lost: Counter[str]) -> Iterator[str]:
    if characters:
        yield (
            f"Besides the merges, {counted(len(characters), 'character')} that the base spells in "
            "bytes got a token each, as byte tokens cannot be merged."
        )
    if lost:
        examples = ", ".join(quote(symbol) for symbol, _ in lost.most_common(5))
        yield (
            f"The base has no token for {counted(len(lost), 'symbol')} in the corpus, such as "
            f"{examples}. Merges cannot change that: train from scratch to cover them."
        )

"""Many words traced as one text, with its ids and losses shared out among them again."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline

_OPENING = "a"  # stands in front of words that are traced as if in the middle of a line
_SEPARATOR = "\U000f0001"  # a private-use character, made an added token to keep words apart
_FLAGS = dict.fromkeys(("special", "normalized", "single_word", "lstrip", "rstrip"), False)


class Encoding(NamedTuple):
    """What a line or a word became, with no special tokens added."""

    ids: Sequence[int]
    lost: int  # characters
    exact: bool  # whether the ids decode to the very same text


class _Share(NamedTuple):
    ids: list[int]
    lost: list[int]  # positions in the batch
    added: list[int]  # the ids of added tokens


class WordBatches:
    """For a tokenizer whose `SpaceRule` holds.

    A word with an added token in it may affect its neighbours, so it gets None.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        added = [*(pipeline.document.get("added_tokens") or ()), {"content": _SEPARATOR, **_FLAGS}]
        self._pipeline = pipeline.replace(added_tokens=added)
        self._separator = next(t.id for t in self._pipeline.added_tokens if t.content == _SEPARATOR)
        opening = self._pipeline.trace(_OPENING, add_special_tokens=False)
        self._opening_ids = opening.ids
        decoded = self._pipeline.decode([*opening.ids, self._separator])
        # What the decoder puts between a word and the separator.
        self._gap = decoded.removeprefix(opening.decoded).removesuffix(_SEPARATOR)
        self._marks_first_only = any(
            stage.spec.data.get("prepend_scheme") == "first" for stage in pipeline.pre_tokenizers
        )
        self.usable = (
            opening.decoded.strip() == _OPENING
            and opening.ids == opening.sequences[0].run.ids
            and decoded.endswith(_SEPARATOR)
        )

    def at_start(self, words: list[str]) -> dict[str, Encoding | None]:
        """Each word as it is encoded at the start of a line, which is as after an added token."""
        if self._marks_first_only and len(words) > 1:
            return {word: self.at_start([word])[word] for word in words}
        found: dict[str, Encoding | None] = {}
        for word, share in zip(words, self._shares(words, _SEPARATOR), strict=True):
            exact = self._pipeline.decode(share.ids) == word
            found[word] = None if share.added else Encoding(tuple(share.ids), len(share.lost), exact)
        return found

    def after_space(self, words: list[str]) -> dict[str, Encoding | None]:
        """Each word as it is encoded in the middle of a line, with the space before it."""
        opening, *shares = self._shares([_OPENING, *words], " ")
        ids = chain.from_iterable([self._separator, *share.ids] for share in shares)
        decoded = self._pipeline.decode([*self._opening_ids, *ids, self._separator])
        texts = decoded.split(_SEPARATOR)[1:-1]
        if opening.added or len(texts) != len(words):
            return dict.fromkeys(words)
        found: dict[str, Encoding | None] = {}
        for word, text, share, previous in zip(
            words, texts, shares, [opening, *shares], strict=False
        ):
            if share.added:
                found[word] = None
            elif previous.added:  # which may have taken this word's space
                found |= self.after_space([word])
            else:
                found[word] = Encoding(tuple(share.ids), len(share.lost), text == f" {word}{self._gap}")
        return found

    def _shares(self, words: list[str], joiner: str) -> list[_Share]:
        """A word's share includes the joiner before it, unless that is the separator."""
        if any(_SEPARATOR in word for word in words):
            raise TokenizerError("a word holds the separator")
        trace = self._pipeline.trace(joiner.join(words), add_special_tokens=False)
        ends = list(accumulate((len(word) + 1 for word in words), initial=-1))[1:-1]
        shares = [_Share([], [], []) for _ in words]
        sequence = trace.sequences[0]
        for piece, result in zip(sequence.pieces, sequence.results, strict=True):
            if piece.token_id is None:
                shares[bisect_right(ends, piece.start)].ids.extend(result.ids)
            elif piece.token_id != self._separator:
                shares[bisect_right(ends, piece.start)].added.append(piece.token_id)
        for at in {at for loss in trace.losses for at in range(*loss.span)}:
            shares[bisect_right(ends, at)].lost.append(at)
        return shares

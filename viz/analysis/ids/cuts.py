"""Why the same text was cut into other tokens. A cause is named only if it gives those tokens."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from viz.analysis.ids.tokens import TokenTexts
from viz.core.aligned import Span
from viz.core.errors import quote
from viz.core.models.base import Encoded
from viz.core.models.steps import Merge
from viz.core.sequence import EncodedSequence


class Explained(NamedTuple):
    cause: Literal["unmerged", "longest_match", "other_cuts"]
    message: str
    step: int | None = None  # the index, among its word's steps, of the first that was missed


class _MergeTree(NamedTuple):
    """How merges build one word. Places count its bytes."""

    symbols: set[Span]  # all that stand in the word at some step
    removals: dict[int, tuple[int, Merge]]  # for each cut, the step that removed it, and its index


class Cuts:
    def __init__(self, texts: TokenTexts) -> None:
        self._texts, self._model = texts, texts.model
        self._trees: dict[str, _MergeTree] = {}

    def explain(self, sequence: EncodedSequence, ours: range, theirs: Sequence[int]) -> Explained:
        """`ours` are indexes among the tokens that the model made for the sequence."""
        first, last = (bisect_right(sequence.first_tokens, at) - 1 for at in (ours[0], ours[-1]))
        word, encoded = sequence.pieces[first].text, sequence.results[first]
        their_tokens = [self._texts.token(token_id) or "" for token_id in theirs]
        pieces = " + ".join(self._texts.quoted([token_id]) for token_id in theirs[:6])
        opening = f"The same text is cut as {pieces}{' …' * (len(theirs) > 6)}"

        step = None
        if first == last and self._model.merge_count:
            before = encoded.tokens[: ours[0] - sequence.first_tokens[first]]
            edges = [
                *accumulate(map(self._size, their_tokens), initial=sum(map(self._size, before)))
            ]
            tree = self._tree(word, encoded)
            if missed := [tree.removals[cut] for cut in edges[1:-1] if cut in tree.removals]:
                index, merge = min(missed, key=lambda removal: removal[0])
                step = index if encoded.log else None  # a listed word was taken whole
                if tree.symbols.issuperset(pairwise(edges)):
                    left, right = (
                        quote(self._readable(half)) for half in (merge.left, merge.right)
                    )
                    message = (
                        f"The merge {left} + {right}, of rank {merge.rank:,}, was left undone."
                    )
                    return Explained("unmerged", message, step)
            elif not encoded.log and tree.symbols.issuperset(pairwise(edges)):
                reason = "as the merges alone would cut it, but a listed word is taken whole first"
                return Explained("other_cuts", f"{opening}, {reason}.")

        reach = min(sequence.first_tokens[last + 1], ours.stop + self._model.longest)
        if self._takes_the_longest(their_tokens, "".join(sequence.run.tokens[ours[0] : reach])):
            rule = "by the rank of its merges" if self._model.merge_count else "by the best score"
            across = ", even across words" if first != last else ""
            message = (
                f"{opening}, each the longest token that fits{across}. This model cuts {rule}."
            )
            return Explained("longest_match", message, step)
        if first != last:
            return Explained("other_cuts", f"{opening}, across a cut between two words.")
        return Explained("other_cuts", f"{opening}.", step)

    def _size(self, token: str) -> int:
        return len(self._texts.spelling.bytes_of(token))

    def _readable(self, token: str) -> str:
        return self._texts.spelling.bytes_of(token).decode(errors="backslashreplace")

    def _tree(self, word: str, encoded: Encoded) -> _MergeTree:
        if word not in self._trees:
            self._trees[word] = self._replay(word, encoded)
        return self._trees[word]

    def _replay(self, word: str, encoded: Encoded) -> _MergeTree:
        model = self._model
        if encoded.log is None:
            model = model.with_first_merges(model.merge_count)
            encoded = model.encode(word)
        sizes = (self._size(symbol.token) for symbol in model.symbols(word, encoded))
        edges = [*accumulate(sizes, initial=0)]
        tree = _MergeTree(set(pairwise(edges)), {})
        for index, step in enumerate(model.steps(word, encoded)):
            if isinstance(step, Merge):
                tree.removals[edges.pop(step.position + 1)] = (index, step)
                tree.symbols.add((edges[step.position], edges[step.position + 1]))
        return tree

    def _takes_the_longest(self, tokens: list[str], text: str) -> bool:
        """Whether each token is the longest that the vocabulary has at its place in `text`."""
        model = self._model
        if model.method not in ("merges", "lattice") or not text.startswith("".join(tokens)):
            return False
        start = 0
        for token in tokens:
            ends = range(start + len(token) + 1, min(start + model.longest, len(text)) + 1)
            if any(text[start:end] in model.vocab for end in ends):
                return False
            start += len(token)
        return True

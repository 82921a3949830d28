"""Every way to cut one word into pieces, and the most probable of them."""

from collections.abc import Container, Mapping
from math import inf
from sys import intern

LONGEST_PIECE = 16


class Lattice:
    """A word's pieces, each as (start, end, text), in the order of their starts."""

    def __init__(self, word: str, pieces: Container[str]) -> None:
        self.word = word
        self._edges = [
            (start, end, intern(piece))
            for start in range(len(word))
            for end in range(start + 1, min(start + LONGEST_PIECE, len(word)) + 1)
            if (piece := word[start:end]) in pieces
        ]

    def keep(self, pieces: Container[str]) -> None:
        """Forget the pieces that are not among these."""
        self._edges = [edge for edge in self._edges if edge[2] in pieces]

    def best_path(self, scores: Mapping[str, float]) -> tuple[list[str], float]:
        """The pieces whose scores have the highest sum, and that sum (Viterbi's algorithm).

        A tie keeps the longer last piece, as the finished tokenizer does.
        """
        totals = [0.0] + [-inf] * len(self.word)
        last = [""] * len(totals)
        for start, end, piece in self._edges:
            total = totals[start] + scores[piece]
            if total > totals[end]:
                totals[end], last[end] = total, piece
        path = []
        end = len(self.word)
        while end:
            path.append(last[end])
            end -= len(last[end])
        return path[::-1], totals[-1]

    def best_total_without(self, removed: str, scores: Mapping[str, float]) -> float:
        """The sum of the best path that does not use the piece `removed`."""
        totals = [0.0] + [-inf] * len(self.word)
        for start, end, piece in self._edges:
            total = totals[start] + scores[piece]
            if total > totals[end] and piece != removed:
                totals[end] = total
        return totals[-1]

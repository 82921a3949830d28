"""Which pieces of a Unigram model smaller pieces could beat, told without running each one."""

from math import inf

_ROUNDING = 1e-9


class SmallerPieces:
    """For scores that are logarithms of probabilities. A path's total then only falls, so a path
    can be given up as soon as the best possible last piece would leave it behind."""

    def __init__(self, scores: dict[str, float]) -> None:
        self._scores = scores
        rising = sorted(scores, key=scores.__getitem__)
        self._best_starting = {piece[0]: scores[piece] for piece in rising}
        self._best_ending = {piece[-1]: scores[piece] for piece in rising}

    def can_beat(self, piece: str) -> bool:
        """Whether smaller pieces spell this one, with a total that is no lower than its score."""
        score_of, own = self._scores.get, self._scores[piece] - _ROUNDING
        least = own - self._best_ending[piece[-1]]  # for a path that has its last piece to come
        totals = {0: 0.0}  # the best at each position that is still in the race
        for start in range(len(piece)):
            if (total := totals.get(start)) is None:
                continue
            if start and total + score_of(piece[start:], -inf) >= own:
                return True
            if total + self._best_starting.get(piece[start], -inf) < least:
                continue
            for end in range(start + 1, len(piece)):
                reached = total + score_of(piece[start:end], -inf)
                if reached >= least and reached > totals.get(end, -inf):
                    totals[end] = reached
        return False

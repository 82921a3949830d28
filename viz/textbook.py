"""The algorithms as a course gives them: short, slow, and written to be read.

Show the code, in the player, displays these functions. The tests check that the fast code in
`viz/core/models/` and `viz/analysis/training/` gives the same results as they do.

A symbol is a string here, but bytes work just as well in the two BPE functions.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from math import inf

Word = tuple[str, ...]  # its symbols
Pair = tuple[str, str]


def train_bpe(words: Mapping[Word, int], limit: int, ties: str = "first") -> list[Pair]:
    """Learn up to `limit` merges from words and how often each occurs.

    >>> train_bpe({tuple("hug"): 10, tuple("pug"): 5, tuple("pun"): 12}, 2)
    [('p', 'u'), ('pu', 'n')]
    """
    vocab = sorted({symbol for word in words for symbol in word})
    merges: list[Pair] = []
    while len(merges) < limit:
        counts: Counter[Pair] = Counter()
        for word, count in words.items():
            for pair in pairwise(word):
                counts[pair] += count
        if not counts:
            break
        most = max(counts.values())
        tied = [pair for pair in counts if counts[pair] == most]
        best = break_tie(tied, ties, vocab)
        words = {merge(word, best): count for word, count in words.items()}
        merges.append(best)
        vocab.append(best[0] + best[1])
    return merges


def break_tie(tied: list[Pair], rule: str, vocab: list[str]) -> Pair:
    """Choose among the most frequent pairs. Courses differ in this rule."""
    if rule == "first":  # the first in the corpus, as in minbpe
        return tied[0]
    if rule == "greatest":  # as in Stanford's CS336 and subword-nmt
        return max(tied)
    if rule == "lowest_ids":  # as in Hugging Face's trainer
        return min(tied, key=lambda pair: [vocab.index(each) for each in pair])
    raise ValueError(f"unknown tie rule: {rule!r}")


def merge(word: Word, pair: Pair) -> Word:
    """Join the pair wherever it occurs in the word, from left to right."""
    symbols = list(word)
    at = 0
    while at < len(symbols) - 1:
        if (symbols[at], symbols[at + 1]) == pair:
            symbols[at : at + 2] = [pair[0] + pair[1]]
        at += 1
    return tuple(symbols)


def encode_bpe(word: Sequence[str], ranks: Mapping[Pair, int]) -> list[str]:
    """Keep merging the neighbouring pair that has the lowest rank.

    >>> encode_bpe("hugs", {("u", "g"): 0, ("u", "n"): 1, ("h", "ug"): 2})
    ['hug', 's']
    """
    symbols = list(word)
    while True:
        pairs = list(pairwise(symbols))
        candidates = [pair for pair in pairs if pair in ranks]
        if not candidates:
            return symbols
        best = min(candidates, key=lambda pair: ranks[pair])
        at = pairs.index(best)  # if it occurs twice, the first
        symbols[at : at + 2] = [best[0] + best[1]]


def encode_wordpiece(word: str, vocab: Container[str]) -> list[str]:
    """Keep taking the longest piece of the vocabulary that fits.

    >>> encode_wordpiece("hugs", {"h", "hug", "##u", "##gs", "##s"})
    ['hug', '##s']
    """
    tokens = []
    start, end = 0, len(word)
    while start < len(word):
        if end == start:  # not even one character fits
            return ["[UNK]"]
        piece = word[start:end] if start == 0 else "##" + word[start:end]
        if piece in vocab:
            tokens.append(piece)
            start, end = end, len(word)
        else:
            end -= 1
    return tokens


def encode_unigram(word: str, scores: Mapping[str, float]) -> list[str]:
    """Viterbi: find the cut whose scores add up to the most.

    Every character must have a score. A tie goes to the longer last piece.

    >>> scores = {"h": -3, "u": -2, "g": -3, "hu": -3, "ug": -2}
    >>> encode_unigram("hug", scores)  # -5 beats -6 for hu g, and -8 for h u g
    ['h', 'ug']
    """
    totals = [0.0] + [-inf] * len(word)  # of the best path to each position
    starts = [0] * (len(word) + 1)  # of that path's last piece
    for end in range(1, len(word) + 1):
        for start in range(end):
            total = totals[start] + scores.get(word[start:end], -inf)
            if total > totals[end]:
                totals[end], starts[end] = total, start

    tokens: list[str] = []
    end = len(word)
    while end > 0:
        tokens.insert(0, word[starts[end] : end])
        end = starts[end]
    return tokens

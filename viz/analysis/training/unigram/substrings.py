"""The pieces that Unigram training starts from: the corpus's most frequent substrings."""

from collections import Counter
from collections.abc import Container, Mapping

from viz.analysis.training.unigram.lattice import LONGEST_PIECE

SEEDS_PER_PIECE = 10
# With fewer distinct words than this, the best pieces would just be the words themselves.
FEW_WORDS = 50


def frequent_substrings(words: Mapping[str, int], wanted: int) -> dict[str, int]:
    """Every character, and up to ten longer substrings for each piece wanted, with their counts.

    A corpus of few words gives only strict substrings, which are shorter than some word that holds
    them. Substrings that occur once are used only to make up the number wanted.
    """
    most = SEEDS_PER_PIECE * wanted
    characters = _count(words, 1, {""})
    longer: Counter[str] = Counter()
    # No substring is more frequent than its beginning, so only those that were kept can grow.
    for length in range(2, LONGEST_PIECE + 1):
        longer.update(_count(words, length, longer if length > 2 else characters))
        longer = Counter(dict(longer.most_common(most)))

    if len(words) < FEW_WORDS:
        for word in words:
            if not any(word in other and word != other for other in words):
                del longer[word]
    repeated = sum(count > 1 for count in longer.values())
    return dict(characters) | dict(longer.most_common(max(repeated, wanted - len(characters))))


def _count(words: Mapping[str, int], length: int, beginnings: Container[str]) -> Counter[str]:
    """The substrings of this length that are one of `beginnings` and one more character."""
    counts: Counter[str] = Counter()
    for word, count in words.items():
        for start in range(len(word) - length + 1):
            if word[start : start + length - 1] in beginnings:
                counts[word[start : start + length]] += count
    return counts

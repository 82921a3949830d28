"""The five things that a split can do with the delimiters it finds."""

from viz.core.aligned import Span

BEHAVIORS = {
    "Removed": "removes each match",
    "Isolated": "makes each match a word of its own",
    "MergedWithPrevious": "keeps each match with the text before it",
    "MergedWithNext": "keeps each match with the text after it",
    "Contiguous": "makes each run of matches a word of its own",
}


def split_ranges(
    length: int, matches: list[Span], behavior: str, invert: bool = False
) -> list[Span]:
    """The ranges that a text falls into. `invert` makes the gaps between matches the delimiters."""
    if behavior == "Isolated" and sum([end - start for start, end in matches]) == length:
        return matches  # as with most models' patterns, there are no gaps
    parts: list[tuple[int, int, bool]] = []  # start, end, and whether it is a delimiter
    done = 0
    for start, end in matches:
        if done < start:
            parts.append((done, start, invert))
        parts.append((start, end, not invert))
        done = end
    if done < length:
        parts.append((done, length, invert))

    if behavior == "Isolated":
        return [(start, end) for start, end, _ in parts]
    if behavior == "Removed":
        return [(start, end) for start, end, delimiter in parts if not delimiter]

    # The other three differ in which neighbours they join, as (first, second) is a delimiter.
    joins = {
        "MergedWithPrevious": [(False, True)],
        "MergedWithNext": [(True, False)],
        "Contiguous": [(True, True), (False, False)],
    }[behavior]
    ranges: list[Span] = []
    previous = None
    for start, end, delimiter in parts:
        if (previous, delimiter) in joins:
            ranges[-1] = (ranges[-1][0], end)
        else:
            ranges.append((start, end))
        previous = delimiter
    return ranges

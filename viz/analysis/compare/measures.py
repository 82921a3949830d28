"""The table of a comparison: a row of measures for each tokenizer and group."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from viz.analysis.compare.totals import LOSS_LIMIT, STRIPPED_LIMIT, Results, measure
from viz.analysis.corpus import CorpusSource, open_corpus
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline

if TYPE_CHECKING:
    from pandas import DataFrame

# Each column after `tokenizer` and `group`: its heading and its definition.
MEASURES = {
    "tokens": ("Tokens", "Tokens in all the lines, with no special tokens added."),
    "characters": ("Characters", "Code points in all the lines."),
    "lost_characters": (
        "Lost characters",
        "Characters that were dropped or became the unknown token. What a normalizer or "
        "pre-tokenizer removes by design, such as case, is not lost.",
    ),
    "premium": (
        "Premium",
        "The group's tokens divided by the baseline group's, for the same tokenizer. "
        "It is a fair price only where the groups say the same thing.",
    ),
    "bytes_per_token": ("Bytes per token", "The text's UTF-8 bytes divided by its tokens."),
    "tokens_per_word": (
        "Tokens per word",
        "Tokens divided by the runs of text between whitespace, so that every tokenizer is "
        "held to the same count. It is high for scripts that are written without spaces.",
    ),
    "lost_share": ("Lost share", "Lost characters divided by characters."),
    "exact_share": (
        "Decodes back exactly",
        "The share of lines whose ids decode to the very same line.",
    ),
    "lines": ("Lines", "Lines that hold text. Empty ones count for nothing."),
    "flagged": (
        "Flagged",
        f"More than {LOSS_LIMIT:.0%} of the characters were lost, "
        f"or more than {STRIPPED_LIMIT:.1%} had their marks stripped.",
    ),
    "best": ("Best", "The fewest tokens for the group, among tokenizers that are not flagged."),
    "stripped_characters": (
        "Marks stripped",
        "Characters that are, or lose, an accent, tone mark or vowel sign that the normalizer "
        "removes.",
    ),
    "baseline_flagged": (
        "Baseline flagged",
        "The tokenizer is flagged on the baseline group, so this premium is no fair price.",
    ),
}


class Row(NamedTuple):
    tokenizer: str
    group: str
    tokens: int
    characters: int
    lost_characters: int
    premium: float
    bytes_per_token: float
    tokens_per_word: float
    lost_share: float
    exact_share: float
    lines: int
    flagged: bool
    best: bool
    stripped_characters: int
    baseline_flagged: bool


def compare(
    pipelines: Mapping[str, Pipeline], corpus: "CorpusSource | str", baseline: str | None = None
) -> "DataFrame":
    """A row for each tokenizer and group. The baseline is the first group unless one is named."""
    from pandas import DataFrame

    if not pipelines:
        raise TokenizerError("give one or more tokenizers to compare")
    opened = open_corpus([corpus] if isinstance(corpus, str) else corpus)
    if opened.sizes:  # the groups are known before a long run
        _check_baseline(baseline, opened.sizes)
    results = measure(pipelines, opened)
    _check_baseline(baseline, opened.sizes)
    table = DataFrame(tabulate(results, baseline))
    table.attrs["notes"] = opened.notes + opened.size_note() + opened.line_break_note()
    return table


def distinct(names: Iterable[str]) -> list[str]:
    """A name that comes again gets a number, as in `tokenizer.json (2)`."""
    found: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        found.append(next(each for each in chain([name], numbered) if each not in found))
    return found


def _check_baseline(baseline: str | None, groups: Collection[str]) -> None:
    if baseline is not None and baseline not in list(groups):
        known = ", ".join(quote(group) for group in list(groups)[:20])
        raise TokenizerError(f"the baseline {quote(baseline)} is not one of the groups: {known}")


def tabulate(results: Results, baseline: str | None = None) -> list[Row]:
    rows = []
    for name, groups in results.items():
        base = next(iter(groups.values())) if baseline is None else groups[baseline]
        for group, totals in groups.items():
            lines = totals.lines_by_tokens.total()
            fair = [other[group].tokens for other in results.values() if not other[group].flagged]
            rows.append(
                Row(
                    tokenizer=name,
                    group=group,
                    tokens=totals.tokens,
                    characters=totals.characters,
                    lost_characters=totals.lost,
                    premium=ratio(totals.tokens, base.tokens),
                    bytes_per_token=ratio(totals.utf8_bytes, totals.tokens),
                    tokens_per_word=ratio(totals.tokens, totals.words),
                    lost_share=ratio(totals.lost, totals.characters),
                    exact_share=ratio(totals.exact_lines, lines),
                    lines=lines,
                    flagged=totals.flagged,
                    best=lines > 0 and not totals.flagged and totals.tokens == min(fair),
                    stripped_characters=totals.stripped,
                    baseline_flagged=base.flagged,
                )
            )
    return rows


def ratio(amount: int, per: int) -> float:
    return amount / per if per else math.nan

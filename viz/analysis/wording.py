"""Wording that findings, pages and the terminal share."""

from collections.abc import Sequence

STAGE_TITLES = {
    "added_tokens": "Added tokens",
    "normalizer": "Normalizer",
    "pre_tokenizer": "Pre-tokenizer",
    "model": "Model",
    "truncation": "Truncation",
    "post_processor": "Post-processor",
    "padding": "Padding",
    "decoder": "Decoder",
}


def counted(amount: int, noun: str, plural: str = "") -> str:
    """`1 token`, `2,048 tokens`."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], limit: int = 5) -> str:
    """`a, b and c`, or the first few and how many more there are."""
    shown = list(items)
    if len(shown) > limit + 1:
        shown[limit:] = [f"{len(shown) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))

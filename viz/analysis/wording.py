"""Wording that findings, pages and the terminal share."""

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

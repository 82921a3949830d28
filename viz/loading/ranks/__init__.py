"""Vocabularies in tiktoken's manner: tokens with ranks, and no list of merges."""

from collections.abc import Mapping

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.loading import parts
from viz.loading.ranks.merges import find_merges

MAX_TOKEN_BYTES = 1_024  # finding a token's merge takes time in the square of its length
MERGES_NOTE = (
    "The vocabulary has ranks and lists no merges, so they were worked out from the ranks."
)


def rank_document(
    ranks: dict[str, int], special: Mapping[str, int], stages: Document, nfc: bool = False
) -> Document:
    """`ranks` has each token in the byte alphabet, in order of rank. A rank is also the id."""
    if len(longest := max(ranks, key=len, default="")) > MAX_TOKEN_BYTES:
        raise TokenizerError(
            f"the token {quote(longest, 20)} is longer than the limit of {MAX_TOKEN_BYTES:,} bytes"
        )
    merges = find_merges(ranks)
    by_id = sorted(special.items(), key=lambda entry: entry[1])
    # The format numbers added tokens on from the vocabulary's size. Any other id must be in it.
    follow_on = [i for _, i in by_id] == list(range(len(ranks), len(ranks) + len(by_id)))
    vocab = ranks if follow_on else ranks | dict(by_id)
    return parts.document(
        # tiktoken also takes a word whole if it is listed, whatever the merges would make of it.
        parts.bpe(vocab, merges, ignore_merges=True),
        added_tokens=[parts.added_token(*entry) | {"normalized": nfc} for entry in by_id],
        normalizer={"type": "NFC"} if nfc else None,
        **stages,
    )

"""Telling a BPE model's vocab.json, which is no use alone, from a plain vocabulary."""

from viz.core.special_names import looks_special
from viz.loading.file_names import is_vocabulary
from viz.loading.files import HalfMissing
from viz.loading.loaded import Record

_WAITING = "which is half of a tokenizer; bring it with its merges.txt"
_LONGEST_TRIED = 64


def refuse_without_merges(vocab: dict[str, int], name: str, record: Record) -> None:
    """Raise for a vocabulary that needs another file. Where that is only likely, add a note."""
    if _is_spelled_in_bytes(vocab):
        raise HalfMissing(f"this is the vocab.json of a BPE model, {_WAITING}")
    if record.is_chosen("split"):
        return
    if _many_start_with("▁", vocab):
        raise HalfMissing(
            "these tokens mark spaces with ▁, so this is a BPE model's vocab.json, "
            f"{_WAITING}. If it is the id map beside a SentencePiece model, as in Marian and "
            "M2M100, it is not read"
        )
    made = [token for token in vocab if len(token) > 1 and not looks_special(token)]
    if not made or not all(_is_symbol_or_merge(token, vocab) for token in made):
        return
    # A character map may list a few pairs, such as "ch". Training soon makes longer tokens.
    if max(map(len, made)) > 2 and is_vocabulary(name):
        raise HalfMissing(
            "every longer token joins two others, so this is a BPE model's vocab.json, "
            f"{_WAITING}. If it has none, give the file another name, such as tokens.json"
        )
    record.warn(
        "Every longer token joins two others, as in a BPE model. If this is one, bring its "
        "merges.txt too: without it, text may be cut differently."
    )


def _is_spelled_in_bytes(vocab: dict[str, int]) -> bool:
    """Whether `Ġ` stands for a space here, and is not just a letter of Maltese."""
    has_alphabet = " " not in vocab and {"Ġ", "Ċ", "Ā"} <= vocab.keys()
    return has_alphabet or _many_start_with("Ġ", vocab)


def _many_start_with(marker: str, vocab: dict[str, int]) -> bool:
    opening = sum(token.startswith(marker) for token in vocab)
    return " " not in vocab and opening > 1 + len(vocab) / 10


def _is_symbol_or_merge(token: str, vocab: dict[str, int]) -> bool:
    if len(token.removeprefix("##").removesuffix("</w>")) <= 1 or len(token) > _LONGEST_TRIED:
        return True
    return any(
        token[:cut] in vocab and (token[cut:] in vocab or f"##{token[cut:]}" in vocab)
        for cut in range(1, len(token))
    )

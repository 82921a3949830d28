"""The merges that are given for review, in the spelling that training uses."""

from collections.abc import Sequence
from itertools import chain

from viz.analysis.training.corpus import refuse_surrogates
from viz.analysis.training.pairs import Pair
from viz.analysis.training.scheme import Scheme
from viz.core.byte_alphabet import spell, unspell
from viz.core.errors import TokenizerError, quote

GivenMerges = Sequence[tuple[bytes, bytes]] | Sequence[tuple[str, str]]

_USUAL_SUFFIX = "</w>"


def spelled(merges: GivenMerges, scheme: Scheme) -> list[Pair]:
    """With bytes for symbols, text is taken as GPT-2's spelling if all of it can be."""
    parts: list[str | bytes] = list(chain.from_iterable(merges))
    suffix = scheme.suffix
    refuse_surrogates("".join(part for part in parts if isinstance(part, str)), "the merges have")
    is_spelled = all(
        isinstance(part, str) and unspell(part.removesuffix(suffix)) is not None for part in parts
    )

    def symbol(part: str | bytes) -> str:
        if scheme.symbols == "characters":
            return part if isinstance(part, str) else _characters(part)
        if isinstance(part, str) and is_spelled:
            return part
        data = part.encode() if isinstance(part, str) else part
        body = data.removesuffix(suffix.encode())
        return spell(body) + (suffix if body != data else "")

    pairs = [(symbol(left), symbol(right)) for left, right in merges]
    if suffix and any(right == suffix for _, right in pairs):
        raise TokenizerError(
            f"these merges have {quote(suffix)} as a symbol of its own, but here a suffix is part "
            "of a word's last symbol. To check them, set no suffix, and put one character such as "
            "_ in its place, in the merges and at the end of each word of the corpus"
        )
    return pairs


def _characters(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise TokenizerError(
            f"the merges hold {quote(data)}, which is part of a character: "
            "check them with bytes as the symbols"
        ) from None


def setting_hint(merges: Sequence[Pair], words: Sequence[str], scheme: Scheme) -> str:
    """A sentence if the merges look made with other settings than the review's, or else none."""
    tokens, text = "\n".join(map("".join, merges)), "\n".join(words)
    if not scheme.suffix and _USUAL_SUFFIX in tokens and _USUAL_SUFFIX not in text:
        return f"Your merges have {_USUAL_SUFFIX}: set that as the end-of-word suffix."
    space = spell(b" ")
    if scheme.symbols == "characters" and space in tokens and space not in text:
        return f"Your merges spell a space as {space}: set the symbols to bytes."
    return ""

"""On what kind of text a saved tokenizer.json differs from the tokenizer that it was made from."""

from collections.abc import Iterator

from viz.core import decoders, normalizers
from viz.core.added_tokens import AddedToken
from viz.core.component import Component
from viz.core.errors import quote
from viz.core.models.sentencepiece_bpe import SentencePieceBPE
from viz.core.models.sentencepiece_unigram import SentencePieceUnigram
from viz.core.models.sentencepiece_words import SentencePieceWords
from viz.core.pipeline import Pipeline


def differences(pipeline: Pipeline) -> list[str]:
    """As sentences. Empty where the saved file does just the same."""
    texts = list(_added_tokens(pipeline.added_tokens))
    for component in (*pipeline.normalizers, pipeline.model):
        texts += _encoding(component)
    decodings = [what for decoder in pipeline.decoders or () for what in _decoding(decoder)]
    sentences = []
    if texts:
        sentences.append(f"The nearest tokenizer.json can give other ids for {_listed(texts)}.")
    if decodings:
        sentences.append(f"The nearest tokenizer.json differs in decoding {_listed(decodings)}.")
    return sentences


def _listed(kinds: list[str]) -> str:
    return kinds[0] if len(kinds) == 1 else f"{'; '.join(kinds[:-1])}; and {kinds[-1]}"


def _added_tokens(tokens: list[AddedToken]) -> Iterator[str]:
    if never := [token.content for token in tokens if token.match == "never"]:
        yield f"text that spells a special token, such as {quote(never[0])}"
    if verbatim := [token.content for token in tokens if token.match == "verbatim"]:
        yield f"text beside a user-defined piece, such as {quote(verbatim[0])}"
    longest = [token for token in tokens if token.match == "longest"]
    openers = {token.content[0] for token in longest}
    if any(not openers.isdisjoint(token.content[1:]) for token in longest):
        yield "text in which two added tokens overlap"
    if any(token.lstrip or token.rstrip for token in longest):
        yield "a space from outside ASCII beside an added token"


def _encoding(component: Component) -> Iterator[str]:
    data = component.spec.data
    match component:
        case normalizers.SentencePiece(rules=rules) if rules.charsmap:
            yield "combining marks, control characters and Windows line ends"
            if data.get("keep"):
                yield "a user-defined piece that the normalizer would change"
        case normalizers.LlamaCppBert():
            yield "Korean, combining marks and control characters"
        case SentencePieceBPE():
            if tied := component.tied_pieces():
                yield f"text in which pieces of equal score compete, such as {quote(tied[0])}"
            if component.merges_unlisted_characters():
                yield "a character that is part of some piece, but no piece itself"
        case SentencePieceUnigram():
            if component.uses_context:
                yield "words with two cuts of equal score, such as a run of one character"
            if data.get("reserved"):
                yield f"text that spells the piece {quote(component.pieces[data['reserved'][0]])}"
        case SentencePieceWords():
            yield "words that are not in the vocabulary"
    if component.kind == "model" and data.get("unused"):
        yield "text that holds a piece marked as unused"


def _decoding(decoder: decoders.Decoder) -> Iterator[str]:
    match decoder:
        case decoders.SentencePiece():
            if decoder.unk_token is not None:
                yield "the unknown token"
            if decoder.byte_fallback:
                yield "byte tokens that are not valid UTF-8"
            if decoder.strip == "all":
                yield "several spaces at the start"
        case decoders.Denormalizer():
            yield "whatever the model's denormalizer replaces"

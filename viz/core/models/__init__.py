"""Models turn one word into tokens, and record how."""

from viz.core.component import build
from viz.core.models.base import Model
from viz.core.models.bpe import BPE
from viz.core.models.sentencepiece_bpe import SentencePieceBPE
from viz.core.models.sentencepiece_unigram import SentencePieceUnigram
from viz.core.models.sentencepiece_words import SentencePieceWords
from viz.core.models.unigram import Unigram
from viz.core.models.wordlevel import WordLevel
from viz.core.models.wordpiece import WordPiece
from viz.core.spec import Spec

# A model with no `type` is the first of these whose telltale keys it has.
MODELS: dict[str, type[Model]] = {
    "BPE": BPE,
    "WordPiece": WordPiece,
    "WordLevel": WordLevel,
    "Unigram": Unigram,
    "SentencePieceBPE": SentencePieceBPE,
    "SentencePieceUnigram": SentencePieceUnigram,
    "SentencePieceWords": SentencePieceWords,
}


def build_model(spec: Spec) -> Model:
    return build(spec, MODELS)

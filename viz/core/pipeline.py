"""The stages of a tokenizer, joined in the order in which a text passes through them."""

import copy
from collections.abc import Collection, Iterable

from viz.core.added_tokens import AddedTokenFinder, read_added_tokens
from viz.core.aligned import Aligned
from viz.core.component import Component, build_all
from viz.core.decoders import DECODERS
from viz.core.detokenizer import Detokenizer
from viz.core.errors import TokenizerError
from viz.core.length import Padding, Truncation
from viz.core.limits import budget_for
from viz.core.models import build_model
from viz.core.models.bpe import BPE
from viz.core.normalizers import NORMALIZERS, Normalizer
from viz.core.post_processors import POST_PROCESSORS
from viz.core.pre_tokenizers import PRE_TOKENIZERS, PreTokenizer
from viz.core.runs import Run
from viz.core.sequence import EncodedSequence
from viz.core.spec import Document, Spec
from viz.core.trace import Trace

TextStage = AddedTokenFinder | Normalizer | PreTokenizer


class Pipeline:
    """A tokenizer, built from a tokenizer.json document. Building it validates the document.

    It never changes, so threads may share it.
    """

    def __init__(self, document: Document) -> None:
        spec = Spec(document)
        self.document = document
        self.version = spec.choice("version", ("1.0",), "1.0")
        self.model = build_model(spec.child("model"))
        self.added_tokens = read_added_tokens(spec, self.model.vocab)
        self.normalizers = build_all(spec.optional_child("normalizer"), NORMALIZERS, "normalizers")
        self.pre_tokenizers = build_all(
            spec.optional_child("pre_tokenizer"), PRE_TOKENIZERS, "pretokenizers"
        )
        self.post_processors = build_all(
            spec.optional_child("post_processor"), POST_PROCESSORS, "processors"
        )
        decoder = spec.optional_child("decoder")
        self.decoders = build_all(decoder, DECODERS, "decoders") if decoder else None
        truncation, padding = spec.optional_child("truncation"), spec.optional_child("padding")
        self.truncation = truncation and Truncation(truncation, "Truncation")
        self.padding = padding and Padding(padding, "Padding")
        self._connect()

    def _connect(self) -> None:
        """Work out what depends on more than one component."""
        raw = {token.content: token for token in self.added_tokens if not token.normalized}
        normalized = {
            self._normalize(token.content): token for token in self.added_tokens if token.normalized
        }
        before, after = AddedTokenFinder(raw), AddedTokenFinder(normalized)
        self._text_stages: list[TextStage] = [
            before,
            *self.normalizers,
            after,
            *self.pre_tokenizers,
        ]
        # With no normalizer between them, the two searches for added tokens show as one stage.
        shown: dict[Component, Component | None] = {before: before, after: after}
        if not self.normalizers and raw and normalized:
            shown = {before: None, after: AddedTokenFinder(raw | normalized)}
        self._shown_stages = [
            (component, index)
            for index, stage in enumerate(self._text_stages)
            if (component := shown.get(stage, stage))
            and not (isinstance(component, AddedTokenFinder) and not component.tokens)
        ]
        self.detokenizer = Detokenizer(
            self.model,
            {token.id: form for form, token in (*raw.items(), *normalized.items())},
            (token.content for token in self.added_tokens if token.special),
            self.decoders,
        )

    def _normalize(self, text: str) -> str:
        pieces = [Aligned(text)]
        with budget_for(len(text)):
            for normalizer in self.normalizers:
                pieces = _apply(normalizer, pieces)
        return "".join(piece.text for piece in pieces)

    def trace(self, text: str, pair: str | None = None, add_special_tokens: bool = True) -> Trace:
        texts = [text] if pair is None else [text, pair]
        sequences = [self._encode(index, text) for index, text in enumerate(texts)]

        runs = [sequence.run for sequence in sequences]
        stages: list[tuple[Component, list[Run]]] = [(self.model, runs)]
        if self.truncation:
            processors = self.post_processors if add_special_tokens else []
            reserved = sum(processor.added(pair is not None) for processor in processors)
            runs = self.truncation.truncate(runs, reserved)
            stages.append((self.truncation, runs))
        parts = [[run] for run in runs]
        for processor in self.post_processors:
            parts = processor.process(parts, add_special_tokens)
            runs = [run for part in parts for run in part]
            stages.append((processor, runs))
        if self.padding:
            stages.append((self.padding, self.padding.pad(runs)))

        trace = Trace(sequences, self._shown_stages, self.model, stages, self.detokenizer)
        if any(decoder.can_refuse for decoder in self.detokenizer.decoders):
            _ = trace.decoded  # so that no refusal waits until the trace is looked at
        return trace

    def _encode(self, index: int, text: str) -> EncodedSequence:
        _check_text(text)
        pieces = [Aligned(text)]
        history = []
        with budget_for(len(text)):
            for stage in self._text_stages:
                pieces = _apply(stage, pieces)
                history.append(pieces)
        return EncodedSequence(index, text, history, self.model)

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        return self.detokenizer.decode(ids, skip_special_tokens)

    def modified(self, *, merges: int | None = None, leave_out: Collection[str] = ()) -> "Pipeline":
        """A copy that uses only the first `merges` merges, and lacks some stages.

        `leave_out` holds paths in the file: those of normalizers and pre-tokenizers, "truncation"
        or "padding". The copy's `document` is still the original.
        """
        other = copy.copy(self)
        if merges is not None and isinstance(self.model, BPE):
            other.model = self.model.with_first_merges(merges)
        other.normalizers = [n for n in self.normalizers if n.spec.path not in leave_out]
        other.pre_tokenizers = [p for p in self.pre_tokenizers if p.spec.path not in leave_out]
        other.truncation = None if "truncation" in leave_out else self.truncation
        other.padding = None if "padding" in leave_out else self.padding
        other._connect()
        return other


def _apply(stage: TextStage, pieces: list[Aligned]) -> list[Aligned]:
    """Run a stage on every piece but the added tokens."""
    result: list[Aligned] = []
    with stage.running():
        for piece in pieces:
            if piece.token_id is not None:
                result.append(piece)
            elif not isinstance(stage, Normalizer):
                result += stage.split(piece)
            elif (normalized := stage.normalize(piece)).text:
                result.append(normalized)
    return result


def _check_text(text: str) -> None:
    if not isinstance(text, str):
        raise TokenizerError(f"the text must be a string, not {type(text).__name__}")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        code = f"U+{ord(text[error.start]):04X}"
        raise TokenizerError(
            f"the text has a lone surrogate, {code}, at index {error.start}"
        ) from None

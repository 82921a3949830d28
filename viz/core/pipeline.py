"""The stages of a tokenizer, joined in the order in which a text passes through them."""

import copy
from collections.abc import Collection, Iterable

from viz.core import version2
from viz.core.added_tokens import read_added_tokens
from viz.core.component import Component, build, build_all
from viz.core.decoders import DECODERS
from viz.core.detokenizer import Detokenizer
from viz.core.length import Padding, Truncation
from viz.core.limits import budget_for
from viz.core.models import build_model
from viz.core.models.base import Model
from viz.core.normalizers import NORMALIZERS
from viz.core.post_processors import POST_PROCESSORS
from viz.core.pre_tokenizers import PRE_TOKENIZERS
from viz.core.runs import Run, concatenate, count_tokens
from viz.core.sequence import EncodedSequence
from viz.core.spec import Document, Spec
from viz.core.text_stages import TextStages, check_text
from viz.core.trace import Trace

_VERSIONED = ("pre_tokenizer", "post_processor", "truncation")


class Pipeline:
    """A tokenizer, built from a tokenizer.json document. Building it validates the document.

    It never changes, so threads may share it.
    """

    def __init__(self, document: Document, model: Model | None = None) -> None:
        """`model` is the document's own, if that has been built already."""
        self.document = document
        self.version = Spec(document).choice("version", ("1.0", "2.0"), "1.0")
        spec = Spec(document, version=self.version)
        self.model = self._whole_model = model or build_model(spec.child("model"))
        self.added_tokens = read_added_tokens(spec, self.model)
        with budget_for(0):  # which all of the file's regexes share
            normalizer, decoder = spec.optional_child("normalizer"), spec.optional_child("decoder")
            self.normalizers = build_all(normalizer, NORMALIZERS, "normalizers")
            self.decoders = build_all(decoder, DECODERS, "decoders") if decoder else None
            if self.version == "1.0":
                self._read_version1(spec)
            else:
                self._read_version2(spec)
        padding = spec.optional_child("padding")
        self.padding = Padding(padding, "Padding") if padding else None
        # What `modified` has taken away.
        self._merges: int | None = None
        self._left_out: frozenset[str] = frozenset()
        self._connect()

    def _read_version1(self, spec: Spec) -> None:
        splitter, processor, truncation = map(spec.optional_child, _VERSIONED)
        self.pre_tokenizers = build_all(splitter, PRE_TOKENIZERS, "pretokenizers")
        self.post_processors = build_all(processor, POST_PROCESSORS, "processors")
        self.truncation = Truncation(truncation, "Truncation") if truncation else None

    def _read_version2(self, spec: Spec) -> None:
        splitter, processor, truncation = map(spec.optional_child, _VERSIONED)
        if entry := spec.optional_child("piece_normalizer"):
            self.normalizers.append(build(entry, version2.PIECE_NORMALIZERS))
        self.pre_tokenizers = build_all(splitter, version2.PRE_TOKENIZERS, "pretokenizers")
        if self.model.byte_level:
            self.pre_tokenizers.append(version2.byte_level_stage())
        token_of = self.model.token_of | {token.id: token.content for token in self.added_tokens}
        self.post_processors = [version2.Template(processor, token_of.get)] if processor else []
        self.truncation = version2.Truncation(truncation, "Truncation") if truncation else None

    def _connect(self) -> None:
        """Work out what depends on more than one component."""
        self.text_stages = TextStages(
            self.added_tokens, self.normalizers, self.pre_tokenizers, self.version
        )
        added = self.text_stages.added_forms
        if self.version == "1.0":
            special = (token.content for token in self.added_tokens if token.special)
            self.detokenizer = Detokenizer(self.model, added, special, self.decoders)
        else:
            self.detokenizer = version2.IdDetokenizer(
                self.model, added, self.added_tokens, self.decoders, self.model.byte_level
            )

    def trace(self, text: str, pair: str | None = None, add_special_tokens: bool = True) -> Trace:
        trace = self._run(text, pair, add_special_tokens)
        if self.detokenizer.may_refuse(trace.ids):
            _ = trace.decoded  # so that no refusal waits until the trace is looked at
        return trace

    def encode(
        self, text: str, pair: str | None = None, add_special_tokens: bool = True
    ) -> list[int]:
        """The ids of the trace."""
        return self._run(text, pair, add_special_tokens).ids

    def _run(self, text: str, pair: str | None, add_special_tokens: bool) -> Trace:
        texts = [text] if pair is None else [text, pair]
        sequences = [self._encode(index, text) for index, text in enumerate(texts)]
        stages = self._finish([sequence.run for sequence in sequences], add_special_tokens)
        return Trace(sequences, self.text_stages.shown, self.model, stages, self.detokenizer)

    def words(self, text: str) -> list[str]:
        """What the model would be handed for a text. Added tokens are not words."""
        return self.words_and_added(text)[0]

    def words_and_added(self, text: str) -> tuple[list[str], int]:
        """The words, and how many added tokens stand among them."""
        check_text(text)
        with budget_for(len(text)):
            found = self.text_stages.parts(text)
            runs = [run for run in found if isinstance(run, list)]
            parts = concatenate(runs)
            words_of = {part: self.text_stages.words_of(part) for part in dict.fromkeys(parts)}
        return concatenate(map(words_of.__getitem__, parts)), len(found) - len(runs)

    def _encode(self, index: int, text: str) -> EncodedSequence:
        check_text(text)
        with budget_for(len(text)):
            history = self.text_stages.history(text)
            with self.model.running():
                return EncodedSequence(index, text, history, self.model)

    def _finish(
        self, runs: list[Run], add_special_tokens: bool
    ) -> list[tuple[Component, list[Run]]]:
        """The model and each stage after it, with the tokens that it leaves."""
        stages: list[tuple[Component, list[Run]]] = [(self.model, runs)]
        if self.truncation:
            processors = self.post_processors if add_special_tokens else []
            reserved = sum(processor.added(len(runs) == 2) for processor in processors)
            runs = self.truncation.truncate(runs, reserved)
            stages.append((self.truncation, runs))
        parts = [[run] for run in runs]
        size = count_tokens(runs)
        with budget_for(size) as budget:
            for processor in self.post_processors:
                with processor.running():
                    budget.spend(0, size)
                    parts = processor.process(parts, add_special_tokens)
                    runs = [run for part in parts for run in part]
                    before, size = size, count_tokens(runs)
                    budget.grow(size - before)
                stages.append((processor, runs))
        if self.padding:
            stages.append((self.padding, self.padding.pad(runs)))
        return stages

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        return self.detokenizer.decode(ids, skip_special_tokens)

    def replace(self, **entries: object) -> "Pipeline":
        """The pipeline of this document with other entries, such as `decoder=None`.

        It shares this one's model, unless that is replaced. What `modified` took from the other
        entries stays away.
        """
        same_model = not entries.keys() & {"model", "version"}
        other = Pipeline(self.document | entries, self._whole_model if same_model else None)
        left_out = [path for path in self._left_out if path.partition(".")[0] not in entries]
        return _without(other, self._merges if same_model else None, left_out)

    def modified(self, *, merges: int | None = None, leave_out: Collection[str] = ()) -> "Pipeline":
        """A copy that uses only the first `merges` merges, and lacks some stages.

        `leave_out` holds paths in the file: those of normalizers and pre-tokenizers, "truncation"
        or "padding". The copy's `document` is still the original.
        """
        other = copy.copy(self)
        if merges is not None:
            other._merges = merges if self._merges is None else min(merges, self._merges)
            other.model = self._whole_model.with_first_merges(other._merges)
        other._left_out = self._left_out.union(leave_out)
        other.normalizers = [n for n in self.normalizers if n.spec.path not in leave_out]
        other.pre_tokenizers = [p for p in self.pre_tokenizers if p.spec.path not in leave_out]
        other.truncation = None if "truncation" in leave_out else self.truncation
        other.padding = None if "padding" in leave_out else self.padding
        other._connect()
        return other

    def __copy__(self) -> "Pipeline":
        other = object.__new__(Pipeline)
        vars(other).update(vars(self))
        return other

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the document, and none of the tables and caches made from it."""
        return _rebuild, (self.document, self._merges, self._left_out)


def _rebuild(document: Document, merges: int | None, left_out: Collection[str]) -> Pipeline:
    return _without(Pipeline(document), merges, left_out)


def _without(pipeline: Pipeline, merges: int | None, left_out: Collection[str]) -> Pipeline:
    if merges is None and not left_out:
        return pipeline
    return pipeline.modified(merges=merges, leave_out=left_out)

"""Explore's options, which are also its link parameters."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from viz.analysis.wording import counted
from viz.core.normalizers import Normalizer
from viz.core.pipeline import Pipeline
from viz.core.pre_tokenizers import PreTokenizer
from viz.core.trace import Trace
from viz.framework import option
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, GENERAL_EXAMPLES

_NEW_TRACE = ("tokenizer", "text", "page")
# One for each tokenizer is kept between keys, for its cache of words.
_latest_modified: WeakKeyDictionary[Pipeline, tuple[object, Pipeline]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = option(None, names="tokenizer")
    text: str | None = None  # None for an example that suits the tokenizer
    pair: str | None = None
    special: bool = True
    merges: int | None = option(None, resets_with=("tokenizer",))
    without: tuple[str, ...] = option((), resets_with=("tokenizer",))  # paths in the file
    what_if: bool | None = option(None, linked=False)  # whether that panel is open
    ids: str = ""
    ids_open: bool | None = option(None, linked=False)  # that panel; by default, if there are ids
    word: str | None = option(None, resets_with=_NEW_TRACE)  # an index on the page, or "all"
    # Only the browser acts on these.
    page: int = option(1, least=1, resets_with=("text",))  # where a long text opens
    step: int = option(0, resets_with=_NEW_TRACE)
    show: str = option("text", choices=("text", "spelling", "bytes", "id"))
    predict: bool = False
    present: bool = False
    code: bool = False
    by_merges: bool = False
    escapes: bool = option(False, linked=False)


class Experiment(NamedTuple):
    """The options that decide the ids."""

    text: str
    pair: str | None
    special: bool
    merges: int | None
    without: tuple[str, ...]

    @classmethod
    def of(cls, options: Options) -> "Experiment":
        text = options.text or ""
        return cls(text, options.pair, options.special, options.merges, options.without)

    @property
    def characters(self) -> int:
        return len(self.text) + len(self.pair or "")

    def pipeline(self, original: Pipeline) -> Pipeline:
        """The tokenizer as What if has changed it."""
        changes = (self.merges, self.without)
        if changes == (None, ()):
            return original
        latest = _latest_modified.get(original)
        if latest is None or latest[0] != changes:
            latest = changes, original.modified(merges=self.merges, leave_out=self.without)
            _latest_modified[original] = latest
        return latest[1]

    def trace(self, pipeline: Pipeline) -> Trace:
        return pipeline.trace(self.text, self.pair, self.special)

    def changes(self, original: Pipeline) -> list[str]:
        """How the tokenizer was modified, in words."""
        left_out = [stage for stage in optional_stages(original) if stage.spec.path in self.without]
        changes = [f"without {stage.name}" for stage in left_out]
        if self.merges is not None:
            total = counted(original.model.merge_count, "merge")
            changes.append(f"with {self.merges:,} of its {total}")
        return changes

    def caveat(self, original: Pipeline) -> str | None:
        """For whatever shows the tokens away from the page's own notice."""
        changes = self.changes(original)
        return f"Modified: this is the tokenizer {', '.join(changes)}." if changes else None


def optional_stages(pipeline: Pipeline) -> list[Normalizer | PreTokenizer]:
    return [*pipeline.normalizers, *pipeline.pre_tokenizers]


def examples_for(key: str) -> dict[str, str]:
    return BUNDLED[key].examples if key in BUNDLED else GENERAL_EXAMPLES


def fitted(options: Options, loaded: Loaded, key: str) -> Options:
    """With the text filled in, and without the changes that this tokenizer cannot take."""
    paths = [stage.spec.path for stage in optional_stages(loaded.pipeline)]
    is_limited = options.merges is not None and options.merges < loaded.pipeline.model.merge_count
    # A link that has ids and no text asks what they spell.
    is_decoding = options.ids and options.ids_open is None
    example = "" if is_decoding else next(iter(examples_for(key).values()))
    return replace(
        options,
        tokenizer=key,
        text=example if options.text is None else options.text,
        merges=options.merges if is_limited else None,
        without=tuple(path for path in paths if path in options.without),
    )

"""Under which known split the tokens live that a byte-level tokenizer's own split cuts up.

Training never makes a token across a cut. So the split that a vocabulary was trained with cuts none
of its tokens, and of all such splits it is likely to be the finest.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from viz.analysis.checkup.reachability.earlier_stages import never_handed
from viz.analysis.checkup.subject import Subject
from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading.byte_splits import BYTE_SPLITS, byte_level
from viz.loading.formats import gguf_splits

_CUT_SAMPLE, _WHOLE_SAMPLE = 40, 2_000  # tokens, for a first look at each split
_FINALISTS = 2  # splits that are then tried on every token
_MOST_LEFT = 0.25  # the share of the cut tokens that a better split may still cut
# The splits disagree on where to cut each part of this.
_PROBE = "HelloWorld isn't 12345 (yes) हिन्दी\n\n"


class KnownSplit(NamedTuple):
    name: str  # as `assume` takes it; empty for that of the folder's other file
    description: str
    pre_tokenizer: Document


class BetterSplit(NamedTuple):
    split: KnownSplit
    still_cut: set[str]


def likely_splits(subject: Subject, tokens: Sequence[str], cut: Sequence[str]) -> list[KnownSplit]:
    """Those that keep most of `cut` whole, best first, as judged by samples.

    `tokens` are the vocabulary's ordinary ones, and `cut` those that the tokenizer's split cuts.
    """
    if not (cut and subject.spelling.byte_level and subject.pipeline.version == "1.0"):
        return []
    few_cut, few = _sample(cut, _CUT_SAMPLE), _sample(tokens, _WHOLE_SAMPLE)
    ranked = []
    for split in _known_splits(subject):
        pipeline = _with_split(subject, split)
        if len(never_handed(subject, few_cut, pipeline)) <= _MOST_LEFT * len(few_cut):
            fineness = len(subject.words(_PROBE, pipeline) or ())
            ranked.append((len(never_handed(subject, few, pipeline)), -fineness, split))
    return [split for _, _, split in sorted(ranked, key=lambda entry: entry[:2])]


def better_split(subject: Subject, tokens: Sequence[str], cut: Sequence[str]) -> BetterSplit | None:
    """The best of the likely splits, after a try on every token."""
    finalists = []
    for split in likely_splits(subject, tokens, cut)[:_FINALISTS]:
        still_cut = set(never_handed(subject, tokens, _with_split(subject, split)))
        if not still_cut:
            return BetterSplit(split, still_cut)
        finalists.append(BetterSplit(split, still_cut))
    best = min(finalists, key=lambda each: len(each.still_cut), default=None)
    return best if best and len(best.still_cut) <= _MOST_LEFT * len(cut) else None


def _known_splits(subject: Subject) -> Iterator[KnownSplit]:
    if subject.loaded.origin.format == "gguf":
        for name, split in gguf_splits.SPLITS.items():
            stages = {"type": "Sequence", "pretokenizers": gguf_splits.pre_tokenizers(name)}
            if name not in gguf_splits.HARDLY_CUT:
                yield KnownSplit(name, split.description, stages)
        return
    if subject.other_form and (stages := subject.other_form.pipeline.document["pre_tokenizer"]):
        yield KnownSplit("", f"the pattern of {subject.other_form.name}", stages)
    for name, description in BYTE_SPLITS.items():
        if name != "none":  # under which any vocabulary lives
            yield KnownSplit(name, description, byte_level(name)["pre_tokenizer"])


def _with_split(subject: Subject, split: KnownSplit) -> Pipeline:
    """No other stage before the model, so that only the split is judged."""
    return subject.bare.replace(pre_tokenizer=split.pre_tokenizer, normalizer=None, added_tokens=[])


def _sample(tokens: Sequence[str], size: int) -> Sequence[str]:
    return tokens[:: len(tokens) // size + 1]

"""Someone's ids, and any labels, against a trace or against their own text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from viz.analysis.ids.differences import Difference, differences_of
from viz.analysis.ids.labels import LabelCheck, check_labels, with_labels_filled
from viz.analysis.ids.reading import IGNORED, GivenIds
from viz.core.pipeline import Pipeline
from viz.core.totals import without_limits
from viz.core.trace import Trace


class IdsCheck(NamedTuple):
    ours: list[int]
    theirs: list[int]  # with our ids in the places that labels alone left open
    differences: list[Difference]
    labels: LabelCheck | None

    @property
    def equal(self) -> bool:
        masks_differ = self.labels and (self.labels.only_ours or self.labels.only_theirs)
        return not self.differences and not masks_differ


def check_ids(
    pipeline: Pipeline,
    roles: Mapping[str, str],
    given: GivenIds,
    trace: Trace | None,
    mask: Sequence[int] | None = None,
) -> IdsCheck:
    """With no trace, the ids are compared with what their own text gives. `mask` is a chat's."""
    if trace is None:
        theirs = [token_id for token_id in given.ids if token_id != IGNORED]
        # The text holds its special tokens already, so none are added. Nor is it cut or padded.
        text = pipeline.decode(theirs, skip_special_tokens=False)
        trace = without_limits(pipeline).trace(text, add_special_tokens=False)
    else:
        theirs = with_labels_filled(given.ids, trace.ids)
    differences = list(differences_of(pipeline, roles, trace, theirs))
    labels = None if given.labels is None else check_labels(given.labels, mask, differences)
    return IdsCheck(trace.ids, theirs, differences, labels)

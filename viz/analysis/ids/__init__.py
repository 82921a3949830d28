"""Someone else's list of ids beside ours: reading it, lining the two up, and why they differ."""

from viz.analysis.ids.check import IdsCheck, check_ids
from viz.analysis.ids.differences import Cause, Difference
from viz.analysis.ids.reading import IGNORED, GivenIds, read_ids

__all__ = ["IGNORED", "Cause", "Difference", "GivenIds", "IdsCheck", "check_ids", "read_ids"]

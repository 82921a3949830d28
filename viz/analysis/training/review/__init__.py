"""Reviewing someone's BPE merges: the first that is wrong, and the mistake that explains it."""

from viz.analysis.training.review.checking import Explanation, Review, check_merges
from viz.analysis.training.review.variants import Cause

__all__ = ["Cause", "Explanation", "Review", "check_merges"]

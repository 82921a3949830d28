"""Learning a tokenizer from a corpus, or extending one, with a record of every step."""

from viz.analysis.training.bpe.extension import NEW_TOKENS_FILE, Extension, NewToken, extend
from viz.analysis.training.bpe.trainer import Training, TrainingStep, merges_for, train
from viz.analysis.training.size_curve import SizeCurve, hold_out, size_curves

__all__ = [
    "NEW_TOKENS_FILE",
    "Extension",
    "NewToken",
    "SizeCurve",
    "Training",
    "TrainingStep",
    "extend",
    "hold_out",
    "merges_for",
    "size_curves",
    "train",
]

"""Unigram: starting from many pieces, and removing those that the corpus needs least."""

from viz.analysis.training.unigram.trainer import Pruning, train_unigram

__all__ = ["Pruning", "train_unigram"]

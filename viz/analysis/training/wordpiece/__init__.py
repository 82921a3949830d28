"""WordPiece: merging the pairs whose parts are seldom apart."""

from viz.analysis.training.wordpiece.trainer import WordPieceStep, train_wordpiece

__all__ = ["WordPieceStep", "train_wordpiece"]

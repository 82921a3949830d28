"""Learning a BPE tokenizer from a corpus, with a record of every step."""

from viz.analysis.training.loop import MAX_MERGES, Training, TrainingStep, train

__all__ = ["MAX_MERGES", "Training", "TrainingStep", "train"]

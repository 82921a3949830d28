"""tokentrace: what a tokenizer does to a text, stage by stage and merge by merge."""

from typing import TYPE_CHECKING

from viz.analysis.finding import Finding
from viz.analysis.ids import Difference
from viz.analysis.training import NewToken
from viz.analysis.training.unigram import Pruning
from viz.analysis.training.wordpiece import WordPieceStep
from viz.api import (
    Chat,
    ExtensionRun,
    Findings,
    LearnedMerge,
    MergeRun,
    Review,
    SelectedToken,
    Tokenizer,
    Trace,
    TrainingRun,
    check,
    check_chats,
    check_merges,
    compare,
    diff,
    extend,
    load,
    loads,
    train_bpe,
    train_unigram,
    train_wordpiece,
)
from viz.core.errors import TokenizerError
from viz.core.models.steps import Step
from viz.core.trace import Loss, Piece, Stage, Word
from viz.showing import show

if TYPE_CHECKING:
    from viz.analysis.chat import Part

__all__ = [
    "Chat",
    "Difference",
    "ExtensionRun",
    "Finding",
    "Findings",
    "LearnedMerge",
    "Loss",
    "MergeRun",
    "NewToken",
    "Part",
    "Piece",
    "Pruning",
    "Review",
    "SelectedToken",
    "Stage",
    "Step",
    "Tokenizer",
    "TokenizerError",
    "Trace",
    "TrainingRun",
    "Word",
    "WordPieceStep",
    "check",
    "check_chats",
    "check_merges",
    "compare",
    "diff",
    "extend",
    "load",
    "loads",
    "show",
    "train_bpe",
    "train_unigram",
    "train_wordpiece",
]


def __getattr__(name: str) -> object:
    if name == "Part":  # it comes with Jinja, which only a program that chats needs
        from viz.analysis.chat import Part

        return Part
    raise AttributeError(f"module 'viz' has no attribute {name!r}")

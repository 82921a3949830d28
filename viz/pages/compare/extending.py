"""What "Extend it on Train" takes along from an edit that added tokens."""

from typing import TypedDict

from viz.analysis.compare.before_after import Diff
from viz.analysis.compare.totals import lines_of
from viz.analysis.training.setups import COMMAND, MAX_BYTES
from viz.pages.compare.source import ReadSource, open_source
from viz.progress import Progress, no_progress

_KEPT_CHARACTERS = 2_000
_SENTENCE_CHARACTERS = 80


class Extending(TypedDict):
    groups: list[str]
    corpus: str  # their lines
    sentence: str
    keep: str  # the first lines of the other groups, which should stay as they are
    note: str | None


def helped_groups(found: Diff) -> tuple[str, ...]:
    """The groups that the edit was presumably meant for, or all if it helped none."""
    helped = (name for name, group in found.groups.items() if group.token_change < 0)
    return tuple(helped) or tuple(found.groups)


def extending(
    source: ReadSource, groups: tuple[str, ...], progress: Progress = no_progress
) -> Extending:
    lines: list[str] = []
    keep, size, note = "", 0, None
    for line in lines_of(open_source(source), progress):
        if line.group not in groups:
            if len(keep) + len(line.text) < _KEPT_CHARACTERS:
                keep += f"{line.text}\n"
            continue
        size += len(line.text.encode()) + 1
        if size > MAX_BYTES:
            note = f"Only the first {MAX_BYTES // 2**20} MB came along. For all, run: {COMMAND}"
            break
        lines.append(line.text)
    corpus = "\n".join(lines)
    sentence = corpus[:_SENTENCE_CHARACTERS].partition("\n")[0]
    return Extending(groups=list(groups), corpus=corpus, sentence=sentence, keep=keep, note=note)

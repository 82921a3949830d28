"""Merges that are listed twice, or that never get their turn."""

from collections.abc import Collection, Iterator
from itertools import islice

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others
from viz.analysis.wording import counted
from viz.core.errors import quote
from viz.core.models.bpe import BPE
from viz.core.models.steps import Merge

_TRIES = 20


def repeated(subject: Subject, model: BPE) -> Iterator[Diagnosis]:
    if len(model.ranks) == len(model.pairs):
        return
    ignored = [rank for rank, pair in enumerate(model.pairs) if model.ranks[pair] != rank]
    shown = ((rank, _overtaken(subject, model, rank)) for rank in ignored[:_TRIES])
    rank, example = next((entry for entry in shown if entry[1]), (ignored[0], None))
    yield Diagnosis(
        rule="repeated_merges",
        severity="warning",
        title="A merge is listed twice",
        message=f"The merge {_name(model, rank)} is listed at rank {rank} and again at rank "
        f"{model.ranks[model.pairs[rank]]}. Only the last counts, so the merges in between go "
        f"before it.{others(len(ignored), 'merge')}",
        place=f"model.merges[{rank}]",
        fix="Remove the earlier entry to keep today's ids, or the later one if it is the mistake.",
        example=example,
    )


def redundant(subject: Subject, model: BPE, builders: Collection[int]) -> Iterator[Diagnosis]:
    """Merges whose token is always built by another. `builders` has the ranks that do build."""
    built = {model.made[rank] for rank in builders}
    idle = sorted(r for r in model.ranks.values() if model.made[r] in built and r not in builders)
    if not idle:
        return
    text = subject.text_of(model.token_of[model.made[idle[0]]])
    yield Diagnosis(
        rule="redundant_merges",
        severity="note",
        title=f"{counted(len(idle), 'merge')} never {agree(idle, 'applies', 'apply')}",
        message=f"The merge {_name(model, idle[0])} never applies, as other merges always build "
        f"its token first.{others(len(idle), 'merge')}",
        place=f"model.merges[{idle[0]}]",
        fix="Leave it: it does no harm, and files converted from other formats have many.",
        example=text if text and model.made[idle[0]] in subject.ids(text) else None,
    )


def _name(model: BPE, rank: int) -> str:
    return " + ".join(quote(model.token_of[part]) for part in model.pairs[rank])


def _overtaken(subject: Subject, model: BPE, rank: int) -> str | None:
    """A text in which a later merge takes one half of the pair that is listed at `rank`."""
    left, right = pair = model.pairs[rank]
    overlapping = (
        (later, (left, *other) if other[0] == right else (*other, right))
        for later in range(rank + 1, model.ranks[pair])
        if (other := model.pairs[later])[0] == right or other[1] == left
    )
    for later, symbols in islice(overlapping, _TRIES):
        text = "".join(subject.text_of(model.token_of[symbol]) or "" for symbol in symbols)
        trace = subject.run(text)
        steps = [step for word in trace.words for step in word.steps] if trace else []
        applied = {step.rank for step in steps if isinstance(step, Merge)}
        if later in applied and model.ranks[pair] not in applied:
            return text
    return None

"""A training row's labels, where -100 marks a token that is not trained on, beside our mask."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from viz.analysis.ids.differences import Difference
from viz.analysis.ids.reading import IGNORED
from viz.analysis.wording import counted
from viz.core.errors import TokenizerError


class LabelCheck(NamedTuple):
    mask: list[int]  # 1 for each of their ids that is trained on
    only_theirs: list[int]  # indexes of their ids that they train on, and our mask does not
    only_ours: list[int]
    message: str


def with_labels_filled(ids: list[int], ours: Sequence[int]) -> list[int]:
    """Labels alone do not say which tokens they leave out, so those are taken to be ours."""
    if IGNORED not in ids:
        return ids
    known = [at for at, label in enumerate(ids) if label != IGNORED]
    if len(ids) == len(ours) and known and all(ours[at + 1 : at + 2] == [ids[at]] for at in known):
        raise TokenizerError(
            "These labels are shifted by one: each is the id of the next token. Transformers "
            "shifts labels itself, so it needs them unshifted."
        )
    if len(ids) != len(ours):
        raise TokenizerError(
            f"These are {counted(len(ids), 'label')}, and the text has "
            f"{counted(len(ours), 'token')}. Give the row's input_ids too, to see where they part."
        )
    return [our if label == IGNORED else label for label, our in zip(ids, ours, strict=True)]


def check_labels(
    labels: Sequence[int], mask: Sequence[int] | None, differences: Iterable[Difference]
) -> LabelCheck:
    """`mask` is ours, if there is one. Only tokens that both lists have are compared."""
    theirs = [int(label != IGNORED) for label in labels]
    message = f"These labels train on {sum(theirs):,} of {counted(len(theirs), 'token')}."
    if not any(theirs):
        message = "These labels are all -100, so nothing is trained."
    if mask is None:
        return LabelCheck(theirs, [], [], message)
    pairs = list(_shared_indexes(len(mask), differences))
    only_theirs = [j for i, j in pairs if theirs[j] and not mask[i]]
    only_ours = [j for i, j in pairs if mask[i] and not theirs[j]]
    if only_theirs:
        message += f" They train on {counted(len(only_theirs), 'token')} outside this chat's mask."
    if only_ours:
        message += f" They leave out {counted(len(only_ours), 'token')} of this chat's mask."
    if not only_theirs and not only_ours:
        where = "" if len(pairs) == len(mask) == len(theirs) else " on the tokens that both have"
        message += f" That equals this chat's mask{where}."
    return LabelCheck(theirs, only_theirs, only_ours, message)


def _shared_indexes(our_count: int, differences: Iterable[Difference]) -> Iterator[tuple[int, int]]:
    i = j = 0
    for ours, theirs, _ in (each.place for each in differences):
        yield from zip(range(i, ours.start), range(j, theirs.start), strict=True)
        i, j = ours.stop, theirs.stop
    yield from zip(range(i, our_count), range(j, j + our_count - i), strict=True)

"""What a diff comes to: its verdict and causes in words, and its table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from viz.analysis.compare.before_after import CauseCount, Diff, find_diff
from viz.analysis.compare.causes import Cause, inserted_tokens
from viz.analysis.compare.vocabularies import Move
from viz.analysis.corpus import CorpusSource, open_corpus
from viz.analysis.wording import counted, listed
from viz.core.component import Component
from viz.core.errors import quote
from viz.core.pipeline import Pipeline

if TYPE_CHECKING:
    from pandas import DataFrame

GROUP_COLUMNS = (
    *("lines", "changed_lines", "tokens_before", "tokens_after"),
    *("token_change", "decoded_differently"),
)


def verdict(found: Diff) -> str:
    """It claims only what the texts that were run can show."""
    groups = found.groups.values()
    changed = sum(group.changed_lines for group in groups)
    decoded = sum(group.decoded_differently for group in groups)
    if not found.edited:
        return "They are the same: every stage and every token is equal."
    if found.tried is None:
        lines = counted(sum(group.lines for group in groups), "line")
        if changed:
            return f"They differ: the ids changed on {changed:,} of {lines}."
        if decoded:
            return (
                f"The ids are the same, but their decoded text changed on {decoded:,} of {lines}."
            )
        return "No line of this corpus changed. Other texts may still differ."
    if [cause.kind for cause in found.causes] == ["post_processor"]:
        return "They differ in what the post-processor adds. No other difference was found."
    if changed:
        return "They differ: some texts get other ids."
    if decoded:
        return "Each text that was tried gets the same ids, but some decode differently."
    if found.ids.moved:
        moved = counted(len(found.ids.moved), "token")
        return f"They differ in the ids of {moved}, though no text that was tried shows it."
    return "No difference was found: each text that was tried gets the same ids and decodes alike."


def what_was_tried(found: Diff) -> list[str]:
    """Sentences for a diff with no corpus."""
    if found.tried is None or not found.edited:
        return []
    sentences = [f"Tried: {'; '.join(found.tried)}."]
    own = [move.token for move in (*found.ids.removed, *found.ids.added)]
    if own and not found.causes:
        names = listed([quote(token) for token in own], limit=3)
        sentences.append(f"Only one of them has {names}, which no text that was tried produces.")
    return sentences


def moves_of(found: Diff, count: CauseCount) -> list[Move]:
    """Every id that moved, starting with those that the texts used."""
    used = {token: position for position, token in enumerate(count.tokens)}
    return sorted(found.ids.moved, key=lambda move: used.get(move.token, len(used)))


def stage_edit(cause: Cause, old: Pipeline, new: Pipeline) -> str | None:
    """How the stage that is to blame differs, such as `NFC in place of none`."""
    if cause.kind == "post_processor":
        return _inserting_edit(old, new)
    stages: dict[str, tuple[Sequence[Component], Sequence[Component]]] = {
        "normalizer": (old.normalizers, new.normalizers),
        "pre_tokenizer": (old.pre_tokenizers, new.pre_tokenizers),
        "model": ([old.model], [new.model]),
        "decoder": (old.decoders or [], new.decoders or []),
    }
    if cause.kind not in stages:
        return None
    before, after = (listed([part.name for part in parts]) for parts in stages[cause.kind])
    if before == after:
        return f"{after} has other settings" if after and cause.kind != "model" else None
    return f"{after or 'none'} in place of {before or 'none'}"


def _inserting_edit(old: Pipeline, new: Pipeline) -> str:
    before, after = inserted_tokens(old), inserted_tokens(new)
    parts = [
        f"{verb} {listed([f'{quote(entry.token)} as id {entry.id}' for entry in entries])}"
        for verb, entries in (("now adds", after - before), ("no longer adds", before - after))
        if entries
    ]
    return "; ".join(parts) or "it arranges the same tokens otherwise"


def group_rows(found: Diff) -> list[list[object]]:
    """The table of groups, header first."""
    return [
        ["group", *GROUP_COLUMNS],
        *(
            [group, *(getattr(change, column) for column in GROUP_COLUMNS)]
            for group, change in found.groups.items()
        ),
    ]


def diff(old: Pipeline, new: Pipeline, corpus: "CorpusSource | str | None" = None) -> "DataFrame":
    """A row for each group. `attrs` holds the verdict, the shortest example and the causes."""
    from pandas import DataFrame

    corpus = [corpus] if isinstance(corpus, str) else corpus
    opened = None if corpus is None else open_corpus(corpus)
    found = find_diff(old, new, opened)
    header, *rows = group_rows(found)
    table = DataFrame(rows, columns=header)
    table.attrs = {
        "verdict": verdict(found),
        "example": found.shortest,
        "causes": [
            {
                "kind": cause.kind,
                "tokens": count.tokens,
                "lines": count.lines,
                "places": count.places,
                "example": count.examples[0].text,
            }
            for cause, count in found.causes.items()
        ],
        "moved_ids": {move.token: (move.before, move.after) for move in found.ids.moved},
        "unused_tokens": [entry.token for entry in found.unused],
        "notes": what_was_tried(found) if opened is None else opened.notes,
    }
    return table

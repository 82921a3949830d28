"""Each token should have one id, each id one token, and the file should say which."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.rules.dead_tokens import is_placeholder
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others, quoted
from viz.analysis.wording import counted, listed
from viz.core.errors import quote


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    yield from _gaps(subject)
    yield from _repeated_pieces(subject)
    yield from _shared_ids(subject)
    yield from _misnumbered_added_tokens(subject)


def _shared_ids(subject: Subject) -> Iterator[Diagnosis]:
    ids = subject.token_ids
    if len(set(ids.values())) == len(ids):
        return
    holders = defaultdict(list)
    for token, token_id in ids.items():
        holders[token_id].append(token)
    shared = {token_id: tokens for token_id, tokens in holders.items() if len(tokens) > 1}
    token_id, tokens = next(iter(shared.items()))
    # An id decodes to its last holder, so the text of an earlier one comes back changed.
    texts = ((at, subject.text_of(holders[at][0])) for at in list(shared)[:20])
    example = next((text for at, text in texts if text and at in subject.ids(text)), None)
    outsider = next((token for token in tokens if token not in subject.vocab), None)
    cause = " Added tokens count up from the number of entries, whatever ids are taken."
    # OpenAI gives a reserved id its name and keeps the placeholder too. Either gives that id.
    aliases = all(sum(not is_placeholder(t) for t in group) <= 1 for group in shared.values())
    yield Diagnosis(
        rule="shared_ids",
        severity="note" if aliases else "error",
        title="Tokens share an id",
        message=f"{quoted(tokens)} share the id {token_id}, so a model cannot tell them apart "
        f"and only one decodes.{cause if outsider else ''}{others(len(shared), 'id')}",
        place=subject.added[outsider].spec.path if outsider else "model.vocab",
        fix="Give each token an id of its own in model.vocab, the one that the model learned.",
        example=example,
        tokens=tuple(token for tokens in shared.values() for token in tokens),
    )


def _gaps(subject: Subject) -> Iterator[Diagnosis]:
    used = sorted({*subject.model.token_of, *(token.id for token in subject.added.values())})
    gaps = [(low + 1, high - 1) for low, high in pairwise([-1, *used]) if high - low > 1]
    if not gaps:
        return
    ranges = [str(first) if first == last else f"{first} to {last}" for first, last in gaps]
    free = range(used[-1] + 1 - len(used))
    # Counting from 1, to keep 0 for padding, is a common design. So are OpenAI's gaps, which
    # leave room between the special tokens.
    above = (at for at in used if at > gaps[0][0])
    special = {token.id for token in subject.added.values() if token.special}
    by_design = gaps == [(0, 0)] or (len(free) < len(used) and special.issuperset(above))
    yield Diagnosis(
        rule="id_gaps",
        severity="note" if by_design else "warning",
        title="The ids have gaps",
        message=f"No token has the {agree(free, 'id', 'ids')} {listed(ranges)}. An embedding table "
        f"needs {counted(used[-1] + 1, 'row')}, though only {len(used):,} are used.",
        place="model.vocab",
        fix="Fill the gaps with placeholder tokens, or size the table by the highest id.",
    )


def _repeated_pieces(subject: Subject) -> Iterator[Diagnosis]:
    model = subject.model
    if model.size == len(model.vocab):
        return
    hidden = [at for at, piece in model.entries() if model.vocab[piece] != at]
    if hidden:
        piece = model.token_of[hidden[0]]
        text = subject.text_of(piece)
        yield Diagnosis(
            rule="repeated_pieces",
            severity="warning",
            title="A token is listed twice",
            message=f"{quote(piece)} is listed with the ids {hidden[0]} and {model.vocab[piece]}. "
            f"Only the last is ever produced.{others(len(hidden), 'id')}",
            place=f"model.vocab[{hidden[0]}]",
            fix="Rename the earlier entry. Removing it would move every id after it.",
            example=text if text and model.vocab[piece] in subject.ids(text) else None,
            tokens=tuple(dict.fromkeys(model.token_of[at] for at in hidden)),
        )


def _misnumbered_added_tokens(subject: Subject) -> Iterator[Diagnosis]:
    wrong = [t for t in subject.added.values() if t.spec.data.get("id", t.id) != t.id]
    if not wrong:
        return
    token = wrong[0]
    cause = (
        "it takes the id of its entry in the vocabulary"
        if token.content in subject.vocab
        else "added tokens are numbered in order from the end of the vocabulary"
    )
    yield Diagnosis(
        rule="added_token_ids",
        severity="warning",
        title="An added token does not get the id in the file",
        message=f"The file gives {quote(token.content)} the id {quote(token.spec.data['id'])}, but "
        f"it gets {token.id}, as {cause}.{others(len(wrong), 'added token')}",
        place=token.spec.place("id"),
        fix="Write the id that the model learned into model.vocab, and the same id here.",
        example=token.content if token.id in subject.ids(token.content) else None,
        tokens=tuple(token.content for token in wrong),
    )

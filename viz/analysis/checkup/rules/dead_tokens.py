"""Entries of the vocabulary that no text produces, grouped by cause."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.reachability import are_many, merge_list, missing_steps, survey
from viz.analysis.checkup.repairs import appending, flagging
from viz.analysis.checkup.rules import cut_tokens, merges
from viz.analysis.checkup.rules.missing_bytes import damaged_entries, restoring
from viz.analysis.checkup.rules.post_processor import inserted_ids
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, never_produced, quoted, with_code
from viz.analysis.finding import Severity
from viz.analysis.wording import counted, listed
from viz.core.decoders import BYTE_TOKEN
from viz.core.errors import quote
from viz.core.models.sentencepiece_bpe import SentencePieceBPE
from viz.core.special_names import looks_special

_PLACEHOLDER = re.compile(r"\W*(?i:unused|madeupword|reserved|placeholder)[\w-]*\d\W*|\[PAD\d+\]")
_HARMLESS = "Leave it as it is: an unused token only takes up a row of the embedding table."
_OTHER_SCORES = (
    "Training would not have left so many. Look for scores that were changed or lost, as when "
    "pieces are added by hand, and compare this file with the maker's own."
)


class _Cause(NamedTuple):
    """Why a group of tokens is never produced."""

    rule: str
    severity: Severity
    place: str
    why: str
    fix: str


_UNMERGED = _Cause(
    "unmerged_tokens",
    "warning",
    "model.vocab",
    "BPE builds a token only by a merge, and the list has none with that result.",
    "Add the missing merges, or use added_tokens, which are matched whole.",
)
_OUTRUN = _Cause(
    "unreachable_merges",
    "warning",
    "model.merges",
    "The merge for such a token never applies: one of its halves is never built, or is always "
    "taken by a merge of lower rank.",
    "Put the merges back in the order of training. If the file was made from tiktoken's ranks, set "
    "ignore_merges to true instead, which takes a listed word whole.",
)
_OUTSCORED = _Cause(
    "outscored_tokens",
    "note",
    "model.vocab",
    "The same text always scores higher as several smaller pieces.",
    _HARMLESS,
)
_OVERTAKEN = _Cause(
    "overtaken_pieces",
    "note",
    "model.vocab",
    "Two pieces spell such a piece, but merging never brings those two side by side.",
    _HARMLESS,
)
_SWITCHED_OFF = _Cause(
    "unused_pieces",
    "note",
    "model.vocab",
    "The file gives such a piece the type UNUSED.",
    "If that is not meant, set its type to NORMAL.",
)
_SPARE = _Cause(
    "placeholders",
    "note",
    "model.vocab",
    "Such a name marks a placeholder, which keeps an id free.",
    "Rename a placeholder when you need a new token without a new id.",
)
_NO_FALLBACK = _Cause(
    "idle_bytes",
    "warning",
    "model.byte_fallback",
    "Tokens for bytes are used only by byte fallback, which is off.",
    "Set byte_fallback to true.",
)
_HIDDEN = _Cause(
    "hidden_added_tokens",
    "warning",
    "added_tokens",
    "The normalizer, or another added token, gets to the text first.",
    "Set normalized to false, to match an added token in the text as it was typed.",
)


def is_placeholder(token: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(token))


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    model = subject.model
    if with_merges := merge_list(model):
        yield from merges.repeated(subject, with_merges)
    if damaged := damaged_entries(subject):
        yield _damaged(subject, damaged)
    yield from _never_produced(subject, _HIDDEN, _hidden_added_tokens(subject))

    # These come out by other roads than a match with their own text.
    exempt = {*subject.added, *damaged, model.unk_token, ""}
    inserted = inserted_ids(subject)
    tokens = [t for t, at in subject.vocab.items() if t not in exempt and at not in inserted]
    byte_tokens = [token for token in tokens if token[0] == "<" and BYTE_TOKEN.fullmatch(token)]
    if not subject.spelling.byte_tokens and subject.shown_missing(byte_tokens):
        yield from _never_produced(subject, _NO_FALLBACK, byte_tokens)

    exempt = set(byte_tokens)
    tokens = [token for token in tokens if token not in exempt]
    reach = survey(subject, tokens)
    groups = {
        _UNMERGED: reach.unmerged,
        _OUTRUN: reach.outrun,
        _OUTSCORED: reach.outscored,
        _OVERTAKEN: reach.overtaken,
        _SWITCHED_OFF: reach.switched_off,
    }
    # A name that tells what a token is for says more than the way in which it is missed.
    dead = list(chain(*groups.values(), reach.unjoined, reach.cut))
    spare = list(filter(is_placeholder, dead))
    special = [t for t in dead if looks_special(t) and not _PLACEHOLDER.match(t)]
    learned = {model.token_of[at] for at in with_merges.made} if special and with_merges else set()
    # One that training made, such as HTML's <s>, is ordinary text.
    if special := [t for t in special if t not in learned and t not in reach.switched_off]:
        yield _unregistered(subject, special)
    named = {*spare, *special}
    reach.cut = [token for token in reach.cut if token not in named]
    yield from cut_tokens.diagnose(subject, [t for t in tokens if t not in named], reach)
    # In a GGUF file the split's name also says whether a listed word is taken whole, with no merge.
    if subject.loaded.origin.format == "gguf" and cut_tokens.WRONG_SPLIT in subject.found:
        del groups[_OUTRUN]
    if unjoined := [token for token in reach.unjoined if token not in named]:
        yield _unjoined(subject, unjoined)
    for cause, group in groups.items():
        yield from _never_produced(subject, cause, [t for t in group if t not in named])
    yield from _never_produced(subject, _SPARE, spare)
    if with_merges:
        yield from merges.redundant(subject, with_merges, reach.builders)


def _never_produced(subject: Subject, cause: _Cause, tokens: list[str]) -> Iterator[Diagnosis]:
    if not tokens:
        return
    if cause.fix == _HARMLESS and are_many(subject, tokens):
        cause = cause._replace(severity="warning", fix=_OTHER_SCORES)
    noun = "placeholder" if cause is _SPARE else "token"
    yield Diagnosis(
        rule=cause.rule,
        severity=cause.severity,
        title=f"{counted(len(tokens), noun)} {agree(tokens, 'is', 'are')} never produced",
        message=f"{never_produced(tokens)} {cause.why}",
        place=cause.place,
        fix=cause.fix,
        example=subject.shown_missing(tokens),
        tokens=tuple(tokens),
        never_produced=True,
    )


def _unjoined(subject: Subject, tokens: list[str]) -> Diagnosis:
    model = subject.model
    assert isinstance(model, SentencePieceBPE)
    steps = list(dict.fromkeys(step for token in tokens for step in missing_steps(model, token)))
    repair = appending(f"Add the {agree(steps, 'piece', 'pieces')} {quoted(steps, 3)}", steps)
    is_gguf = subject.loaded.origin.format == "gguf"
    whole = "token_type to 4 (USER_DEFINED)" if is_gguf else "type to USER_DEFINED"
    other_way = f"{agree(tokens, 'its', 'their')} {whole}, which is matched whole."
    return Diagnosis(
        rule="unjoined_pieces",
        severity="warning",
        title=f"No merge can reach {counted(len(tokens), 'piece')}",
        message=f"{never_produced(tokens)} BPE makes a piece only by joining two others, whatever "
        f"its score, and no two pieces spell {agree(tokens, 'this one', 'one of these')}.",
        place="model.vocab",
        fix=f"{repair.summary}, so that merging can get there. Or set {other_way}"
        if steps
        else f"Set {other_way}",
        example=subject.shown_missing(tokens),
        tokens=tuple(tokens),
        never_produced=True,
        repair=repair if steps else None,
    )


def _damaged(subject: Subject, renames: dict[str, str]) -> Diagnosis:
    old = list(renames)
    meant = listed([with_code(new) for new in renames.values()])
    repair = restoring(subject, renames, [])
    return Diagnosis(
        rule="damaged_tokens",
        severity="warning",
        title=f"{counted(len(old), 'token')} {agree(old, 'looks', 'look')} damaged",
        message=f"{quoted(old)} can never be produced, and {agree(old, 'looks', 'look')} like "
        f"damaged {meant}, which {agree(old, 'spells a missing byte', 'spell missing bytes')}. "
        "Unicode normalisation of the file does this.",
        place=f"model.vocab[{quote(old[0])}]",
        fix=f"{repair.summary}. No id changes.",
        example=subject.shown_missing(old),
        tokens=tuple(old),
        never_produced=True,
        repair=repair,
    )


def _unregistered(subject: Subject, tokens: list[str]) -> Diagnosis:
    repair = flagging(f"Register {quoted(tokens, 3)} as special", tokens, special=True)
    return Diagnosis(
        rule="unregistered_special",
        severity="warning",
        title=agree(tokens, "A special token is", "Special tokens are") + " not registered",
        message=f"{never_produced(tokens)} "
        + agree(tokens, "It is named like a special token", "They are named like special tokens")
        + ", but the file lists "
        + agree(tokens, "it as an ordinary one.", "them as ordinary ones."),
        place="added_tokens",
        fix=f"{repair.summary} in added_tokens. No id changes.",
        example=subject.shown_missing(tokens),
        tokens=tuple(tokens),
        never_produced=True,
        repair=repair,
    )


def _hidden_added_tokens(subject: Subject) -> list[str]:
    return [
        content
        for content, token in subject.added.items()
        if token.normalized
        and token.match != "never"
        and (trace := subject.run(content))
        and token.id not in trace.ids
    ]

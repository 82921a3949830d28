"""A tokenizer that works in bytes needs a token for each byte that a text can hold."""

import unicodedata
from collections.abc import Iterator
from functools import cache, partial
from itertools import product

from viz.analysis.byte_table import UTF8_BYTES
from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.reachability import merge_list
from viz.analysis.checkup.repairs import Draft, Repair
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, quoted, with_code
from viz.analysis.wording import counted, listed
from viz.core.byte_alphabet import ALPHABET
from viz.core.errors import quote
from viz.core.trace import Trace

# Tried first, as a loss in one of these speaks for itself.
_FAMILIAR = "👍Аéñüß€“—中語あ한عשकไЖΩ😀🎉"
_TRIES = 8


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    if not (subject.spelling.byte_level or subject.spelling.byte_tokens):
        return
    # A byte counts as missing only once a text has lost it. A normalizer may never let it through.
    missing: dict[str, int] = {}
    kinds: dict[str, str] = {}  # of loss, by the text that showed it
    for byte in UTF8_BYTES:
        for token in _tokens_for(subject, byte):
            if token not in subject.vocab and (shown := _show_loss(subject, byte, token)):
                missing[token] = byte
                kinds[shown[0]] = shown[1]
    if not missing:
        return

    codes = [f"0x{byte:02X}" for byte in dict.fromkeys(missing.values())]
    examples = sorted(kinds, key=lambda text: (_FAMILIAR + text).index(text))
    vanish = kinds[examples[0]] == "dropped"
    fate = (
        f"{agree(codes, 'it vanishes', 'they vanish')} from the text"
        if vanish
        else f"the text becomes {quote(subject.model.unk_token)} there"
    )
    such_as = listed([with_code(text) for text in examples[:3]])
    renames = damaged_entries(subject)
    fresh = [token for token in missing if token not in renames.values()]
    repair = restoring(subject, renames, fresh)
    yield Diagnosis(
        rule="missing_bytes",
        severity="error" if vanish else "warning",
        title=f"{counted(len(codes), 'byte')} {agree(codes, 'has', 'have')} no token",
        message=f"{agree(codes, 'Byte', 'Bytes')} {listed(codes, 8)} {agree(codes, 'has', 'have')} "
        f"no token, so {fate}. That damages every character that needs "
        f"{agree(codes, 'it', 'one')}, such as {such_as}.",
        place="model.vocab",
        fix=f"{repair.summary}. "
        + ("New ids need a larger embedding table." if fresh else "No id changes."),
        example=examples[0],
        repair=repair,
    )


def restoring(subject: Subject, renames: dict[str, str], fresh: list[str]) -> Repair:
    """A repair that gives damaged entries their names back, and adds the `fresh` tokens."""
    steps = []
    if renames:
        ids = [str(subject.vocab[old]) for old in renames]
        names = listed([with_code(new) for new in renames.values()])
        steps.append(f"Rename {agree(ids, 'entry', 'entries')} {listed(ids)} to {names}")
    if fresh:
        steps.append(f"{'and add' if steps else 'Add'} {quoted(fresh, 3)} to the vocabulary")
    return Repair(", ".join(steps), partial(_restore, renames, fresh))


def _restore(renames: dict[str, str], fresh: list[str], draft: Draft) -> None:
    for old, new in renames.items():
        draft.rename(old, new)
    for token in fresh:
        draft.append(token)


def damaged_entries(subject: Subject) -> dict[str, str]:
    """Unused entries that are what Unicode normalisation makes of a missing byte's token.

    Text tools turn `Ĳ` into `IJ`, and a vocabulary that went through one has lost a byte.
    """
    model = merge_list(subject.model)
    if not (model and subject.spelling.byte_level) or model.ignore_merges:
        return {}
    suspects = {
        unicodedata.normalize(form, token): token
        for token in ALPHABET
        if token not in model.vocab
        for form in ("NFKC", "NFKD", "NFD")
    }
    in_merges = set(model.made).union(*model.pairs) if suspects else set()
    damaged = {
        new: old
        for old, new in suspects.items()
        if len(old) > 1
        and old in model.vocab
        and old not in subject.added
        and model.vocab[old] not in in_merges
    }
    return {old: new for new, old in damaged.items()}


def _tokens_for(subject: Subject, byte: int) -> list[str]:
    """The entries that a byte needs: one for each place in a word that BPE spells differently."""
    model = subject.model
    if not subject.spelling.byte_level:
        return [f"<0x{byte:02X}>"]
    if not merge_list(model):
        return [ALPHABET[byte]]
    forms = product(("", model.prefix), ("", model.suffix))
    return list(dict.fromkeys(before + ALPHABET[byte] + after for before, after in forms))


def _show_loss(subject: Subject, byte: int, token: str) -> tuple[str, str] | None:
    """A text that is damaged for want of this token, and the kind of loss."""
    marked = subject.spelling.prefix or subject.spelling.suffix
    for character in characters_with(byte):
        # Three in a row put the byte at the start, the middle and the end of a word.
        for text in [character, character * 3] if marked else [character]:
            trace = subject.run(text)
            if trace and trace.losses and _needs(subject, trace, byte, token):
                return text, trace.losses[0].kind
    return None


def _needs(subject: Subject, trace: Trace, byte: int, token: str) -> bool:
    model = subject.model
    words = [word.text for word in trace.words]
    if not subject.spelling.byte_level:
        return any(byte in c.encode() for word in words for c in word if c not in model.vocab)
    return any(token in model.spell(word) for word in words)


@cache
def characters_with(byte: int) -> list[str]:
    """Some characters whose UTF-8 holds the byte."""
    if byte < 0x80:
        return [chr(byte)]
    if byte < 0xC0:  # it continues a character: in Cyrillic, Latin, Han, an emoji, a hieroglyph
        starts = [b"\xd0", b"\xc3", b"\xe4\xb8", b"\xf0\x9f\x98", b"\xf0\x93\x80"]
        spelled = [start + bytes([byte]) for start in starts]
    else:
        rest = b"\xa1" * ((byte >= 0xE0) + (byte >= 0xF0))
        spelled = [bytes([byte, second]) + rest for second in (0xA4, 0xB0, 0x90, 0x81)]
    built = "".join(data.decode(errors="ignore") for data in spelled)
    return [c for c in _FAMILIAR + built if byte in c.encode()][:_TRIES]

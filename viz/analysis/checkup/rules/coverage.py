"""Text that the model has no token for: it becomes the unknown token, or vanishes."""

import string
from collections.abc import Iterator
from functools import partial

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import Draft, Repair
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import character_name, quoted
from viz.analysis.wording import listed
from viz.core.errors import quote

_KEYBOARD = string.ascii_letters + string.digits + string.punctuation + " \n\t"
_LATIN_1 = "".join(c for c in map(chr, range(0xC0, 0x100)) if c.isalpha())
# The first that is lost becomes the example, so the everyday characters go first.
_GROUPS = (_KEYBOARD, _LATIN_1, "\r", "€“—", "👍", "жΩ", "中あ한", "عשकไሀ", "ⴰᏣ𐍈𓀀🜁")
_UNKNOWN_NAMES = ("<unk>", "[UNK]", "<UNK>", "<|unk|>", "[unk]")
_LONGEST_EXAMPLE = 10_000


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    # Every text is made of bytes, so `missing_bytes` has the whole story for these.
    in_bytes = subject.spelling.byte_level or subject.spelling.byte_tokens
    if not in_bytes:
        yield from _lost_characters(subject)
    if not in_bytes or subject.model.loses_whole_word:
        yield from _lost_words(subject)
        yield from _lost_whitespace(subject)
    yield from _long_words(subject)


def unknown_token_repair(subject: Subject) -> Repair:
    """Give the model an unknown token: the one that it names, one that it has, or a new one."""
    present = (name for name in _UNKNOWN_NAMES if subject.id_of(name) is not None)
    token = subject.model.unk_token or next(present, _UNKNOWN_NAMES[0])
    verb = "Use" if token in subject.vocab else "Add"
    return Repair(f"{verb} {quote(token)} as the unknown token", partial(_set_unknown, token))


def _set_unknown(token: str, draft: Draft) -> None:
    token_id = draft.append(token)
    draft.set_flags([token], {"special": True})
    by_id = isinstance(draft.model["vocab"], list)
    draft.set_entries({"model": {"unk_id": token_id} if by_id else {"unk_token": token}})


def _loss(subject: Subject, text: str) -> str | None:
    """The kind of loss that the text's own characters suffer."""
    trace = subject.run(text)
    return trace.losses[0].kind if trace and trace.losses else None


def _lost_characters(subject: Subject) -> Iterator[Diagnosis]:
    groups = [[c for c in group if _loss(subject, c)] for group in _GROUPS]
    lost = [character for group in groups for character in group]
    if not lost:
        return
    # One from each group shows the breadth of it. Missing keys of the keyboard matter most.
    named = [*groups[0][:3], *(group[0] for group in groups[1:] if group)][:6]
    such_as = f"such as {listed([character_name(character) for character in named])}"
    if _loss(subject, lost[0]) == "dropped":
        repair = unknown_token_repair(subject)
        yield Diagnosis(
            rule="dropped_characters",
            severity="error",
            title="Unlisted characters vanish",
            message="There is no unknown token, so every character that is not in the vocabulary "
            f"vanishes without a sign, {such_as}.",
            place="model.unk_token",
            fix=f"{repair.summary}, so that a loss shows, and add the characters that you need. "
            "New ids need a larger embedding table.",
            example=lost[0],
            repair=repair,
        )
        return
    # To a model of whole words, a character on its own is one more word.
    of_words = subject.model.whole_words_only and not subject.characters
    noun = "words" if of_words else "characters"
    keys = f" An English keyboard has {len(groups[0])} of them." * bool(groups[0] and not of_words)
    yield Diagnosis(
        rule="unknown_characters",
        severity="warning" if groups[0] else "note",
        title=f"Some {noun} are unknown",
        message=f"{noun.title()} that are not in the vocabulary become {_unknown(subject)}, "
        f"{such_as}.{keys}",
        place="model.vocab",
        fix=f"If your texts hold such {noun}, add tokens for them, or use a tokenizer that "
        "falls back to bytes.",
        example=lost[0],
    )


def _unknown(subject: Subject) -> str:
    return quote(subject.model.unk_token)


def _lost_words(subject: Subject) -> Iterator[Diagnosis]:
    """Characters that are known alone, but not side by side."""
    known = [c for c in subject.characters if not c.isspace()]
    letters = [c for c in known if c.isalpha()]
    tries = ["".join(letters[:2]), "".join(letters[:6]), *(c * 3 for c in known)]
    lost = [text for text in dict.fromkeys(tries) if len(text) > 1 and _loss(subject, text)]
    if not lost:
        return
    example = lost[0]
    dropped = _loss(subject, example) == "dropped"
    if not subject.model.whole_words_only:
        fate = "vanish" if dropped else f"become {_unknown(subject)}"
        message = f"Some characters have a token on their own, but {fate} inside a word"
        message += f", as in {quoted(lost, 3)}."
        fix = "Give each character an entry for every place in a word, with and without the marker."
    else:
        texts = (subject.text_of(token) for token in subject.vocab if token not in subject.added)
        has_words = any(text and len(text.strip()) > 1 and text.strip().isalpha() for text in texts)
        words = "of two or more letters" if example.isalpha() and not has_words else "that it lacks"
        message = f"The model looks words up whole, so every word {words} becomes "
        message += f"{_unknown(subject)}, even when each of its characters has a token."
        fix = (
            "Split words into characters in the pre-tokenizer, or use a subword model such as BPE."
        )
    yield Diagnosis(
        rule="lost_words",
        severity="error" if dropped else "warning",
        title="Known characters make unknown words",
        message=message,
        place="model.vocab",
        fix=fix,
        example=example,
    )


def _lost_whitespace(subject: Subject) -> Iterator[Diagnosis]:
    lost = [c for c in "\n \t" if c in subject.characters and _loss(subject, c * 2) == "unknown"]
    if lost:
        name = character_name(lost[0]).removeprefix("a ")
        yield Diagnosis(
            rule="lost_whitespace",
            severity="warning",
            title=f"Two {name}s in a row are unknown",
            message=f"One {name} is a token, but two in a row reach the model as one word, "
            f"and become {_unknown(subject)}.",
            place="pre_tokenizer",
            fix=f"Make the pre-tokenizer cut after each {name}."
            + " In a regex, a dot does not match a newline." * (lost[0] == "\n"),
            example=lost[0] * 2,
        )


def _long_words(subject: Subject) -> Iterator[Diagnosis]:
    model = subject.model
    if model.max_length > _LONGEST_EXAMPLE:
        return
    for character in subject.characters[:1]:
        word = character * (model.max_length + 1)
        if subject.keeps(word[1:]) and _loss(subject, word):
            yield Diagnosis(
                rule="long_words",
                severity="note",
                title="Very long words are unknown",
                message=f"A word of more than {model.max_length:,} characters becomes "
                f"{_unknown(subject)}, whatever it holds.",
                place="model.max_input_chars_per_word",
                fix="Raise the limit if your texts hold long unbroken strings, such as DNA.",
                example=word,
            )

"""Tokens that decoding deletes or garbles, whatever the decoder."""

import re
from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import flagging
from viz.analysis.checkup.rules.missing_bytes import characters_with
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others, quoted
from viz.core import decoders
from viz.core.errors import quote

_RARE = "Ω語𓀀"
_MOST_TRIED = 300
_MARKER = re.compile(
    r"""
      ▁? [<\[\]>{@◁⟨《【] .* [>\]\[<}@▷⟩》】]   # <pad>, [CLS], >>fra<<, @@UNKNOWN@@
    | \S* [_|] \S*                            # eng_Latn, __en__, |||EMAIL|||
    """,
    re.VERBOSE | re.DOTALL,
)


def hidden_spellings(subject: Subject) -> Diagnosis | None:
    """Special tokens that the model makes from other text than their own, such as `<0xCE>`."""
    spelled = {
        token: data
        for token, added in subject.added.items()
        if added.special
        and token in subject.vocab
        and (data := subject.spelling.bytes_of(token)) != token.encode()
    }
    hidden_ids = {subject.vocab[token] for token in spelled}
    word = subject.plain_text.strip()
    texts = [f"a {character} b" for character in _RARE] + [
        word + text
        for data in list(spelled.values())[:_MOST_TRIED]
        for text in (characters_with(data[0]) if len(data) == 1 else [data.decode(errors="ignore")])
    ]
    shown = (text for text in texts if spelled and not hidden_ids.isdisjoint(subject.ids(text)))
    if not (example := next(shown, None)) or not (trace := subject.run(example)):
        return None
    tokens = list(spelled)
    noun = "byte token" if all(len(data) == 1 for data in spelled.values()) else "ordinary token"
    which = agree(tokens, f"{noun} {quoted(tokens)} is", f"{noun}s {quoted(tokens, 3)} are")
    return Diagnosis(
        rule="special_pieces",
        severity="warning",
        title=f"Decoding deletes {noun}s",
        message=f"The {which} marked as special, so decoding deletes text: "
        f"{quote(example)} comes back as {quote(trace.decoded)}.",
        place=subject.added[tokens[0]].spec.place("special"),
        fix="Set special to false. No id changes.",
        example=example,
        tokens=tuple(tokens),
        repair=flagging(f"Stop treating {quoted(tokens, 3)} as special", tokens, special=False),
    )


def ordinary_special_tokens(subject: Subject) -> Iterator[Diagnosis]:
    """Special tokens that are not named as markers are, so that a text may happen to hold them."""
    deleted = [
        content
        for content, token in subject.added.items()
        if token.special
        and (content not in subject.vocab or subject.spelling.bytes_of(content) == content.encode())
        and (len(content) <= 2 or not _MARKER.fullmatch(content.strip()))
        and (trace := subject.run(content))
        and token.id in trace.ids
        and content not in trace.decoded
    ]
    if not deleted:
        return
    word = subject.characters[0] if subject.characters else subject.plain_text
    example = word + deleted[0] + word
    if subject.id_of(deleted[0]) not in subject.ids(example):
        example = deleted[0]
    it = agree(deleted, "it", "them")
    yield Diagnosis(
        rule="ordinary_special",
        severity="warning",
        title="Decoding deletes ordinary text",
        message=f"{quoted(deleted)} {agree(deleted, 'is', 'are')} ordinary text but marked as "
        f"special, so decoding deletes {it}.",
        place=subject.added[deleted[0]].spec.place("special"),
        fix=f"Set special to false, or give {it} a name that no text holds, such as <blank>.",
        example=example,
        tokens=tuple(deleted),
        repair=flagging(f"Stop treating {quoted(deleted, 3)} as special", deleted, special=False),
    )


def garbled_added_tokens(subject: Subject) -> Iterator[Diagnosis]:
    """The ByteLevel decoder reads `é` in an added token as the byte 0xE9."""
    if not any(isinstance(d, decoders.ByteLevel) for d in subject.pipeline.decoders or []):
        return
    garbled = {
        content: trace.decoded
        for content, token in subject.added.items()
        if not (token.special or content.isascii())
        and (trace := subject.run(content))
        and trace.ids == [token.id]
        and trace.decoded != trace.tokens[0]
    }
    for content, decoded in list(garbled.items())[:1]:
        yield Diagnosis(
            rule="garbled_added_tokens",
            severity="warning",
            title="An added token decodes wrongly",
            message=f"The added token {quote(content)} decodes as {quote(decoded)}, as the decoder "
            f"takes each of its letters for a byte.{others(len(garbled), 'added token')}",
            place=subject.added[content].spec.path,
            fix="Remove it from added_tokens, and let the model build it from bytes.",
            example=content,
            tokens=tuple(garbled),
        )

"""Added tokens that are missed in ordinary text, swallow its whitespace, or cut into its words."""

from collections.abc import Iterator
from itertools import islice

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import flagging
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others, quoted
from viz.core.added_tokens import AddedToken
from viz.core.errors import quote
from viz.core.special_names import looks_special

_COMMON_WORDS = 2_000
_SHORTEST_WORD = 3


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    sought = [token for token in subject.added.values() if token.match != "never"]
    markers = [token for token in sought if _is_marker(token)]
    yield from _missed(subject, markers, "normalized")
    yield from _missed(subject, markers, "single_word")
    yield from _swallowing(subject, sought)
    yield from _cutting(subject, [token for token in sought if not _is_marker(token)])


def _is_marker(token: AddedToken) -> bool:
    return token.special or looks_special(token.content)


def _missed(subject: Subject, tokens: list[AddedToken], flag: str) -> Iterator[Diagnosis]:
    """Found on its own, but not straight after a word, where a chat template puts it."""
    word = subject.plain_text.strip()
    missed = [
        token
        for token in tokens
        if getattr(token, flag)
        and not (flag == "normalized" and token.single_word)
        and token.id in subject.ids(token.content)
        and token.id not in subject.ids(word + token.content)
    ]
    if not missed:
        return
    names = [token.content for token in missed]
    why = {
        "normalized": "it is sought as the normalizer writes it, with a space marker in front",
        "single_word": "it must not touch a letter or digit",
    }
    repair = flagging(f"Set {flag} to false for {quoted(names, 3)}", names, **{flag: False})
    yield Diagnosis(
        rule=f"missed_{flag}",
        severity="warning",
        title="A special token is missed after a word",
        message=f"{quote(names[0])} is cut into pieces when it follows a word directly. With "
        f"{flag} set, {why[flag]}.{others(len(names), 'token')}",
        place=missed[0].spec.place(flag),
        fix=f"{repair.summary}. No id changes.",
        example=word + names[0],
        tokens=tuple(names),
        repair=repair,
    )


def _swallowing(subject: Subject, tokens: list[AddedToken]) -> Iterator[Diagnosis]:
    """A mask stands for a word with its space, so it takes the space before it by design."""
    word = subject.plain_text.strip()
    stripping = [t for t in tokens if t.rstrip or (t.lstrip and "mask" not in t.content.lower())]
    if not stripping or subject.ids(f"{word}\n") == subject.ids(word) or not subject.keeps("\n"):
        return  # to this tokenizer a newline is nothing anyway

    def example(token: AddedToken, gap: str = "\n") -> str:
        return token.content + gap + word if token.rstrip else word + gap + token.content

    found = [t for t in stripping if subject.ids(example(t)) == subject.ids(example(t, ""))]
    if not found:
        return
    names, flag = [token.content for token in found], "rstrip" if found[0].rstrip else "lstrip"
    summary = f"Keep the whitespace beside {quoted(names, 3)}"
    yield Diagnosis(
        rule="swallowed_whitespace",
        severity="warning",
        title="An added token swallows whitespace",
        message=f"{quote(names[0])} takes the spaces and newlines "
        f"{'after' if found[0].rstrip else 'before'} it, and the model never sees them."
        f"{others(len(names), 'token')}",
        place=found[0].spec.place(flag),
        fix="Set lstrip and rstrip to false, unless the model was trained with them.",
        example=example(found[0]),
        tokens=tuple(names),
        repair=flagging(summary, names, lstrip=False, rstrip=False),
    )


def _common_words(subject: Subject) -> Iterator[str]:
    """A vocabulary lists its words roughly by how common they were in its own corpus."""
    spelling = subject.spelling
    marks_spaces = spelling.byte_level or spelling.space_marker
    for token in subject.vocab:
        if token in subject.added or spelling.parts(token)[0]:
            continue
        text = subject.text_of(token) or ""
        word = text.removeprefix(" ")
        if word.isalpha() and len(word) >= _SHORTEST_WORD and (text != word or not marks_spaces):
            yield text


def _cutting(subject: Subject, tokens: list[AddedToken]) -> Iterator[Diagnosis]:
    suspects = {token.id: token for token in tokens if any(map(str.isalpha, token.content))}
    if not suspects:
        return
    without = subject.bare.replace(added_tokens=[])
    words = list(islice(_common_words(subject), _COMMON_WORDS))
    cut: dict[str, tuple[str, ...]] = {}
    culprits: dict[str, None] = {}
    for word in words:
        trace = subject.run(word)
        if not trace or len(trace.ids) < 2 or suspects.keys().isdisjoint(trace.ids):
            continue
        if (before := subject.run(word, without)) and len(before.ids) < len(trace.ids):
            cut[word] = tuple(trace.tokens)
            culprits |= {suspects[at].content: None for at in trace.ids if at in suspects}
    if not cut:
        return
    names, (example, pieces) = list(culprits), next(iter(cut.items()))
    yield Diagnosis(
        rule="cutting_added_tokens",
        severity="warning",
        title="Added tokens cut into common words",
        message=f"An added token is matched anywhere, even inside a word. {quoted(names, 3)} "
        f"{agree(names, 'breaks', 'break')} up {len(cut):,} of the vocabulary's {len(words):,} "
        f"most common words: {quote(example)} becomes {' '.join(map(quote, pieces))}.",
        place=subject.added[names[0]].spec.path,
        fix=f"Take {agree(names, 'it', 'them')} out of added_tokens. To give a BPE tokenizer new "
        "words safely, extend it on the Train page or with viz.extend.",
        example=example,
        tokens=tuple(names),
    )

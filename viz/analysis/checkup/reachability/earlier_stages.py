"""Tokens whose text never reaches the model whole, as an earlier stage cuts or changes it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from viz.analysis.checkup.subject import Subject
from viz.analysis.vocabulary.lineage import EDGE, bare

# Each token's text is tried between these neighbours until it gets through. A `?` repeats the
# token's own first or last character, which suits any script.
_NEIGHBOURS = [
    ("?", "?"),
    ("", ""),
    ("?", ""),
    ("a", "a"),
    ("a", ""),
    ("", "a"),
    (" ", " a"),
    ("a ", "."),
    ("1", "1"),
    (".", ""),
]
_RUN_TOGETHER_DONE, _NEIGHBOURS_DONE = 0.85, 0.97  # shares of the progress


def never_handed(
    subject: Subject, tokens: Sequence[str], whole_only: set[str], done: float
) -> list[str]:
    """The tokens that failed in all the company that was tried. `done` is the progress so far."""
    if not _marks_words(subject):
        handed = _handed_when_run_together(subject, tokens, done) - whole_only
        tokens, done = [token for token in tokens if token not in handed], _RUN_TOGETHER_DONE
    texts = {token: text for token in tokens if (text := subject.text_of(token))}
    hidden = _holding_added_tokens(subject, texts)
    left = [token for token in texts if token not in hidden]
    for before, after in _NEIGHBOURS:
        blocked: list[str] = []
        for batch in subject.batches(left, done, _NEIGHBOURS_DONE):
            lines = (
                before.replace("?", text[0]) + text + after.replace("?", text[-1])
                for text in map(texts.__getitem__, batch)
            )
            blocked += _not_handed(subject, batch, "\n".join(lines), whole_only)
        left, done = blocked, _NEIGHBOURS_DONE

    def alone(token: str) -> Iterable[str]:
        """For a file that does not cut at newlines, or whose markers can be typed."""
        text, (_, spelled, _) = texts[token], bare(subject.spelling, token)
        return dict.fromkeys([text, spelled, f"q{text}", f"{text}q"])

    cut = hidden | {
        token
        for batch in subject.batches(left, _NEIGHBOURS_DONE, 1.0)
        for token in batch
        if all(_not_handed(subject, [token], text, whole_only) for text in alone(token))
    }
    return [token for token in texts if token in cut]


def _marks_words(subject: Subject) -> bool:
    """Whether it matters to the model where in a word a token's text stands."""
    model = subject.model
    return bool(model.prefix or model.suffix or model.method == "longest_match")


def _handed_when_run_together(subject: Subject, tokens: Sequence[str], done: float) -> set[str]:
    """A quick first try that settles nearly all. Few words come of it, and words cost the time."""
    in_order = sorted(tokens)
    # In this order, a token that starts a longer one stands just before such a one.
    longest = [token for token, after in pairwise([*in_order, ""]) if not after.startswith(token)]
    handed: set[str] = set()
    for batch in subject.batches(longest, done, _RUN_TOGETHER_DONE):
        words = EDGE.join(subject.words(subject.run_together(batch)) or ())
        handed.update([token for token in batch if token in words])
    for after, token in pairwise(reversed(in_order)):
        if after in handed and after.startswith(token):
            handed.add(token)
    return handed


def _holding_added_tokens(subject: Subject, texts: dict[str, str]) -> set[str]:
    """No company helps a text in which an added token is found wherever it stands."""
    always = [
        token.spec.data | {"lstrip": False, "rstrip": False}
        for token in subject.added.values()
        if not token.single_word and not (token.normalized and subject.pipeline.normalizers)
    ]
    if not always or subject.pipeline.version != "1.0":
        return set()
    finder = subject.bare.replace(added_tokens=always, normalizer=None, pre_tokenizer=None)
    return {token for token, text in texts.items() if finder.words(text) != [text]}


def _not_handed(
    subject: Subject, tokens: Sequence[str], text: str, whole_only: set[str]
) -> list[str]:
    handed = subject.words(text)
    if handed is None:
        return []  # it proves nothing
    words = EDGE.join(["", *handed, ""])
    insides = EDGE.join([*(word[1:] for word in handed), ""])
    marks_starts = bool(subject.spelling.prefix) or subject.model.method == "longest_match"

    def is_handed(token: str) -> bool:
        if token in whole_only:
            return EDGE + token + EDGE in words
        prefix, body, suffix = bare(subject.spelling, token)
        body += EDGE * bool(suffix)
        if prefix:  # inside a word; or at its start, where the marker is plain text
            return body in insides or EDGE + token in words
        return (EDGE * marks_starts + body) in words

    return [token for token in tokens if not is_handed(token)]

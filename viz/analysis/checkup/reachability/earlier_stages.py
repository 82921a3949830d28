"""Tokens whose text never reaches the model whole, as an earlier stage cuts or changes it."""

from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from itertools import pairwise

from viz.analysis.checkup.subject import Subject
from viz.analysis.spelling import Spelling
from viz.analysis.vocabulary.lineage import EDGE, bare
from viz.core.component import Component
from viz.core.pipeline import Pipeline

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
_RUN_TOGETHER_DONE, _NEIGHBOURS_DONE, _ALONE_DONE = 0.8, 0.9, 0.95  # shares of the progress


def never_handed(
    subject: Subject,
    tokens: Sequence[str],
    pipeline: Pipeline,
    whole_only: AbstractSet[str] = frozenset(),
    done: float = _NEIGHBOURS_DONE,
) -> list[str]:
    """The tokens that this pipeline's stages cut or changed in every context that was tried.

    Those in `whole_only` must be a word of their own. `done` is the progress so far.
    """
    if not _marks_words(subject):
        handed = _handed_when_run_together(subject, pipeline, tokens, done) - whole_only
        tokens, done = [token for token in tokens if token not in handed], _RUN_TOGETHER_DONE
    texts = {token: text for token in tokens if (text := subject.text_of(token))}
    hidden = _holding_added_tokens(pipeline, texts)
    left = [token for token in texts if token not in hidden]
    for before, after in _NEIGHBOURS:
        blocked: list[str] = []
        for batch in subject.batches(left, done, _NEIGHBOURS_DONE):
            lines = (
                before.replace("?", text[0]) + text + after.replace("?", text[-1])
                for text in map(texts.__getitem__, batch)
            )
            blocked += _not_handed(subject, pipeline, batch, "\n".join(lines), whole_only)
        left, done = blocked, _NEIGHBOURS_DONE

    def is_cut_alone(token: str) -> bool:
        """For a file that does not cut at newlines, or whose markers can be typed."""
        text, (_, spelled, _) = texts[token], bare(subject.spelling, token)
        tries = dict.fromkeys([text, spelled, f"q{text}", f"{text}q"])
        return all(_not_handed(subject, pipeline, [token], each, whole_only) for each in tries)

    batches = subject.batches(left, _NEIGHBOURS_DONE, _ALONE_DONE)
    cut = hidden | {token for batch in batches for token in batch if is_cut_alone(token)}
    return [token for token in texts if token in cut]


def by_stage(
    subject: Subject, cut: Sequence[str], whole_only: AbstractSet[str]
) -> dict[str, list[str]]:
    """Tokens that are never handed to the model, under the stage that is the cause."""

    def still_cut(tokens: Sequence[str], pipeline: Pipeline, with_less: Pipeline) -> list[str]:
        """Only a token whose own text fares differently with less needs to be tried alone."""
        if not _marks_words(subject):
            handed = _handed_when_run_together(subject, with_less, tokens, _ALONE_DONE)
            tokens = _without(tokens, handed - whole_only)
        texts = ((token, subject.text_of(token) or "") for token in tokens)
        hopeful = [
            token
            for token, text in texts
            if subject.words(text, pipeline) != subject.words(text, with_less)
        ]
        saved = _without(hopeful, never_handed(subject, hopeful, with_less, whole_only))
        return _without(tokens, saved)

    plain = subject.bare.replace(added_tokens=[])
    by_text_stages = split_off = still_cut(cut, subject.bare, plain) if subject.added else list(cut)
    if all(stage.name == "MarkerSplit" for stage in plain.pre_tokenizers):  # it cuts no token
        split_off = []
    # A normalizer that spells the text as the vocabulary does has to stay.
    elif optional := [each.spec.path for each in plain.normalizers if not is_for_spelling(each)]:
        split_off = still_cut(by_text_stages, plain, plain.modified(leave_out=optional))
    return {
        "pre_tokenizer": split_off,
        "normalizer": _without(by_text_stages, split_off),
        "added_tokens": _without(cut, by_text_stages),
    }


def is_for_spelling(normalizer: Component) -> bool:
    return Spelling().after(normalizer) != Spelling() or normalizer.name == "Prepend"


def _without(tokens: Sequence[str], others: Iterable[str]) -> list[str]:
    left_out = set(others)
    return [token for token in tokens if token not in left_out]


def _marks_words(subject: Subject) -> bool:
    """Whether it matters to the model where in a word a token's text stands."""
    model = subject.model
    return bool(model.prefix or model.suffix or model.method == "longest_match")


def _handed_when_run_together(
    subject: Subject, pipeline: Pipeline, tokens: Sequence[str], done: float
) -> set[str]:
    """A quick first try that settles nearly all. Few words come of it, and words cost the time."""
    in_order = sorted(tokens)
    # In this order, a token that starts a longer one stands just before such a one.
    longest = [token for token, after in pairwise([*in_order, ""]) if not after.startswith(token)]
    handed: set[str] = set()
    for batch in subject.batches(longest, done, max(done, _RUN_TOGETHER_DONE)):
        words = EDGE.join(subject.words(subject.run_together(batch), pipeline) or ())
        handed.update([token for token in batch if token in words])
    for after, token in pairwise(reversed(in_order)):
        if after in handed and after.startswith(token):
            handed.add(token)
    return handed


def _holding_added_tokens(pipeline: Pipeline, texts: dict[str, str]) -> set[str]:
    """No context helps a text in which an added token is found wherever it stands."""
    always = [
        token.spec.data | {"lstrip": False, "rstrip": False}
        for token in pipeline.added_tokens
        if not token.single_word and not (token.normalized and pipeline.normalizers)
    ]
    if not always or pipeline.version != "1.0":
        return set()
    finder = pipeline.replace(added_tokens=always, normalizer=None, pre_tokenizer=None)
    return {token for token, text in texts.items() if finder.words(text) != [text]}


def _not_handed(
    subject: Subject,
    pipeline: Pipeline,
    tokens: Sequence[str],
    text: str,
    whole_only: AbstractSet[str],
) -> list[str]:
    handed = subject.words(text, pipeline)
    if handed is None:
        return []  # it proves nothing
    words = EDGE.join(["", *handed, ""])
    insides = EDGE.join([*(word[1:] for word in handed), ""])
    marks_starts = bool(subject.spelling.prefix)

    def is_handed(token: str) -> bool:
        if token in whole_only:
            return EDGE + token + EDGE in words
        prefix, body, suffix = bare(subject.spelling, token)
        body += EDGE * bool(suffix)
        if prefix:  # inside a word; or at its start, where the marker is plain text
            return body in insides or EDGE + token in words
        return (EDGE * marks_starts + body) in words

    return [token for token in tokens if not is_handed(token)]

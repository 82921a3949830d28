"""Texts that are chosen to tell two tokenizers apart, for a comparison with no corpus."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import product

from viz.analysis.compare.difference import Pair, added_entries
from viz.analysis.compare.hard_cases import HARD_CASES
from viz.analysis.compare.vocabularies import meaning_in, token_ids
from viz.analysis.corpus import sample_corpus
from viz.analysis.wording import counted
from viz.core.pipeline import Pipeline
from viz.progress import Progress, no_progress

HARD, STAGES, TOKENS = "Hard cases", "Stages that differ", "Vocabulary"

_ENOUGH = 200  # texts that differ; a search that has found so many stops
_BATCH = 100  # texts that are first tried as one, which is quicker
_LONGEST_SETTING = 200
_LONGEST_TEXT = 50_000  # words, in a text that is meant to be truncated
_LETTERS_SKIPPED = 40  # a script such as Chinese has thousands, which all behave alike
# One of each kind of character that patterns tell apart.
_KINDS = "aA1 \n\t\r.'_é\u0301中🙂"


@dataclass(frozen=True)
class Search:
    """Many texts of one kind, of which only those that differ are kept."""

    group: str
    what: str  # a phrase for the list of what was tried
    texts: Sequence[str]
    batch: int = 1


@dataclass(frozen=True)
class ChosenTexts:
    groups: dict[str, list[str]]
    tried: list[str]  # phrases, such as "2,744 runs of letters, digits, spaces and punctuation"


def choose_texts(pair: Pair, progress: Progress = no_progress) -> ChosenTexts:
    """All the hard cases, and those texts of each search on which the two differ."""
    groups = {HARD: list(hard_cases()), STAGES: list(_past_the_limits(pair)), TOKENS: []}
    tried = [f"{len(groups[HARD]):,} hard cases and sentences in many scripts"]
    planned = list(_searches(pair))
    total, done = sum(len(search.texts) for search in planned), 0
    for search in planned:
        found: list[str] = []
        for position, differing in _run_search(search, pair.other_ids_or_text):
            found += differing
            progress((done + position) / total)
            if len(found) >= _ENOUGH:
                break
        groups[search.group] += found[:_ENOUGH]
        tried.append(search.what + (", until enough differed" if len(found) >= _ENOUGH else ""))
        done += len(search.texts)
    kept = {group: list(dict.fromkeys(texts)) for group, texts in groups.items() if texts}
    return ChosenTexts(kept, tried)


def _run_search(search: Search, differs: Callable[[str], bool]) -> Iterator[tuple[int, list[str]]]:
    """After each batch: how many texts have been tried, and those of the batch that differ."""
    for start in range(0, len(search.texts), search.batch):
        batch = search.texts[start : start + search.batch]
        together = "\n".join(batch)
        found = [together] if differs(together) else []
        if found and len(batch) > 1:
            found = list(filter(differs, batch)) or found
        yield start + len(batch), found


@cache
def hard_cases() -> tuple[str, ...]:
    return (*HARD_CASES, *(line.text for line in sample_corpus()))


def _searches(pair: Pair) -> Iterator[Search]:
    """Those that could find something, given which stages the two files write differently."""
    if texts := _with_added_tokens(pair):
        yield Search(STAGES, f"{counted(len(texts), 'text')} with an added token", texts)
    if texts := _with_settings(pair):
        yield Search(STAGES, f"{counted(len(texts), 'text')} made from the stages' settings", texts)
    if pair.has_edited("normalizer", "pre_tokenizer", "decoder"):
        texts = ["".join(run) for run in product(_KINDS, repeat=3)]
        what = f"{len(texts):,} runs of letters, digits, spaces and punctuation"
        yield Search(STAGES, what, texts)
    if pair.has_edited("normalizer", "pre_tokenizer", "model", "decoder"):
        what = f"{len(_characters()):,} characters from across Unicode"
        yield Search(STAGES, what, _characters(), _BATCH)
        yield from _token_searches(pair.old, pair.new)


def _with_added_tokens(pair: Pair) -> list[str]:
    """Each that differs. How a stage treats the text beside one shows on any of them."""
    old, new = added_entries(pair.old), added_entries(pair.new)
    tokens = [token for token in old | new if old.get(token) != new.get(token)]
    if pair.edited:
        tokens += [token for token in old if token in new][:3]
    return _in_contexts(tokens)


def _with_settings(pair: Pair) -> list[str]:
    """What an edited stage looks for, such as the text that a Replace replaces."""
    stages = [
        stage
        for pipeline in (pair.old, pair.new)
        for stage in (*pipeline.normalizers, *pipeline.pre_tokenizers, *(pipeline.decoders or ()))
        if stage.kind in pair.edited
    ]
    values = [value for stage in stages for value in _settings_in(stage.spec.data)]
    # A regex's alternatives may be plain words.
    return _in_contexts(part.strip("()") for value in values for part in (value, *value.split("|")))


def _settings_in(entry: Mapping[str, object]) -> Iterator[str]:
    for key, value in entry.items():
        if isinstance(value, Mapping):
            yield from _settings_in(value)
        elif isinstance(value, str) and key != "type" and len(value) <= _LONGEST_SETTING:
            yield value


def _in_contexts(parts: Iterable[str]) -> list[str]:
    """Each part alone, inside a word, between spaces, and in capitals."""
    parts = [part for part in parts if part]
    texts = [form.format(part) for form in ("{}", "a{}b", "a {} b") for part in parts]
    return list(dict.fromkeys([*texts, *map(str.upper, parts)]))


def _past_the_limits(pair: Pair) -> Iterator[str]:
    for pipeline in (pair.old, pair.new):
        if pipeline.truncation and pair.has_edited("truncation"):
            yield "a " * min(pipeline.truncation.max_length, _LONGEST_TEXT) + "a"


@cache
def _characters() -> list[str]:
    """Each after a letter, and again in its decomposed form if it has one."""
    texts = []
    for code in (*range(0x30000), *range(0xE0000, 0xE0200)):
        character = chr(code)
        category = unicodedata.category(character)
        is_one_of_many = category in ("Lo", "Co") and not unicodedata.decomposition(character)
        if category not in ("Cn", "Cs") and not (is_one_of_many and code % _LETTERS_SKIPPED):
            forms = dict.fromkeys([character, unicodedata.normalize("NFD", character)])
            texts += [f"a{form}" for form in forms]
    return texts


def _token_searches(old: Pipeline, new: Pipeline) -> Iterator[Search]:
    """A token's own text shows whether both can produce it, and with which id."""
    before, after = _token_texts(old), _token_texts(new)
    own = [text for text in before | after if before.get(text) != after.get(text)]
    if own:
        what = f"the text of {counted(len(own), 'token')} that only one has, or with other ids"
        yield Search(TOKENS, what, own)
    shared = [text for text in before if before[text] == after.get(text)]
    if shared:
        what = f"the text of all {counted(len(shared), 'token')} that they share"
        yield Search(TOKENS, what, shared, _BATCH)


def _token_texts(pipeline: Pipeline) -> dict[str, int]:
    """A text that should produce each of the model's tokens, with that token's id."""
    meaning, prefix = meaning_in(pipeline), pipeline.model.prefix
    added = added_entries(pipeline)
    texts: dict[str, int] = {}
    for token, token_id in token_ids(pipeline).items():
        if token not in added and (text := _as_text(meaning(token))):
            continues_a_word = prefix and token.startswith(prefix)
            texts.setdefault(f"q{text}" if continues_a_word else text, token_id)
    return texts


def _as_text(data: bytes) -> str | None:
    """A token may hold only part of a character, which then gets the bytes that it lacks."""
    for head in (b"", b"\xc3", b"\xe4", b"\xf0"):
        for missing in range(4):
            with suppress(UnicodeDecodeError):
                return (head + data + b"\x90" * missing).decode()
    return None

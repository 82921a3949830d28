"""Tokens whose text never reaches the model whole: which stage is the cause, and is it at fault?

Makers' own files have a few such tokens. Many are a sign that the stages are not those that the
vocabulary was trained with.
"""

from collections.abc import Iterator, Sequence

import regex

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.reachability import Reach, are_many
from viz.analysis.checkup.reachability.better_split import (
    BetterSplit,
    KnownSplit,
    better_split,
    likely_splits,
)
from viz.analysis.checkup.reachability.earlier_stages import by_stage
from viz.analysis.checkup.repairs import Repair, setting
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, never_produced, quoted
from viz.analysis.wording import counted, listed
from viz.loading.formats import gguf_splits

WRONG_SPLIT = "wrong_split"
_FEWEST = 10  # cut tokens; with fewer, many splits would fit by chance
_DOES = {
    "pre_tokenizer": "the pre-tokenizer cuts",
    "normalizer": "the normalizer changes",
    "added_tokens": "an added token is found in",
}
_LACKS_KEY = "The file lacks tokenizer.ggml.pre, so llama.cpp splits text by its default patterns."


def diagnose(subject: Subject, tokens: Sequence[str], reach: Reach) -> Iterator[Diagnosis]:
    """`tokens` are the vocabulary's ordinary ones."""
    stages = by_stage(subject, reach.cut, reach.whole_only)
    if "lower_cased" in subject.found:
        stages["normalizer"] = []
    if marked := _cut_by_llama_cpp(subject, stages["pre_tokenizer"]):
        yield _llama_cpp_marks(subject, marked)
        stages["pre_tokenizer"] = [t for t in stages["pre_tokenizer"] if t not in marked]
    cut = stages["pre_tokenizer"]
    is_suspect = are_many(subject, cut) or (_is_guessed(subject) and len(cut) >= _FEWEST)
    likely: list[KnownSplit] = []
    if is_suspect and (better := better_split(subject, tokens, cut)):
        yield _wrong_split(subject, cut, better)
        stages["pre_tokenizer"] = [token for token in cut if token in better.still_cut]
    elif "pre" in subject.loaded.origin.absent_keys:
        yield _no_split_named()
    elif not is_suspect and len(cut) >= _FEWEST:
        likely = likely_splits(subject, tokens, cut)
    if stages := {stage: group for stage, group in stages.items() if group}:
        yield _cut(subject, stages, likely)


def _cut_by_llama_cpp(subject: Subject, cut: list[str]) -> dict[str, str]:
    """The tokens with a combining mark, and their text, if the split is one that ignores marks."""
    if subject.loaded.origin.format != "gguf" or not cut:
        return {}
    first = subject.pipeline.pre_tokenizers[0].spec.data
    if all(first != gguf_splits.pre_tokenizers(name)[0] for name in gguf_splits.IGNORE_MARKS):
        return {}
    texts = zip(cut, _texts(subject, cut), strict=True)
    return {token: text for token, text in texts if regex.search(r"\p{M}", text)}


def _llama_cpp_marks(subject: Subject, marked: dict[str, str]) -> Diagnosis:
    tokens = list(marked)
    return Diagnosis(
        rule="gguf_split_at_marks",
        severity="warning" if are_many(subject, tokens) else "note",
        title="llama.cpp cuts words at combining marks",
        message=f"{never_produced(list(marked.values()))} The maker's pattern counts combining "
        "marks as letters, and llama.cpp's version of it does not.",
        place="pre_tokenizer",
        fix="The file is not at fault. For scripts such as Hindi and Thai, encode the text with "
        "the maker's own tokenizer, and give llama.cpp the ids.",
        example=subject.shown_missing(tokens),
        tokens=tuple(tokens),
        never_produced=True,
    )


def _is_guessed(subject: Subject) -> bool:
    """Whether nothing vouches for the split. A maker's rank file is known, and so is its split."""
    return any(each.key == "split" and each.doubtful for each in subject.loaded.assumptions)


def _wrong_split(subject: Subject, cut: list[str], better: BetterSplit) -> Diagnosis:
    split, origin = better.split, subject.loaded.origin
    revived = [token for token in cut if token not in better.still_cut]
    cause = "The text is not split as it was when the vocabulary was trained."
    sure = "Of the splits that tokentrace knows, that one fits best."
    choose = f"under Assumptions or with --assume split={split.name}"
    is_open = any(each.key == "split" for each in subject.loaded.assumptions)
    repair: Repair | None = None
    if origin.format == "gguf":
        cause = _LACKS_KEY if "pre" in origin.absent_keys else cause
        fix = f"Set tokenizer.ggml.pre to {split.name}, or convert the model again. {sure}"
        fix += f" To try it here, choose it {choose}." if is_open else ""
    elif is_open:
        fix = f"Choose {split.description} {choose}. {sure}"
    else:
        repair = setting(f"Split text by {split.description}", pre_tokenizer=split.pre_tokenizer)
        fix = f"{repair.summary}. {sure}" if split.name else f"{repair.summary}."
    return Diagnosis(
        rule=WRONG_SPLIT,
        severity="warning",
        title="The split does not fit the vocabulary",
        message=f"{cause} {counted(len(revived), 'token')}, such as "
        f"{quoted(_texts(subject, revived[:3]))}, {agree(revived, 'is', 'are')} cut up and never "
        f"produced. Under {split.description} {agree(revived, 'it stays', 'they stay')} whole.",
        place="pre_tokenizer",
        fix=fix,
        example=subject.shown_missing(revived),
        tokens=tuple(revived),
        never_produced=True,
        repair=repair,
    )


def _texts(subject: Subject, tokens: Sequence[str]) -> list[str]:
    return [subject.text_of(token) or token for token in tokens]


def _no_split_named() -> Diagnosis:
    return Diagnosis(
        rule="gguf_no_split",
        severity="warning",
        title="The file does not say how to split text",
        message=f"{_LACKS_KEY} Few models were trained with those.",
        place="pre_tokenizer",
        fix="Convert the model again with a current llama.cpp, which sets tokenizer.ggml.pre.",
    )


def _cut(subject: Subject, stages: dict[str, list[str]], likely: list[KnownSplit]) -> Diagnosis:
    ranked = sorted(stages, key=lambda stage: -len(stages[stage]))
    tokens = [token for stage in ranked for token in stages[stage]]
    if len(ranked) == 1:
        why = f"{_DOES[ranked[0]]} {agree(tokens, 'its', 'their')} text"
    else:
        why = listed([f"{_DOES[stage]} the text of {len(stages[stage]):,}" for stage in ranked])
    message = f"{never_produced(_texts(subject, tokens))} In every context that was tried, {why}."
    if likely:
        message += f" Most of those that are cut stay whole under {likely[0].description}."
    # An added token takes the place of the tokens that hold it, which is what it is for.
    at_fault = [s for s in ranked if s != "added_tokens" and are_many(subject, stages[s])]
    if at_fault:
        fix = (
            f"Training would not have made so many with this {at_fault[0].replace('_', '-')}. Use "
            "the one that the vocabulary was trained with: compare this file with the maker's own."
        )
    else:
        fix = (
            "Leave it if the model was trained with these stages. A few such tokens are usual, "
            "and the model has learned nothing for them."
        )
    return Diagnosis(
        rule="cut_tokens",
        severity="warning" if at_fault else "note",
        title=f"{counted(len(tokens), 'token')} {agree(tokens, 'is', 'are')} never produced",
        message=message,
        place=(at_fault or ranked)[0],
        fix=fix,
        example=subject.shown_missing(tokens),
        tokens=tuple(tokens),
        never_produced=True,
    )

"""What a lesson is made of. In its prose, tokens stand between backticks, and `·` is a space."""

from collections.abc import Mapping
from dataclasses import dataclass

SMALL = "quark-0.5m"
GPT2 = "openai-community/gpt2"

Parameter = str | int | list[str]


@dataclass(frozen=True)
class Experiment:
    label: str  # on its button
    page: str
    link: Mapping[str, Parameter]  # the page's link parameters
    task: str  # what to do there
    result: str  # what that shows


@dataclass(frozen=True)
class Lesson:
    question: str
    answer: str
    experiments: tuple[Experiment, ...]  # the first works offline


def explore(
    label: str, tokenizer: str, text: str, task: str, result: str, **options: Parameter
) -> Experiment:
    link = {"tokenizer": tokenizer, "text": text, **options}
    return Experiment(label, "explore", link, task, result)


def on_both(task: str, *cases: tuple[str, int, str]) -> tuple[Experiment, ...]:
    """One task on the small tokenizer and then on GPT-2, each with a text, a word and a result."""
    tokenizers = {"Small BPE": SMALL, "GPT-2": GPT2}
    return tuple(
        explore(label, tokenizer, text, task, result, word=word)
        for (label, tokenizer), (text, word, result) in zip(tokenizers.items(), cases, strict=True)
    )

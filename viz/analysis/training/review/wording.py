"""What a review says. Tokens are written as Python prints them, to match a student's own output."""

from collections.abc import Sequence

from viz.analysis.training.bpe.ties import TAKES, TieRule
from viz.analysis.training.pairs import Pair
from viz.analysis.training.review.diagnosis import Diagnosis
from viz.analysis.training.review.example import Example
from viz.analysis.training.review.replay import CountedPair, Replay, WordWithPair, WrongMerge
from viz.analysis.training.review.variants import Variant
from viz.analysis.training.scheme import Scheme
from viz.analysis.wording import counted, listed
from viz.core.errors import quote


def all_right(merges: int) -> str:
    if merges < 2:
        return "The one merge is right." if merges else "There are no merges to check."
    return f"All {merges:,} merges are right."


def ties_followed(replay: Replay) -> str:
    """For merges that are all right."""
    if not any(step.tied > 1 for step in replay.steps):
        return "No pairs were tied, so they fit every tie rule." if replay.steps else ""
    rules = [each.rule for each in replay.following if each.rule]
    if replay.rule or len(rules) == 1:
        rule = replay.rule or rules[0]
        return f"Their ties follow the rule {quote(rule)}: {TAKES[rule]}."
    if rules:
        return f"Their ties fit the rules {listed([quote(rule) for rule in rules])} alike."
    left_at = {each.rule: step for each, step in replay.left_at.items() if each.rule}
    nearest = max(left_at, key=left_at.__getitem__)
    own = next((f" Yours takes {each.takes}." for each in replay.following), "")
    return (
        "Each takes one of the most frequent pairs, but their ties follow none of the usual "
        f"rules: {quote(nearest)} holds longest, and fails at index {left_at[nearest]:,}.{own} "
        "If your course sets a rule, check again with it."
    )


def first_wrong(wrong: WrongMerge, rule: TieRule | None) -> str:
    if wrong.expected is None:
        why = "no pair is left, so training should have stopped"
    elif wrong.is_tie:
        why = f"it is tied for the most frequent, and the rule {quote(rule)} takes another pair"
    elif wrong.theirs.occurrences:
        why = "another pair is more frequent"
    else:
        why = "no word has that pair at this step"
    return f"The merge at index {wrong.step:,} is the first that is wrong: {why}."


def pair_lines(wrong: WrongMerge, scheme: Scheme) -> list[str]:
    pairs = {"Yours": wrong.theirs, "Expected": wrong.expected}
    return [f"{name}: {_counted_pair(pair, scheme)}." for name, pair in pairs.items() if pair]


def diagnosis(found: Diagnosis, wrong: WrongMerge, merges: int) -> str:
    whole_list = f"all {merges:,} of your merges" if merges > 1 else "your merge"
    if len(found.variants) == 1:
        return f"One mistake explains {whole_list}."
    if found.variants:
        return (
            f"Each of {len(found.variants)} mistakes would explain {whole_list}. "
            "More merges, or a larger corpus, may tell them apart."
        )
    if not wrong.is_tie:
        return (
            f"None of the usual mistakes explains {whole_list}. Check that the corpus and the "
            "settings are those that you trained with, then compare your counts at this step."
        )
    if found.next_wrong is None:
        return (
            "Your counts fit, but your ties follow no order that is known here. They may depend "
            "on the order of a set, a dict or a heap."
        )
    return (
        f"Your trainer breaks this tie another way. The merge at index {found.next_wrong:,} is "
        "not one of the most frequent pairs, so there may be a second mistake."
    )


def mistake_sentence(variant: Variant, is_only_one: bool) -> str:
    if is_only_one:
        return f"These are the merges of a trainer that {variant.does}."
    return f"It may be that your trainer {variant.does}."


def example_sentence(example: Example, scheme: Scheme) -> str:
    return f"It shows on the corpus {quote(example.corpus, 200)}. {example_result(example, scheme)}"


def example_result(example: Example, scheme: Scheme) -> str:
    shared = listed([_pair(pair, scheme) for pair in example.shared])
    start = f"After {shared}, a right trainer" if shared else "A right trainer"
    expected = f"takes {_pair(example.expected, scheme)}" if example.expected else "finds no pair"
    other = "another pair" if example.expected else "one"
    theirs = _pair(example.theirs, scheme) if example.theirs else other
    return f"{start} {expected}, and this one takes {theirs}."


def _counted_pair(pair: CountedPair, scheme: Scheme) -> str:
    text = f"{_pair((pair.left, pair.right), scheme)}, which occurs "
    text += counted(pair.occurrences, "time")
    words = [f"{word.occurrences:,} in {_word(word, scheme)}" for word in pair.words]
    if rest := pair.occurrences - sum(word.occurrences for word in pair.words):
        words.append(f"{rest:,} in other words")
    return f"{text}: {', '.join(words)}" if words else text


def _word(word: WordWithPair, scheme: Scheme) -> str:
    return "…" * word.cut_before + _token(word.symbols, scheme) + "…" * word.cut_after


def _pair(pair: Pair, scheme: Scheme) -> str:
    return f"({_token(pair[:1], scheme)}, {_token(pair[1:], scheme)})"


def _token(symbols: Sequence[str], scheme: Scheme) -> str:
    token = "".join(symbols)
    return quote(scheme.bytes_of(token) if scheme.symbols == "bytes" else token)

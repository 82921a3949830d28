"""The review of someone's merges as view data, for `verdict.js` and `wrong-merge.js`."""

from typing import TypedDict

from viz.analysis.training.history import History
from viz.analysis.training.review import Explanation, Review, wording
from viz.analysis.training.review.replay import CountedPair
from viz.render.train.tokens import TokenTable, TrainToken


class WordWithPair(TypedDict):
    symbols: list[TrainToken]
    pairAt: list[int]  # the places of the pair's left symbol, less those that overlap
    occurrences: int  # what this word adds to the pair's count
    cutBefore: bool
    cutAfter: bool


class PairInWords(TypedDict):
    tokens: list[TrainToken]
    occurrences: int
    words: list[WordWithPair]
    elsewhere: int  # the occurrences in other words


class WrongMerge(TypedDict):
    step: int
    theirs: PairInWords
    expected: PairInWords | None  # None if no pair is left


class SmallCorpus(TypedDict):
    corpus: str
    result: str  # what a right trainer and this one do with it


class Mistake(TypedDict):
    sentence: str
    fix: str
    example: SmallCorpus | None


class Verdict(TypedDict):
    checked: int
    verdict: str
    diagnosis: str
    wrong: WrongMerge | None
    mistakes: list[Mistake]


def verdict_view(review: Review, history: History) -> Verdict:
    table, wrong = TokenTable(history), None
    if review.wrong:
        step, theirs, expected = review.wrong
        wrong = WrongMerge(
            step=step,
            theirs=_pair_view(theirs, table),
            expected=_pair_view(expected, table) if expected else None,
        )
    return Verdict(
        checked=review.checked,
        verdict=review.verdict,
        diagnosis=review.diagnosis,
        wrong=wrong,
        mistakes=[_mistake_view(each, review) for each in review.explanations],
    )


def _pair_view(pair: CountedPair, table: TokenTable) -> PairInWords:
    def places(symbols: list[str]) -> list[int]:
        found: list[int] = []
        for at in range(len(symbols)):
            if symbols[at : at + 2] == [pair.left, pair.right] and at - 1 not in found:
                found.append(at)
        return found

    words = [
        WordWithPair(
            symbols=[table.describe(symbol) for symbol in word.symbols],
            pairAt=places(word.symbols),
            occurrences=word.occurrences,
            cutBefore=word.cut_before,
            cutAfter=word.cut_after,
        )
        for word in pair.words
    ]
    return PairInWords(
        tokens=[table.describe(pair.left), table.describe(pair.right)],
        occurrences=pair.occurrences,
        words=words,
        elsewhere=pair.occurrences - sum(word.occurrences for word in pair.words),
    )


def _mistake_view(explanation: Explanation, review: Review) -> Mistake:
    variant, example = explanation
    sentence = wording.mistake_sentence(variant, len(review.explanations) == 1)
    mistake = Mistake(sentence=sentence, fix=variant.fix, example=None)
    if example:
        result = wording.example_result(example, review.scheme)
        mistake["example"] = SmallCorpus(corpus=example.corpus, result=result)
    return mistake

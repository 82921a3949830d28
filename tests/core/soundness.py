"""What must hold for every trace, checked without the reference."""

import re
from itertools import pairwise

import pytest

from viz.core.errors import TokenizerError
from viz.core.models.bpe import BPE
from viz.core.models.unigram import Unigram
from viz.core.totals import Totals


def assert_sound(trace):
    for sequence in trace.sequences:
        for piece, result in zip(sequence.pieces, sequence.results, strict=True):
            if piece.token_id is None:
                _check_word(trace.model, piece.text, result)
    _check_spans(trace)


def assert_totals_agree(pipeline, text):
    """The ways round the alignment give what the trace gives."""
    bare = pipeline.modified(leave_out=("truncation", "padding"))
    try:
        trace = bare.trace(text, add_special_tokens=False)
    except TokenizerError as refusal:  # some templates take only a pair
        with pytest.raises(TokenizerError, match=re.escape(str(refusal))):
            Totals(pipeline).of(text)
        return
    assert pipeline.words(text) == [word.text for word in trace.words]
    assert Totals(pipeline).of(text) == (trace.ids, trace.lost_characters, trace.decoded)


def _check_word(model, word, result):
    steps = model.steps(word, result)
    if isinstance(model, BPE):
        symbols = _replay_bpe(model, word, steps)
        expected = [(token, (min(places), max(places) + 1)) for token, places in symbols]
    else:
        if isinstance(model, Unigram):
            _check_best_path(word, steps)
        made = [step for step in steps if step.kind not in ("miss", "choice")]
        if made[-1].kind == "unknown" and not isinstance(model, Unigram):
            made = made[-1:]  # WordPiece gives up its earlier hits
        expected = [(token, (step.start, step.end)) for step in made for token in step.tokens]
    assert list(zip(result.tokens, result.ranges, strict=True)) == expected, word

    held = {at for start, end in result.ranges for at in range(start, end)}
    lost = {at for start, end, _ in result.lost for at in range(start, end)}
    assert held | lost == set(range(len(word))), word


def _replay_bpe(model, word, steps):
    """The tokens that the steps lead to, each with the places of its characters in the word."""
    if steps and steps[0].kind == "whole_word":
        return [(word, [0, len(word) - 1])]
    lookups = {step.start: step for step in steps if step.kind != "merge"}
    symbols, unknown = [], []
    for at, character in enumerate(word):
        symbol = model.prefix * (at > 0) + character + model.suffix * (at == len(word) - 1)
        kind = lookups[at].kind if at in lookups else "hit"
        assert (kind == "hit") == (symbol in model.vocab)
        if kind == "hit":
            symbols += [*unknown, (symbol, [at])]
            unknown = []
        elif kind != "unknown":
            symbols += [(token, [at]) for token in lookups[at].tokens]
        elif unknown and model.fuse_unk:
            unknown[0][1].append(at)
        else:
            symbols += unknown
            unknown = [(model.unk_token, [at])]
    symbols += unknown

    def candidates():
        pairs = pairwise(model.vocab[token] for token, _ in symbols)
        return [(model.ranks[pair], at) for at, pair in enumerate(pairs) if pair in model.ranks]

    for step in steps:
        if step.kind == "merge":
            assert (step.rank, step.position) == min(candidates())
            (left, first), (right, second) = symbols[step.position : step.position + 2]
            assert (step.left, step.right) == (left, right)
            symbols[step.position : step.position + 2] = [(step.token, first + second)]
    assert not candidates()
    return symbols


def _check_best_path(word, steps):
    """Following the winners back from the end passes every cut that was made."""
    winners = {step.end: step.candidates[0] for step in steps if step.kind == "choice"}
    for step in steps[: len(word)]:
        assert winners[step.end].total == max(candidate.total for candidate in step.candidates)
    cuts = [len(word)]
    while cuts[-1]:
        cuts.append(winners[cuts[-1]].start)
    assert {step.start for step in steps[len(word) :]} <= set(cuts)


def _check_spans(trace):
    texts = [sequence.text for sequence in trace.sequences]
    for item in [*(p for stage in trace.stages for p in stage.pieces), *trace.words, *trace.losses]:
        assert (item.span is None) == (item.sequence is None)
        assert item.span is None or 0 <= item.span[0] <= item.span[1] <= len(texts[item.sequence])

    def characters(items):
        return {(item.sequence, at) for item in items if item.span for at in range(*item.span)}

    # Whatever reached the model is behind a token of the result, or is a recorded loss.
    handed = {
        (sequence.index, at)
        for sequence in trace.sequences
        for piece in sequence.pieces
        for index in range(len(piece.text))
        for at in range(*piece.origin(index, index + 1))
    }
    last = [stage for stage in trace.stages if stage.kind != "decoder"][-1]
    assert [piece.text for piece in last.pieces] == trace.tokens
    assert handed <= characters(last.pieces) | characters(trace.losses)
    assert len(characters(trace.losses)) == trace.lost_characters

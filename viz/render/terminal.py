"""Traces and findings as plain lines for a terminal."""

from collections.abc import Iterator

from viz.analysis.checkup import Finding
from viz.analysis.wording import STAGE_TITLES, counted
from viz.core.models.sentencepiece_bpe import ScoredMerge
from viz.core.models.steps import Lookup, Merge, Step
from viz.core.models.unigram import Choice
from viz.core.trace import Trace


def printable(text: str) -> str:
    """Text that cannot move the cursor, change colours or break the line."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _step(step: Step) -> str:
    if isinstance(step, Merge):
        why = f"score {step.score:g}" if isinstance(step, ScoredMerge) else f"rank {step.rank}"
        return f"{step.left!r} + {step.right!r} -> {step.token!r}  ({why})"
    if isinstance(step, Choice):
        best = step.candidates[0]
        return f"the best path to {step.end} ends in {best.text!r}  (total {best.total:.2f})"
    assert isinstance(step, Lookup)
    outcome = f" -> {' '.join(map(repr, step.tokens))}" if step.tokens else ""
    return f"{step.text!r}: {step.kind.replace('_', ' ')}{outcome}"


def trace_lines(trace: Trace) -> Iterator[str]:
    for stage in trace.stages:
        title = STAGE_TITLES[stage.kind]
        yield (
            title
            if stage.kind in ("added_tokens", "truncation", "padding")
            else f"{title}: {stage.name}"
        )
        yield "  " + " ".join(repr(piece.text) for piece in stage.pieces)
        if stage.kind == "model":
            for text, word in {word.text: word for word in trace.words}.items():
                yield f"  Steps for {text!r}:"
                yield from (f"    {_step(step)}" for step in word.steps)
    yield ""
    yield f"Tokens   {' '.join(map(repr, trace.tokens))}"
    yield f"Ids      {' '.join(map(str, trace.ids))}"
    yield f"Decoded  {trace.decoded!r}"
    for loss in trace.losses:
        start, end = loss.span
        lost = trace.sequences[loss.sequence].text[start:end]
        yield f"Lost     {lost!r} at {start}-{end}: {loss.kind}"


def finding_lines(findings: list[Finding]) -> Iterator[str]:
    for finding in findings:
        yield printable(f"{finding.severity}: {finding.message}")
        yield printable(f"  in: {finding.place}")
        if finding.example is not None:
            yield f"  example: {finding.example!r}"
        yield printable(f"  fix: {finding.fix}")
        yield ""
    severities = [finding.severity for finding in findings]
    yield ", ".join(counted(severities.count(name), name) for name in ("error", "warning", "note"))

"""The decoded text against the input: where they differ, and which stage is to blame."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from viz.analysis.changes import pieces_within, text_stages
from viz.analysis.clusters import clusters
from viz.analysis.shared_start import shared_start
from viz.analysis.spelling import spelling_of
from viz.core.aligned import Aligned, Span, cover
from viz.core.pipeline import Pipeline
from viz.core.sequence import EncodedSequence
from viz.core.trace import Loss, Trace

_SLACK = 8  # how many characters a decoder is expected to put between two tokens, at most
_BLOCK = 8  # characters whose changes are worked out together


class Difference(NamedTuple):
    span: Span  # empty where the decoded text has something extra
    decoded: str


class Cause(NamedTuple):
    kind: str  # of stage
    reason: str


RoundTrip = Literal["exact", "hidden", "differs"]  # "hidden": but for typed special tokens


def round_trip(pipeline: Pipeline, trace: Trace) -> RoundTrip:
    """Whether the ids decode to the text. This is far quicker than finding where they do not."""
    verdicts = {_verdict(pipeline, trace, sequence) for sequence in trace.sequences}
    return "differs" if "differs" in verdicts else "hidden" if "hidden" in verdicts else "exact"


def _verdict(pipeline: Pipeline, trace: Trace, sequence: EncodedSequence) -> RoundTrip:
    text, decoded = sequence.text, _decoded(pipeline, trace, sequence)
    if decoded == text:
        return "exact"
    added = (sequence.pieces[index] for index in sequence.pieces.added())
    edges = [edge for piece in added if _is_special(trace, piece) for edge in piece.span()]
    if not edges:
        return "differs"
    between = zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True)
    shown = "".join(text[start:end] for start, end in between)
    if shown == decoded:
        return "hidden"
    if "".join(shown.split()) != "".join(decoded.split()):
        return "differs"
    found = differences(pipeline, trace, sequence)
    is_hidden = all(_only_hides_special_tokens(trace, sequence, each) for each in found)
    return "hidden" if is_hidden else "differs"


def _decoded(pipeline: Pipeline, trace: Trace, sequence: EncodedSequence) -> str:
    if len(trace.sequences) == 1:
        return trace.decoded
    own = [run for run in trace.runs if run.sequence == sequence.index]
    return pipeline.decode(token_id for run in own for token_id in run.ids)


def differences(pipeline: Pipeline, trace: Trace, sequence: EncodedSequence) -> list[Difference]:
    """Edits that turn one of the trace's texts into what it decodes to, in order.

    A general diff would be quadratic. The tokens say where to look, so they anchor this one.
    """
    text, decoded = sequence.text, _decoded(pipeline, trace, sequence)
    if decoded == text:
        return []

    found = []
    done = done_decoded = 0
    for edge, decoded_edge in [
        *_anchors(pipeline, trace, sequence, decoded),
        (len(text), len(decoded)),
    ]:
        old, new = text[done:edge], decoded[done_decoded:decoded_edge]
        if old != new:
            head = shared_start(old, new)
            tail = shared_start(old[head:][::-1], new[head:][::-1])
            found.append(Difference((done + head, edge - tail), new[head : len(new) - tail]))
        done, done_decoded = edge, decoded_edge
    return found


def _anchors(
    pipeline: Pipeline, trace: Trace, sequence: EncodedSequence, decoded: str
) -> list[tuple[int, int]]:
    """Positions that correspond in the text and the decoded text: the edges of each token."""
    spelling = spelling_of(pipeline)
    run = next(
        (run for run in trace.runs if run.sequence == sequence.index), sequence.run.cut(0, 0)
    )
    tokens = pipeline.detokenizer.look_up(run.ids, skip_special_tokens=True)
    meanings = {token: spelling.bytes_of(token or "") for token in set(tokens)}
    data = [meanings[token] for token in tokens]
    spans = sequence.spans[run.first : run.first + len(run.ids)]

    anchors: list[tuple[int, int]] = []
    done = cursor = 0
    slack = _SLACK + sum(
        len(token) for run in trace.runs[:1] if run.sequence is None for token in run.tokens
    )
    for group in clusters(data, spans):
        meant = b"".join(data[group.start : group.stop]).decode(errors="replace")
        start, end = cover(spans[group.start : group.stop])
        shares_character = start < done
        start, end = max(start, done), max(end, done)
        sought = meant.strip()
        at = decoded.find(sought, cursor, cursor + len(meant) + slack) if sought else -1
        if at < 0:
            slack += len(meant) + 1
            continue
        source = sequence.text[start:end]
        start += len(source) - len(source.lstrip())
        done, cursor, slack = start + len(source.strip()), at + len(sought), _SLACK
        if shares_character:  # as when ½ became 1⁄2: the tokens stand for it together
            anchors[-1] = (done, cursor)
        else:
            anchors += [(start, at), (done, cursor)]
    return anchors


def _spaces(text: str) -> int:
    return sum(map(str.isspace, text))


def _only_hides_special_tokens(
    trace: Trace, sequence: EncodedSequence, difference: Difference
) -> bool:
    """Whether all that differs is special tokens that were typed, and the spaces round them."""
    start, end = difference.span
    hidden = {
        position
        for index, _ in pieces_within(sequence.pieces, difference.span)
        if _is_special(trace, sequence.pieces[index])
        for position in range(*sequence.pieces[index].span())
    }
    if not hidden:
        return False
    rest = "".join(sequence.text[at] for at in range(start, end) if at not in hidden)
    return rest.split() == difference.decoded.split()


def _is_special(trace: Trace, piece: Aligned) -> bool:
    detokenizer = trace.detokenizer
    return piece.token_id is not None and detokenizer.token(piece.token_id) in detokenizer.special


class Blame:
    """Finds the causes of the differences within one window of a text, given its losses."""

    def __init__(
        self, trace: Trace, sequence: EncodedSequence, window: Span, losses: Iterable[Loss]
    ) -> None:
        self._trace = trace
        self._sequence = sequence
        self._stages = list(text_stages(trace))
        self._examined: set[int] = set()  # blocks of the text, by number
        self._window = window
        self._lost: dict[int, list[Cause]] = {}
        self._changed: dict[int, list[Cause]] = {}
        self._invented: dict[int, Cause] = {}
        for loss in losses:
            self._note(self._lost, loss.span, Cause(loss.stage, _LOSSES[loss.stage, loss.kind]))
        for index, _ in pieces_within(sequence.pieces, window):
            piece = sequence.pieces[index]
            if piece.token_id is None:
                continue
            if _is_special(trace, piece):
                self._note(self._lost, piece.span(), Cause("decoder", "special tokens are hidden"))
            elif trace.detokenizer.token(piece.token_id) != piece.text:
                cause = Cause("added_tokens", "the token swallowed the whitespace beside it")
                self._note(self._changed, piece.span(), cause)
        self._ends = (0, len(sequence.text))

    def _examine(self, span: Span) -> None:
        """Note what the stages did round a span. Most of a text never needs this."""
        first, last = max(span[0] - 1, self._window[0]), min(span[1], self._window[1])
        for block in range(first // _BLOCK, last // _BLOCK + 1):
            if block not in self._examined:
                self._examined.add(block)
                self._note_changes((block * _BLOCK, (block + 1) * _BLOCK))

    def _note_changes(self, block: Span) -> None:
        for stage in self._stages:
            kind, name = stage.component.kind, stage.component.name
            for change in filter(stage.alters, stage.changes(self._sequence, block)):
                if change.old and change.new.strip() == change.old:  # only spaces round it
                    cause = Cause(kind, f"{name} added it")
                    self._invented |= dict.fromkeys(change.span, cause)
                elif change.old:
                    verb = "changed" if change.new else "removed"
                    self._note(self._changed, change.span, Cause(kind, f"{name} {verb} it"))
                else:
                    self._invented[change.span[0]] = Cause(kind, f"{name} added it")

    def _note(self, causes: dict[int, list[Cause]], span: Span, cause: Cause) -> None:
        for position in self._positions(span):
            causes.setdefault(position, []).append(cause)

    def _positions(self, span: Span) -> range:
        return range(max(span[0], self._window[0]), min(span[1], self._window[1]))

    def causes(self, difference: Difference) -> list[Cause]:
        """The stages that changed, lost or added text there; failing those, a later one."""
        self._examine(difference.span)
        positions = self._positions(difference.span)
        start, end = difference.span
        # A marker that only puts the user's own space back has added nothing.
        gained_space = _spaces(difference.decoded) > _spaces(self._sequence.text[start:end])
        extra = gained_space or start == end
        invented = [self._invented[at] for at in (start, end) if extra and at in self._invented]
        lost, changed = (
            [cause for position in positions for cause in causes.get(position, [])]
            for causes in (self._lost, self._changed)
        )
        if lost and not difference.decoded.replace("\ufffd", "").strip():
            changed = []  # nothing is left that a change could explain
        if changed or lost:
            return list(dict.fromkeys(changed + lost + invented))
        if invented:
            return invented[:1]
        if start in self._ends or end in self._ends:
            for stage, runs in self._trace.token_stages:
                inserted = (token for run in runs if run.sequence is None for token in run.tokens)
                if any(token in difference.decoded for token in inserted):
                    return [Cause(stage.kind, "it inserted a token that is not marked special")]
        if self._trace.detokenizer.separator:
            return [
                Cause("decoder", "there is none, so tokens are joined with spaces as they stand")
            ]
        return [Cause("decoder", "it joins the tokens this way")]


_LOSSES = {
    ("model", "dropped"): "the vocabulary has no token for it, or for one of its bytes",
    ("model", "unknown"): "it became the unknown token",
    ("truncation", "truncated"): "it was cut off",
    ("post_processor", "dropped"): "the template has no place for this text",
}

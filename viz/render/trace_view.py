"""A trace as view data, a page at a time, for `trace-view.js` to draw."""

import json

from viz.analysis.changes import pieces_within
from viz.analysis.round_trip import Blame, differences
from viz.analysis.wording import STAGE_TITLES
from viz.core.aligned import Span
from viz.core.models.bpe import BPE
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.paging import Page, paginate, spread
from viz.render.scripts import part_script
from viz.render.segments import Segments
from viz.render.stage_rows import StageRows
from viz.render.tokens import TokenViews, View, clip
from viz.render.word_record import WordRecord

Scripts = dict[object, str]

_EXAMPLES_PER_CAUSE = 6


class TraceView:
    """`scripts` is kept filled with the last page's. Pass it on from one keystroke to the next."""

    def __init__(self, pipeline: Pipeline, trace: Trace, scripts: Scripts | None = None) -> None:
        self._scripts = {} if scripts is None else scripts
        self._pipeline = pipeline
        self._trace = trace
        self._views = TokenViews(pipeline)
        self._record: WordRecord | None = None  # the last, which the next page may go on with
        self.pages = paginate(trace)
        self._stages = StageRows(trace, self.pages, self._views)
        self._losses = spread(
            self.pages, ((loss.sequence, loss.span, loss) for loss in trace.losses)
        )
        found = [
            (sequence.index, difference.span, difference)
            for sequence in trace.sequences
            for difference in differences(pipeline, trace, sequence)
        ]
        self._difference_count = len(found)
        self._differences = spread(self.pages, found)

    def summary(self) -> View:
        """What holds for the whole text."""
        trace = self._trace
        return {
            "characters": sum(len(sequence.text) for sequence in trace.sequences),
            "ids": trace.ids,
            "lost": trace.lost_characters,
            "differences": self._difference_count,
            "pages": len(self.pages),
            "spellingNote": self._spelling_note(),
        }

    def page(self, number: int) -> View:
        page = self.pages[number]
        segments = [
            Segments(window, self._losses[number, window.sequence.index]) for window in page
        ]
        stages = self._stages.on_page(number, segments)
        # The last stage that changed the tokens has the final ones, so they are sent once.
        final = next(row for row in reversed(stages) if "tokens" in row)
        tokens, final["tokens"] = final["tokens"], "final"
        return {
            "number": number,
            "tokens": tokens,
            "source": [part for window in segments for part in window.source()],
            "stages": stages,
            **self._words(page),
            **self._round_trip(number, segments),
        }

    def _words(self, page: Page) -> View:
        """Each word on the page, and the index of its script. Equal words share one."""
        words = []
        scripts: list[str] = []
        known: dict[object, int] = {}
        for sequence, span, (first, last) in page:
            for index, part in pieces_within(sequence.pieces, span):
                piece, encoded = sequence.pieces[index], sequence.results[index]
                base, size = sequence.first_tokens[index], len(encoded.ids)
                tokens = (min(max(first - base, 0), size), max(min(last - base, size), 0))
                drops = isinstance(self._trace.model, BPE) and bool(encoded.lost)
                if piece.token_id is not None or not (tokens[0] < tokens[1] or drops):
                    continue
                key = (self._pipeline, piece.text, part, tokens)
                if key not in known:
                    known[key] = len(scripts)
                    if not self._record or self._record.encoded is not encoded:
                        self._record = WordRecord(self._trace.model, piece.text, encoded)
                    scripts.append(
                        self._scripts.get(key) or self._script(self._record, tokens, part)
                    )
                words.append(
                    {
                        "script": known[key],
                        "span": piece.span(*part),
                        "sequence": sequence.index,
                        "lossy": bool(encoded.lost),
                    }
                )
        self._scripts.clear()
        self._scripts.update(zip(known, scripts, strict=True))
        return {"words": words, "scripts": scripts}

    def _script(self, record: WordRecord, tokens: Span, within: Span) -> str:
        """Scripts are most of a page, so each is written as JSON once, not at every keystroke."""
        return json.dumps(part_script(self._views, record, tokens, within), separators=(",", ":"))

    def _round_trip(self, number: int, segments: list[Segments]) -> View:
        """The decoded text, unless it is the same as the source, and the differences by cause."""
        if not self._difference_count:
            return {"decoded": None, "causes": []}
        decoded = []
        causes: dict[object, View] = {}
        for (sequence, span, _), texts in zip(self.pages[number], segments, strict=True):
            found = self._differences[number, sequence.index]
            decoded += texts.decoded(found)
            blame = Blame(self._trace, sequence, span, self._losses[number, sequence.index])
            for difference in found:
                for cause in blame.causes(difference):
                    fresh = {"stage": STAGE_TITLES[cause.kind], "reason": cause.reason}
                    entry = causes.setdefault(cause, fresh | {"count": 0, "examples": []})
                    entry["count"] += 1
                    was, text = (
                        clip(sequence.text[slice(*difference.span)], 24),
                        clip(difference.decoded, 24),
                    )
                    examples = entry["examples"]
                    if len(examples) < _EXAMPLES_PER_CAUSE and all(
                        (example["was"], example["text"]) != (was, text) for example in examples
                    ):
                        place = {"span": difference.span, "sequence": sequence.index}
                        examples.append({"was": was, "text": text} | place)
        return {"decoded": decoded, "causes": list(causes.values())}

    def _spelling_note(self) -> str:
        spelling = self._views.spelling
        notes = {
            "Each byte is written as one printable character: Ġ is a space, Ċ a newline, "
            "and é is two bytes, Ã©.": spelling.byte_level,
            f"{spelling.space_marker} stands for a space.": spelling.space_marker,
            f"{spelling.prefix} marks a piece that continues a word.": spelling.prefix,
            f"{spelling.suffix} marks a piece that ends a word.": spelling.suffix,
            "<0xC3> and the like are single bytes.": spelling.byte_tokens,
        }
        return " ".join(
            ["Tokens as the file spells them.", *(n for n, holds in notes.items() if holds)]
        )

"""A trace as view data, a page at a time, for `trace-view.js` to draw."""

from functools import cached_property

from viz.analysis.changes import pieces_within
from viz.analysis.round_trip import Blame, Difference, differences
from viz.core.pipeline import Pipeline
from viz.core.runs import Run
from viz.core.trace import Trace
from viz.render.paging import Page, Window, paginate, runs_on
from viz.render.scripts import word_script
from viz.render.segments import Segments
from viz.render.stage_rows import stage_rows
from viz.render.tokens import TokenViews, View, clip
from viz.render.words import STAGE_TITLES

Scripts = dict[object, View]

_EXAMPLES_PER_CAUSE = 6


class TraceView:
    """`scripts` is kept filled with the last page's. Pass it on from one keystroke to the next."""

    def __init__(self, pipeline: Pipeline, trace: Trace, scripts: Scripts | None = None) -> None:
        self._scripts = {} if scripts is None else scripts
        self._pipeline = pipeline
        self._trace = trace
        self._views = TokenViews(pipeline)
        self.pages = paginate(trace)

    @cached_property
    def _differences(self) -> list[list[Difference]]:
        return [differences(self._pipeline, self._trace, s) for s in self._trace.sequences]

    def summary(self) -> View:
        """What holds for the whole text."""
        trace = self._trace
        return {
            "characters": sum(len(sequence.text) for sequence in trace.sequences),
            "ids": trace.ids,
            "lost": trace.lost_characters,
            "differences": sum(map(len, self._differences)),
            "pages": len(self.pages),
            "spellingNote": self._spelling_note(),
        }

    def page(self, number: int) -> View:
        trace, page = self._trace, self.pages[number]
        segments = {window.sequence.index: Segments(window, trace.losses) for window in page}

        def tokens_of(runs: list[Run]) -> list[View]:
            shown = runs_on(self.pages, number, runs)
            return [view for run in shown for view in self._views.of_run(trace, run)]

        stages = stage_rows(trace, page, segments, tokens_of)
        # The last stage that changed the tokens has the final ones, so they are sent once.
        final = next(row for row in reversed(stages) if "tokens" in row)
        tokens, final["tokens"] = final["tokens"], "final"
        return {
            "number": number,
            "tokens": tokens,
            "source": [part for window in segments.values() for part in window.source()],
            "stages": stages,
            **self._words(page),
            **self._round_trip(page, segments),
        }

    def _words(self, page: Page) -> View:
        """Each word on the page, and the index of its script. Equal words share one."""
        words = []
        scripts: list[View] = []
        known: dict[object, int] = {}
        for sequence, span, (first, last) in page:
            for index, part in pieces_within(sequence.pieces, span):
                piece, encoded = sequence.pieces[index], sequence.results[index]
                base, size = sequence.first_tokens[index], len(encoded.ids)
                tokens = (min(max(first - base, 0), size), max(min(last - base, size), 0))
                drops = any(kind == "dropped" for _, _, kind in encoded.lost)
                if piece.token_id is not None or not (tokens[0] < tokens[1] or drops):
                    continue
                key = (self._pipeline, piece.text, part, tokens)
                if key not in known:
                    known[key] = len(scripts)
                    scripts.append(
                        self._scripts.get(key)
                        or word_script(self._views, piece.text, encoded, (tokens, part))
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

    def _differences_in(self, window: Window) -> list[Difference]:
        first, last = window.span
        is_last = last == len(window.sequence.text)
        return [
            difference
            for difference in self._differences[window.sequence.index]
            if (difference.span[0] < last or is_last)
            and (difference.span[1] > first or difference.span[0] >= first)
        ]

    def _round_trip(self, page: Page, segments: dict[int, Segments]) -> View:
        """The decoded text, unless it is the same as the source, and the differences by cause."""
        if not any(self._differences):
            return {"decoded": None, "causes": []}
        decoded = []
        causes: dict[object, View] = {}
        for window in page:
            sequence = window.sequence
            found = self._differences_in(window)
            decoded += segments[sequence.index].decoded(found)
            blame = Blame(self._trace, sequence, window.span)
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

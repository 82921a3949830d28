"""What every source becomes: a stream of numbered lines, each in a group."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from viz.analysis.wording import listed
from viz.core.errors import TokenizerError, quote

MAX_GROUPS = 500  # in a file or folder; more is a column that was not meant to give groups


class Line(NamedTuple):
    group: str
    number: int
    text: str


class Corpus:
    """Iterating gives the lines that hold text, and keeps none of them.

    A line's number counts from 1 and is its place in the source, such as its line in the file.
    Each pass reads the source again, so a corpus made from an iterator can be read only once.
    `sizes` and `notes` are complete after a pass.
    """

    def __init__(
        self,
        read: Callable[[], Iterable[Line]],
        *,
        name: str | None = None,
        groups: Sequence[str] = (),
        notes: Sequence[str] = (),
        unit: str = "line",
        share_read: Callable[[], float | None] = lambda: None,
        drops_line_breaks: bool = False,
    ) -> None:
        self.name = name  # of the file, folder or table; None for lines given in Python
        self.unit = unit  # what a line's number counts: "line", "row" or "item"
        self.share_read = share_read  # of the running pass; None if the size is unknown
        self.sizes = dict.fromkeys(groups, 0)  # lines of text in each group, in the groups' order
        self.notes = list(notes)  # how the source was read, as sentences
        self.drops_line_breaks = drops_line_breaks  # the lines were cut from a running text
        self._read = read
        self._known_groups = tuple(groups)
        self._first_notes = tuple(notes)

    def __iter__(self) -> Iterator[Line]:
        sizes = dict.fromkeys(self._known_groups, 0)
        for line in self._read():
            if line.text:
                sizes[line.group] = sizes.get(line.group, 0) + 1
                yield line
        self._finish(sizes)

    @property
    def groups(self) -> dict[str, list[str]]:
        """Every group's lines. This holds them all in memory, so it suits a small corpus."""
        found: dict[str, list[str]] = {}
        for line in self:
            found.setdefault(line.group, []).append(line.text)
        return {group: found.get(group, []) for group in self.sizes}

    def only(self, group: str) -> "Corpus":
        """The lines of one group. Reading it raises if there is no such group."""

        def read() -> Iterator[Line]:
            yield from (line for line in self if line.group == group)
            if group not in self.sizes:
                known = listed([quote(name) for name in self.sizes], limit=20)
                raise TokenizerError(f"the corpus has no group {quote(group)}; it has {known}")

        return Corpus(
            read,
            name=self.name,
            groups=[group],
            notes=[*self.notes, f"Only the group {quote(group)} is read."],
            unit=self.unit,
            share_read=self.share_read,
            drops_line_breaks=self.drops_line_breaks,
        )

    def line_break_note(self) -> list[str]:
        """A warning for counts, which are lower than those of the whole file."""
        if not self.drops_line_breaks or max(self.sizes.values()) < 2:
            return []
        return ["Each line is counted on its own, so line breaks are not in the count."]

    def size_note(self) -> list[str]:
        """A warning for comparisons, if the groups are not of one size."""
        sizes = self.sizes
        few, many = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
        if sizes[few] == sizes[many]:
            return []
        return [
            f"The groups differ in their lines of text ({sizes[many]:,} in {quote(many)}, "
            f"{sizes[few]:,} in {quote(few)}), so the premium also reflects their size."
        ]

    def _finish(self, sizes: dict[str, int]) -> None:
        if self.name is None:  # the caller named these groups, so even an empty one stays
            self.sizes = sizes
            return
        if not any(sizes.values()):
            raise TokenizerError(f"{quote(self.name)}: there is no text in it")
        self.sizes = {group: size for group, size in sizes.items() if size}
        empty = [group for group, size in sizes.items() if not size]
        self.notes = [
            *self._first_notes,
            *_look_alikes(self.sizes),
            *(f"{quote(group)} has no text, and was left out." for group in empty),
        ]


def _look_alikes(groups: Iterable[str]) -> Iterator[str]:
    """`EN` beside `en` is probably a slip, but only the user can say."""
    seen: dict[str, str] = {}
    for group in groups:
        first = seen.setdefault(unicodedata.normalize("NFKC", group).casefold().rstrip("."), group)
        if first != group:
            yield f"{quote(first)} and {quote(group)} are spelled differently, so are two groups."

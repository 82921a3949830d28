"""From a merge's slot, which never changes, to its position among the symbols of that moment."""

from collections.abc import Iterable, Iterator

from viz.core.models.merge_loop import Applied


def positions(merges: Iterable[Applied], slots: int) -> Iterator[int]:
    """A merge's position is its left slot, less the slots before it that merges have emptied."""
    emptied = _SlotSet(slots)
    for _, left, right in merges:
        yield left - emptied.count_before(left)
        emptied.add(right)


class _SlotSet:
    """A Fenwick tree: node `n` counts the members among the `n & -n` slots before slot `n`."""

    def __init__(self, slots: int) -> None:
        self._nodes = [0] * (slots + 1)

    def add(self, slot: int) -> None:
        nodes, node = self._nodes, slot + 1
        while node < len(nodes):
            nodes[node] += 1
            node += node & -node

    def count_before(self, slot: int) -> int:
        count, node = 0, slot
        while node:
            count += self._nodes[node]
            node -= node & -node
        return count

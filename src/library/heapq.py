"""`heapq.merge`, which is a generator."""

from __future__ import annotations

from typing import Any

from _native import heapify, heappop, heapreplace

__all__ = ["merge"]


class Head:
    """The next item of one input. Of equal items, the earlier input's comes first."""

    def __init__(self, rank: int, item: Any, rest: Any, key: Any, reverse: bool) -> None:
        self.rank, self.item, self.rest, self.reverse = rank, item, rest, reverse
        self.key = item if key is None else key(item)

    def __lt__(self, other: Head) -> Any:
        if self.key == other.key:
            return self.rank < other.rank
        return other.key < self.key if self.reverse else self.key < other.key


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Any:
    heads = []
    for rank, rest in enumerate(map(iter, iterables)):
        for item in rest:
            heads.append(Head(rank, item, rest, key, reverse))
            break
    heapify(heads)
    while heads:
        first = heads[0]
        yield first.item
        for item in first.rest:
            heapreplace(heads, Head(first.rank, item, first.rest, key, reverse))
            break
        else:
            heappop(heads)

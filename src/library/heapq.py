"""`heapq.merge`, which is a generator."""

from __future__ import annotations

from typing import Any

from _native import heapify, heappop, heapreplace

__all__ = ["merge"]


class Descending:
    """A key whose order is turned round."""

    def __init__(self, key: Any) -> None:
        self.key = key

    def __eq__(self, other: Any) -> Any:
        return self.key is other.key or self.key == other.key

    def __lt__(self, other: Descending) -> Any:
        return other.key < self.key


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Any:
    def head(rank: int, item: Any, rest: Any) -> Any:
        """The next item of one input. Of equal items, the earlier input's comes first."""
        order = item if key is None else key(item)
        return Descending(order) if reverse else order, rank, item, rest

    heads = []
    for rank, rest in enumerate(map(iter, iterables)):
        for item in rest:
            heads.append(head(rank, item, rest))
            break
    heapify(heads)
    while len(heads) > 1:
        _, rank, item, rest = heads[0]
        yield item
        for item in rest:
            heapreplace(heads, head(rank, item, rest))
            break
        else:
            heappop(heads)
    # The last input's items need no keys.
    for _, _, item, rest in heads:
        yield item
        yield from rest

"""`heapq.merge`, which is a generator."""

from __future__ import annotations

from typing import Any

from _native import _heapify_max, _heappop_max, _heapreplace_max, heapify, heappop, heapreplace

__all__ = ["merge"]


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Any:
    arrange, pop, replace = (_heapify_max, _heappop_max, _heapreplace_max) if reverse else (heapify, heappop, heapreplace)
    # The next item of each input. Of equal items, the rank puts the earlier input's first.
    heads = []
    for rank, rest in enumerate(map(iter, iterables)):
        for item in rest:
            heads.append((item if key is None else key(item), -rank if reverse else rank, item, rest))
            break
    arrange(heads)
    while len(heads) > 1:
        _, rank, item, rest = heads[0]
        yield item
        for item in rest:
            replace(heads, (item if key is None else key(item), rank, item, rest))
            break
        else:
            pop(heads)
    # The last input's items need no keys.
    for _, _, item, rest in heads:
        yield item
        yield from rest

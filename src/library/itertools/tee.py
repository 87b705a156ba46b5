"""`itertools.tee`. The copies follow one chain of items, so an item is kept only until the last copy has passed it."""

from __future__ import annotations

from typing import Any

__all__ = ["tee"]


class _Source:
    __slots__ = ("is_reading", "items")

    def __init__(self, items: Any) -> None:
        self.items, self.is_reading = items, False

    def read(self) -> Any:
        if self.is_reading:
            raise RuntimeError("cannot re-enter the tee iterator")
        self.is_reading = True
        try:
            return next(self.items)
        except StopIteration:
            raise StopIteration from None
        finally:
            self.is_reading = False


class _tee:
    """A link is empty until its item has been read. Then it holds the item and the next link."""

    __slots__ = ("_link", "_source")

    def __init__(self, source: _Source, link: list[Any]) -> None:
        self._source, self._link = source, link

    def __iter__(self) -> _tee:
        return self

    def __next__(self) -> Any:
        link = self._link
        if not link:
            link += [self._source.read(), []]
        item, self._link = link
        return item

    def __copy__(self) -> _tee:
        return _tee(self._source, self._link)


def tee(iterable: Any, n: int = 2, /) -> tuple[_tee, ...]:
    places = range(n)
    if places.stop < 0:
        raise ValueError("n must be >= 0")
    if not places:
        return ()
    items = iter(iterable)
    start = items if isinstance(items, _tee) else _tee(_Source(items), [])
    return tuple([start.__copy__() for _ in places])

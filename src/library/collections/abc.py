"""`collections.abc`: what `isinstance` can ask of a container, and the methods that follow from a few."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from collections import deque
from typing import Any

from _native import _alias

__all__ = [
    "Callable", "Collection", "Container", "Generator", "Hashable", "ItemsView", "Iterable", "Iterator", "KeysView",
    "Mapping", "MappingView", "MutableMapping", "MutableSequence", "MutableSet", "Reversible", "Sequence", "Set",
    "Sized", "ValuesView",
]  # fmt: skip

_NOTHING: Any = object()


def _not_overridden(self: Any, *arguments: Any) -> Any:
    """Stands for each method that a subclass must supply."""
    raise NotImplementedError


_required: Any = abstractmethod(_not_overridden)
_subscript: Any = classmethod(_alias)


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    _recognised_by = "__hash__"
    __class_getitem__ = _subscript
    __hash__ = _required


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    _recognised_by = "__call__"
    __class_getitem__ = _subscript
    __call__ = _required


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    _recognised_by = "__len__"
    __class_getitem__ = _subscript
    __len__ = _required


class Container(metaclass=ABCMeta):
    __slots__ = ()
    _recognised_by = "__contains__"
    __class_getitem__ = _subscript
    __contains__ = _required


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    _recognised_by = "__iter__"
    __class_getitem__ = _subscript
    __iter__ = _required


class Reversible(Iterable):
    __slots__ = ()
    _recognised_by = "__iter__ __reversed__"
    __reversed__ = _required


class Iterator(Iterable):
    __slots__ = ()
    _recognised_by = "__iter__ __next__"
    __next__ = _required

    def __iter__(self) -> Any:
        return self


class Generator(Iterator):
    __slots__ = ()
    _recognised_by = "__iter__ __next__ send throw close"
    __lacks__ = "close"
    send = throw = _required

    def __next__(self) -> Any:
        return self.send(None)


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    _recognised_by = "__len__ __iter__ __contains__"


class Sequence(Reversible, Collection):
    __slots__ = ()
    __matches_as__ = "sequence"
    __getitem__ = _required

    def __iter__(self) -> Any:
        return (item for _, item in _numbered(self, 0))

    def __reversed__(self) -> Any:
        return (self[at] for at in range(len(self) - 1, -1, -1))

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> Any:
        if stop is not None and stop < 0:
            stop += len(self)
        for at, item in _numbered(self, max(len(self) + start, 0) if start < 0 else start, stop):
            if item is value or item == value:
                return at
        raise ValueError

    def count(self, value: Any) -> int:
        return [item for item in self].count(value)


def _numbered(sequence: Any, at: int, stop: int | None = None) -> Any:
    while stop is None or at < stop:
        try:
            item = sequence[at]
        except IndexError:
            return
        yield at, item
        at += 1


class MutableSequence(Sequence):
    __slots__ = ()
    __setitem__ = __delitem__ = insert = _required

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def reverse(self) -> None:
        last = len(self) - 1
        for at in range((last + 1) // 2):
            self[at], self[last - at] = self[last - at], self[at]

    def clear(self) -> None:
        _drain(self.pop, IndexError)


def _drain(pop: Any, when_empty: Any) -> None:
    try:
        while True:
            pop()
    except when_empty:
        pass


def _between(kind: Any, operation: Any) -> Any:
    """An operator that leaves it to the other operand, unless that is of this kind."""
    return lambda self, other: operation(self, other) if isinstance(other, kind()) else NotImplemented


def _is_within(inner: Any, outer: Any) -> bool:
    return len(inner) <= len(outer) and all(item in outer for item in inner)


class Set(Collection):
    __slots__ = ()
    __lacks__ = "_hash"

    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def _as_set(self, other: Any) -> Any:
        return other if isinstance(other, Set) else self._from_iterable(other)

    def _keeping(self, items: Any, other: Any, is_shared: bool) -> Any:
        return self._from_iterable(item for item in items if (item in other) == is_shared)

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    __le__ = _between(lambda: Set, _is_within)
    __ge__ = _between(lambda: Set, lambda self, other: _is_within(other, self))
    __lt__ = _between(lambda: Set, lambda self, other: len(self) < len(other) and _is_within(self, other))
    __gt__ = _between(lambda: Set, lambda self, other: len(self) > len(other) and _is_within(other, self))
    __eq__ = _between(lambda: Set, lambda self, other: len(self) == len(other) and _is_within(self, other))
    __and__ = _between(lambda: Iterable, lambda self, other: self._keeping(other, self, True))
    __or__ = _between(lambda: Iterable, lambda self, other: self._from_iterable(iter([*self, *other])))
    __sub__ = _between(lambda: Iterable, lambda self, other: self._keeping(self, self._as_set(other), False))
    __rsub__ = _between(lambda: Iterable, lambda self, other: self._keeping(self._as_set(other), self, False))
    __xor__ = _between(lambda: Iterable, lambda self, it: (self - (other := self._as_set(it))) | (other - self))
    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class MutableSet(Set):
    __slots__ = ()
    add = discard = _required

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def clear(self) -> None:
        _drain(self.pop, KeyError)

    def __ior__(self, other: Any) -> Any:  # type: ignore[misc]
        for value in other:
            self.add(value)
        return self

    def __isub__(self, other: Any) -> Any:  # type: ignore[misc]
        for value in list(other):
            self.discard(value)
        return self

    def __iand__(self, other: Any) -> Any:  # type: ignore[misc]
        return self.__isub__(self - other)

    def __ixor__(self, other: Any) -> Any:  # type: ignore[misc]
        for value in list(self._as_set(other)):
            (self.discard if value in self else self.add)(value)
        return self


class Mapping(Collection):
    __slots__ = ()
    __matches_as__ = "mapping"
    __getitem__ = _required
    __reversed__ = None
    __eq__ = _between(lambda: Mapping, lambda self, other: dict(self.items()) == dict(other.items()))

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _NOTHING) is not _NOTHING

    def keys(self) -> Any:
        return KeysView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)


class MutableMapping(Mapping):
    __slots__ = ()
    __setitem__ = __delitem__ = _required

    def pop(self, key: Any, default: Any = _NOTHING) -> Any:
        value = self[key] if default is _NOTHING else Mapping.get(self, key, _NOTHING)
        if value is _NOTHING:
            return default
        del self[key]
        return value

    def popitem(self) -> Any:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        _drain(self.popitem, KeyError)

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        for key, value in ((key, other[key]) for key in other.keys()) if hasattr(other, "keys") else other:
            self[key] = value
        for key, value in kwds.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _NOTHING)
        if value is _NOTHING:
            value = self[key] = default
        return value


class MappingView(Sized):
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    _from_iterable: Any = set

    def __iter__(self) -> Any:
        yield from self._mapping

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping


class ValuesView(MappingView, Collection):
    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)


class ItemsView(MappingView, Set):
    _from_iterable: Any = set

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)

    def __contains__(self, item: Any) -> bool:
        key, value = item
        return value in [Mapping.get(self._mapping, key, _NOTHING)]


_BUILT_IN: list[tuple[Any, list[type]]] = [
    (MutableSequence, [list, deque]),
    (Sequence, [tuple, str, bytes, range]),
    (MutableSet, [set]),
    (Set, [frozenset]),
    (MutableMapping, [dict]),
    (KeysView, [type({}.keys())]),
    (ValuesView, [type({}.values())]),
    (ItemsView, [type({}.items())]),
]
for _abstract, _built_in in _BUILT_IN:
    for _class in _built_in:
        _abstract.register(_class)

"""`collections.OrderedDict`."""

from __future__ import annotations

from typing import Any

from _native import _OrderedMethods

__all__ = ["OrderedDict"]

_printing: list[Any] = []


class OrderedDict(dict[Any, Any]):
    keys, values, items = _OrderedMethods.keys, _OrderedMethods.values, _OrderedMethods.items
    move_to_end, pop, popitem = _OrderedMethods.move_to_end, _OrderedMethods.pop, _OrderedMethods.popitem

    def __init__(self, other: Any = (), /, **kwargs: Any) -> None:
        if type(other) is not tuple or other or kwargs:
            OrderedDict.update(self, other, **kwargs)

    def update(self, other: Any = (), /, **kwargs: Any) -> None:
        if type(self) is OrderedDict and type(other) in (dict, OrderedDict):
            dict.update(self, other, **kwargs)
            return
        pairs = [(key, other[key]) for key in other.keys()] if hasattr(other, "keys") else other
        for source in pairs, kwargs.items():
            for pair in map(tuple, source):
                if len(pair) < 2:
                    raise ValueError(f"need more than {'1 value' if pair else '0 values'} to unpack")
                key, value = pair
                self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def copy(self) -> Any:
        return type(self)(self)

    def __eq__(self, other: Any) -> Any:
        is_equal = dict.__eq__(self, other)
        return is_equal and list(self) == list(other) if isinstance(other, OrderedDict) else is_equal

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __ior__(self, other: Any) -> Any:
        OrderedDict.update(self, other)
        return self

    def __or__(self, other: Any) -> Any:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        if any(outer is self for outer in _printing):
            return "..."
        _printing.append(self)
        try:
            entries = {key: self[key] for key in list(self.keys())}
            return f"{type(self).__name__}({entries or ''})"
        finally:
            _printing.pop()

"""`functools.cached_property`."""

from __future__ import annotations

from typing import Any

__all__ = ["cached_property"]


class cached_property:
    """It has no `__set__`, so the answer that it leaves in the object hides it from then on."""

    def __init__(self, func: Any) -> None:
        self.func, self.__doc__ = func, func.__doc__

    def __set_name__(self, owner: Any, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        if not hasattr(instance, "__dict__"):
            kind = type(instance).__name__
            raise TypeError(f"No '__dict__' attribute on {kind!r} instance to cache {self.attrname!r} property.")
        answer = vars(instance)[self.attrname] = self.func(instance)
        return answer

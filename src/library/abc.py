"""`abc`. The interpreter refuses an instance of a class whose `__abstractmethods__` is not empty."""

from __future__ import annotations

from typing import Any

from _native import _member, _own_members

__all__ = ["ABC", "ABCMeta", "abstractmethod", "abstractproperty", "update_abstractmethods"]


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def abstractproperty(fget: Any) -> Any:
    return property(abstractmethod(fget))


def update_abstractmethods(cls: Any) -> Any:
    if isinstance(cls, ABCMeta):
        inherited = [name for base in cls.__bases__ for name in getattr(base, "__abstractmethods__", ())]
        members = {name: _member(cls, name) for name in inherited} | _own_members(cls)
        abstract = [name for name, member in members.items() if getattr(member, "__isabstractmethod__", False)]
        cls.__abstractmethods__ = frozenset(abstract)
    return cls


# The classes that count as subclasses of each abstract class, without inheriting from it.
_registered: dict[type, list[type]] = {}
_answers: dict[type, dict[type, bool]] = {}


class ABCMeta(type):
    __abstractmethods__: frozenset[str]

    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **kwargs: Any) -> Any:
        return update_abstractmethods(super().__new__(mcls, name, bases, namespace, **kwargs))

    def register(cls, subclass: Any) -> Any:
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if not issubclass(subclass, cls):
            if issubclass(cls, subclass):
                raise RuntimeError("Refusing to create an inheritance cycle")
            _registered.setdefault(cls, []).append(subclass)
            _answers.clear()
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        try:
            return _answers[cls][type(instance)]
        except KeyError:
            pass
        return cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        answers = _answers.setdefault(cls, {})
        if subclass not in answers:
            answers[subclass] = _counts_as(subclass, cls)
        return answers[subclass]


def _counts_as(subclass: Any, cls: Any) -> bool:
    # A class of `collections.abc` lists the methods that are enough.
    methods = _own_members(cls).get("_recognised_by", "").split()
    if cls in subclass.__mro__ or (methods and all(_member(subclass, name) for name in methods)):
        return True
    return any(cls in base.__mro__ and issubclass(subclass, tuple(known)) for base, known in _registered.items())


class ABC(metaclass=ABCMeta):
    __slots__ = ()

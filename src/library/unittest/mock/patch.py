"""`unittest.mock`: `patch`, and the names from `mocks.py`."""

from __future__ import annotations

from functools import wraps
from typing import Any
from unittest._mocks import ANY, DEFAULT, MagicMock, Mock, PropertyMock, call, mock_open, refuse_specs

from _native import _in_force, _is_built_in, _own_members, _patch_by_name, _patch_object, unsupported

__all__ = ["ANY", "DEFAULT", "MagicMock", "Mock", "PropertyMock", "call", "mock_open", "patch"]

_started: list[_patch] = []
# The patches that each wrapper applies, by a token of its own. On the wrapper, a student could reach a teacher's.
_patchings: dict[object, list[_patch]] = {}


class _patch:
    """`rights` finds and changes the target with the trust of whoever asked for the patch."""

    def __init__(
        self,
        rights: Any,
        find_target: Any,
        attribute: str,
        /,
        new: Any = DEFAULT,
        spec: Any = None,
        create: bool = False,
        spec_set: Any = None,
        autospec: Any = None,
        new_callable: Any = None,
        **kwargs: Any,
    ) -> None:
        refuse_specs(spec=spec, spec_set=spec_set, autospec=autospec)
        if new is not DEFAULT and new_callable is not None:
            raise ValueError("Cannot use 'new' and 'new_callable' together")
        self._rights, self._find_target, self.attribute = rights, find_target, attribute
        self.new, self.create, self.new_callable, self.kwargs = new, create, new_callable or MagicMock, kwargs
        self._undo: Any = None

    def _stand_in(self) -> Any:
        if self.new is not DEFAULT and self.kwargs:
            raise TypeError("Can't pass kwargs to a mock we aren't creating")
        if self.new is not DEFAULT:
            return self.new
        is_mock = isinstance(self.new_callable, type) and issubclass(self.new_callable, Mock)
        return self.new_callable(**({"name": self.attribute} if is_mock else {}) | self.kwargs)

    def __enter__(self) -> Any:
        if self._undo:
            raise RuntimeError("Patch is already started")
        target, name = self._find_target(), self.attribute
        own = _own_members(target)
        original = own[name] if name in own else getattr(target, name, DEFAULT)
        hides_built_in = type(target).__name__ == "module" and _is_built_in(name)
        if original is DEFAULT and not self.create and not hides_built_in:
            raise AttributeError(f"{target} does not have the attribute {name!r}")
        stand_in = self._stand_in()
        self._rights.set(target, name, stand_in)
        self._undo = target, original, name in own
        _in_force().append(self)
        return stand_in

    def __exit__(self, *failure: Any) -> Any:
        if not self._undo:
            return None
        (target, original, was_own), self._undo = self._undo, None
        _remove(_in_force(), self)
        if not was_own:
            self._rights.delete(target, self.attribute)
        if was_own or (original is not DEFAULT and not hasattr(target, self.attribute)):
            self._rights.set(target, self.attribute, original)
        return False

    def start(self) -> Any:
        stand_in = self.__enter__()
        _started.append(self)
        return stand_in

    def stop(self) -> Any:
        return self.__exit__() if _remove(_started, self) else None

    def __call__(self, func: Any) -> Any:
        if isinstance(func, type):
            for name in dir(func):
                if name.startswith("test") and callable(getattr(func, name)):
                    setattr(func, name, self._twin()(getattr(func, name)))
            return func
        # Stacked patches share one wrapper, so that the lowest passes its mock first.
        token = getattr(func, "_mock_token", None)
        if type(token) is object and token in _patchings:
            _patchings[token].append(self)
            return func
        token = object()
        patchings = _patchings[token] = [self]

        def patched(*args: Any, **kwargs: Any) -> Any:
            return _call_within(patchings, func, args, kwargs)

        vars(wraps(func)(patched)).update(_mock_token=token)
        return patched

    def _twin(self) -> _patch:
        twin = object.__new__(_patch)
        vars(twin).update(vars(self), _undo=None)
        return twin


def _remove(patches: list[Any], one: Any) -> bool:
    """By identity, since `==` would show a teacher's patch, and its rights, to a student's `__eq__`."""
    places = [at for at, other in enumerate(patches) if other is one]
    if places:
        del patches[places[-1]]
    return bool(places)


def _call_within(patchings: list[Any], func: Any, args: Any, kwargs: Any) -> Any:
    if not patchings:
        return func(*args, **kwargs)
    with patchings[0] as stand_in:
        return _call_within(patchings[1:], func, (*args, stand_in) if patchings[0].new is DEFAULT else args, kwargs)


class _Patcher:
    """`patch`. Its entrances are in Rust, which notes who is calling and goes on to the methods here."""

    __slots__ = ()
    __lacks__ = "TEST_PREFIX dict multiple"
    __call__ = _patch_by_name
    object = _patch_object

    def _by_name(self, rights: Any, /, target: Any, *args: Any, **kwargs: Any) -> _patch:
        if not isinstance(target, str) or "." not in target:
            raise TypeError(f"Need a valid target to patch. You supplied: {target!r}")
        owner, attribute = target.rsplit(".", 1)
        if owner == "builtins" and attribute not in _own_members(rights.find(owner)):
            unsupported(f"Patching `{target}`", "Of the built-ins, `input`, `print` and `open` can be patched.")
        return _patch(rights, lambda: rights.find(owner), attribute, *args, **kwargs)

    def _object(self, rights: Any, /, target: Any, attribute: str, *args: Any, **kwargs: Any) -> _patch:
        if type(target) is str:
            raise TypeError(f"{target!r} must be the actual object to be patched, not a str")
        return _patch(rights, lambda: target, attribute, *args, **kwargs)

    def stopall(self) -> None:
        while _started:
            _started[-1].stop()


patch = _Patcher()

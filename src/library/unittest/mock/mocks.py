"""The mocks of `unittest.mock`, and the record of their calls."""

from __future__ import annotations

from io import StringIO
from typing import Any

from _native import _own_members, raise_with_help, unsupported

__all__ = ["ANY", "DEFAULT", "MagicMock", "Mock", "PropertyMock", "call", "mock_open", "refuse_specs"]
# Where programs find these classes.
__name__ = "unittest.mock"


class _SentinelObject:
    def __repr__(self) -> str:
        return "sentinel.DEFAULT"


class _ANY:
    def __eq__(self, other: Any) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


DEFAULT: Any = _SentinelObject()
ANY = _ANY()


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _joined(outer: str, inner: str) -> str:
    return outer + inner if not outer or not inner or inner.startswith("(") else f"{outer}.{inner}"


def _spell_call(name: str, args: Any, kwargs: Any) -> str:
    return f"{name}({', '.join([*map(repr, args), *(f'{key}={value!r}' for key, value in kwargs.items())])})"


class _CallPath:
    """`call`, or `call.name` before it is called."""

    __lacks__ = "call_list"

    def __init__(self, path: str) -> None:
        self._mock_path = path

    def __getattr__(self, name: str) -> Any:
        if name in ("__deepcopy__", "__isabstractmethod__", "__wrapped__", "_fields"):
            raise AttributeError(name)
        return _CallPath(_joined(self._mock_path, name))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return _Call((self._mock_path, args, kwargs))

    def __repr__(self) -> str:
        return _joined("call", self._mock_path) if self._mock_path[:1] in "(" else self._mock_path


class _Call(tuple[Any, ...]):
    """`(path, args, kwargs)`. A mock's `call_args` leave out the path."""

    __lacks__ = "call_list"
    args = property(lambda self: self[-2])
    kwargs = property(lambda self: self[-1])
    _mock_path = property(lambda self: self[0] if len(self) == 3 else "")

    def __eq__(self, other: Any) -> bool:
        other = other() if isinstance(other, _CallPath) else other
        if not hasattr(type(other), "__len__"):
            return NotImplemented
        parts = list(other)
        if len(parts) > 3:
            return False
        # A shorter one may leave out any of the three.
        path = parts.pop(0) if len(parts) == 3 or (parts and isinstance(parts[0], str)) else ""
        if len(parts) < 2:
            parts = [parts[0], {}] if parts and isinstance(parts[0], tuple) else [(), *(parts or [{}])]
        args, kwargs = parts
        return bool((not self._mock_path or path == self._mock_path) and (args, kwargs) == self[-2:])

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __getattr__(self, name: str) -> Any:
        return getattr(_CallPath(self._mock_path + "()"), name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return _Call((self._mock_path + "()", args, kwargs))

    def __repr__(self) -> str:
        return _spell_call(_joined("call", self._mock_path), *self[-2:])


call = _CallPath("")


class _CallList(list[Any]):
    def __contains__(self, wanted: Any) -> bool:
        if not isinstance(wanted, list):
            return super().__contains__(wanted)
        calls = list(wanted)
        return any(self[at : at + len(calls)] == calls for at in range(len(self) - len(calls) + 1))

    def __repr__(self) -> str:
        on_one_line = super().__repr__()
        return on_one_line if len(on_one_line) <= 80 else "[" + ",\n ".join(map(repr, self)) + "]"


def _is_exception(value: Any) -> bool:
    return isinstance(value, BaseException) or (isinstance(value, type) and issubclass(value, BaseException))


def refuse_specs(**options: Any) -> None:
    for name, given in options.items():
        if given is not None and given is not False:
            unsupported(f"A mock's `{name}`", "Leave it out: a mock takes any attribute.")


class Mock:
    __lacks__ = "attach_mock mock_add_spec"
    _mock_result: Any
    _mock_only: Any = None

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        # Each has a class of its own, to hold the special methods that it is given.
        return object.__new__(type(cls.__name__, (cls,), {"__module__": cls.__module__, "_mock_kind": cls}))

    def __init__(
        self,
        spec: Any = None,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        name: Any = None,
        spec_set: Any = None,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        refuse_specs(spec=spec, spec_set=spec_set)
        vars(self).update(_mock_name=name, _mock_parent=None, _mock_link="", _mock_children={}, _mock_wraps=wraps)
        vars(self).update(_mock_result=return_value, _mock_unsafe=unsafe)
        self._mock_forget()
        self.configure_mock(side_effect=side_effect, **kwargs)

    def _mock_forget(self) -> None:
        vars(self).update(called=False, call_count=0, call_args=None)
        vars(self).update(call_args_list=_CallList(), mock_calls=_CallList(), method_calls=_CallList())

    def configure_mock(self, /, **kwargs: Any) -> None:
        for path in sorted(kwargs, key=lambda path: path.count(".")):
            owner, (*way, last) = self, path.split(".")
            for name in way:
                owner = getattr(owner, name)
            setattr(owner, last, kwargs[path])

    def reset_mock(self, visited: Any = None, *, return_value: bool = False, side_effect: bool = False) -> None:
        visited = set() if visited is None else visited
        if id(self) in visited:
            return
        visited.add(id(self))
        self._mock_forget()
        if return_value and not _is_special(self._mock_link):
            self.return_value = DEFAULT
        if side_effect:
            self.side_effect = None
        for link, child in self._mock_children.items():
            if link != "()" and child is not None:
                child.reset_mock(visited, return_value=return_value, side_effect=side_effect)
        if isinstance(self._mock_result, Mock):
            self._mock_result.reset_mock(visited)

    def _mock_adopt(self, child: Any, link: str) -> Any:
        """A nameless mock becomes part of the one that it is assigned to, which then hears of its calls."""
        if isinstance(child, Mock) and child._mock_parent is None and not child._mock_name:
            if not any(child is outer for outer, _ in self._mock_lineage()):
                vars(child).update(_mock_parent=self, _mock_link=link, _mock_name=None if link == "()" else link)
                self._mock_children[link] = child
        return child

    def _mock_new_child(self, link: str, **options: Any) -> Any:
        kind = MagicMock if isinstance(self, PropertyMock) else self._mock_kind
        return self._mock_adopt(kind(**options), link)

    def _mock_lineage(self) -> list[tuple[Any, str]]:
        """This mock and those that it is part of, each with the path from there to here."""
        lineage = [(self, "")]
        while (inner := lineage[-1][0])._mock_parent is not None:
            lineage.append((inner._mock_parent, _joined(inner._mock_link, lineage[-1][1])))
        return lineage

    def __getattr__(self, name: str) -> Any:
        if name == "return_value":
            if self._mock_result is DEFAULT and self._mock_wraps is None:
                self._mock_result = self._mock_new_child("()")
            return self._mock_result
        if _is_special(name) or name.startswith("_mock_") or self._mock_children.get(name, self) is None:
            raise AttributeError(name)
        if self._mock_only and name not in self._mock_only:
            raise AttributeError(f"Mock object has no attribute {name!r}")
        is_like_assertion = name.startswith(("assert", "assret", "asert", "aseert", "assrt"))
        if not self._mock_unsafe and (is_like_assertion or f"assert_{name}" in _own_members(Mock)):
            advice = f"Use a spec for the mock if {name!r} is meant to be an attribute."
            raise AttributeError(f"{name!r} is not a valid assertion. {advice}")
        if name not in self._mock_children:
            self._mock_new_child(name, wraps=None if self._mock_wraps is None else getattr(self._mock_wraps, name))
        return self._mock_children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "return_value":
            name, value = "_mock_result", self._mock_adopt(value, "()")
        elif name == "side_effect":
            is_series = not callable(value) and hasattr(value, "__iter__")
            value = iter(value) if is_series else value
        elif _is_special(name) and name[2:-2] in _SPECIAL_METHODS:
            return setattr(type(self), name, self._mock_adopt(value, name))
        elif not name.startswith("_mock_"):
            self._mock_adopt(value, name)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        vars(self).pop(name, None)
        self._mock_children[name] = None

    def __repr__(self) -> str:
        root, path = self._mock_lineage()[-1]
        name = _joined(root._mock_name or "mock", path)
        return f"<{type(self).__name__}{'' if name == 'mock' else f' name={name!r}'} id='{id(self)}'>"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        vars(self).update(called=True, call_count=self.call_count + 1, call_args=_Call((args, kwargs)))
        self.call_args_list.append(self.call_args)
        for outer, path in self._mock_lineage():
            outer.mock_calls.append(_Call((path, args, kwargs)))
            if path and "()" not in path and not any(map(_is_special, path.split("."))):
                outer.method_calls.append(outer.mock_calls[-1])
        if (effect := self.side_effect) is not None:
            if callable(effect) and not _is_exception(effect):
                result = effect(*args, **kwargs)
            elif _is_exception(result := effect if _is_exception(effect) else self._mock_next(effect)):
                raise result
            if result is not DEFAULT:
                return result
        if self._mock_result is DEFAULT and self._mock_wraps is not None:
            return self._mock_wraps(*args, **kwargs)
        return self.return_value

    def _mock_next(self, results: Any) -> Any:
        try:
            return next(results)
        except StopIteration as error:
            name = self._mock_name or "mock"
            raise_with_help(error, f"`{name}` was called more often than the test has answers for in its `side_effect`.")

    def _mock_expect(self, holds: bool, expectation: str) -> None:
        if not holds:
            calls = f"\nCalls: {self.mock_calls!r}." if self.mock_calls else ""
            name = self._mock_name or "mock"
            raise AssertionError(f"Expected '{name}' to {expectation}. Called {self.call_count} times.{calls}")

    def assert_called(self) -> None:
        if not self.call_count:
            raise AssertionError(f"Expected '{self._mock_name or 'mock'}' to have been called.")

    def assert_not_called(self) -> None:
        self._mock_expect(self.call_count == 0, "not have been called")

    def assert_called_once(self) -> None:
        self._mock_expect(self.call_count == 1, "have been called once")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        if self.call_args is None or self.call_args != (args, kwargs):
            name = self._mock_name or "mock"
            actual = "not called." if self.call_args is None else _spell_call(name, *self.call_args)
            expected = _spell_call(name, args, kwargs)
            raise AssertionError(f"expected call not found.\nExpected: {expected}\n  Actual: {actual}")

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._mock_expect(self.call_count == 1, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        if not any(made == (args, kwargs) for made in self.call_args_list):
            raise AssertionError(f"{_spell_call(self._mock_name or 'mock', args, kwargs)} call not found")

    def assert_has_calls(self, calls: Any, any_order: bool = False) -> None:
        wanted, left, missing = _CallList(calls), list(self.mock_calls), []
        if not any_order and wanted not in self.mock_calls:
            raise AssertionError(f"Calls not found.\nExpected: {wanted}\n  Actual: {self.mock_calls}")
        for one in wanted:
            left.remove(one) if one in left else missing.append(one)
        if missing:
            name = self._mock_name or "mock"
            raise AssertionError(
                f"{name!r} does not contain all of {tuple(missing)!r} in its call list, found {left!r} instead"
            )


class _Magic:
    """A special method of `MagicMock`, which becomes a mock when it is first used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, mock: Any, kind: Any = None) -> Any:
        if mock is None:
            return self
        method = mock._mock_new_child(f"__{self.name}__")
        method.return_value = _RESULTS.get(self.name, DEFAULT)
        if self.name in ("hash", "str"):
            method.return_value = object.__hash__(mock) if self.name == "hash" else repr(mock)
        elif self.name == "iter":
            method.side_effect = lambda: iter([] if method._mock_result is DEFAULT else method._mock_result)
        elif self.name in ("eq", "ne"):
            is_equality = self.name == "eq"
            method.side_effect = lambda other: (
                DEFAULT if method._mock_result is not DEFAULT else is_equality if other is mock else NotImplemented
            )
        setattr(type(mock), f"__{self.name}__", method)
        return method


_RESULTS: dict[str, Any] = {
    "int": 1,
    "float": 1.0,
    "index": 1,
    "bool": True,
    "len": 0,
    "contains": False,
    "exit": False,
}
_RESULTS |= dict.fromkeys(["lt", "le", "gt", "ge"], NotImplemented)
_OPERATORS = "add sub mul matmul truediv floordiv mod lshift rshift and xor or pow".split()
_READY_MADE = [*_RESULTS, *"eq ne hash str iter next enter getitem setitem delitem neg pos abs invert round".split()]
_READY_MADE += ["divmod", "rdivmod", "trunc", "floor", "ceil"] + [
    side + name for name in _OPERATORS for side in ("", "r", "i")
]
_SPECIAL_METHODS = {*_READY_MADE, "repr", "format", "reversed", "missing", "get", "set"}

MagicMock: Any = type(
    "MagicMock", (Mock,), {f"__{name}__": _Magic(name) for name in _READY_MADE} | {"__module__": __name__}
)


class PropertyMock(Mock):
    def __get__(self, owner: Any, kind: Any = None) -> Any:
        return self()

    def __set__(self, owner: Any, value: Any) -> None:
        self(value)


_FILE_MEMBERS = """buffer close closed detach encoding errors fileno flush getbuffer getvalue isatty line_buffering name
    newlines read read1 readable readinto readinto1 readline readlines reconfigure seek seekable tell truncate writable
    write write_through writelines""".split()


def _reading(method: Any, read: Any) -> Any:
    """A side effect that gives way to the method's `return_value`, once a test has set one."""
    method.return_value = None
    return lambda *args: read(*args) if method.return_value is None else method.return_value


def mock_open(mock: Any = None, read_data: Any = "") -> Any:
    if isinstance(read_data, bytes):
        unsupported("`mock_open` with `bytes`")
    file, text = MagicMock(), StringIO(read_data)
    file._mock_only = _FILE_MEMBERS
    file.__enter__.return_value = file
    file.__exit__.side_effect = lambda *failure: (file.close(), None)[1]
    file.write.return_value = None
    for name in ("read", "readline", "readlines"):
        getattr(file, name).side_effect = _reading(getattr(file, name), getattr(text, name))
    file.__next__.side_effect = _reading(file.readline, text.__next__)
    file.__iter__.side_effect = lambda: iter(file.__next__.side_effect, None)
    mock = MagicMock(name="open") if mock is None else mock
    mock.return_value, mock.side_effect = file, lambda *args, **kwargs: text.seek(0) or DEFAULT
    return mock

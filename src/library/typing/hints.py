"""What brackets and `|` make of a type, and the variables that stand in for one."""

from __future__ import annotations

from typing import Any as Value

from _native import _own_members, unsupported

_NoneType = type(None)
_Alias: Value = type(list[int])
_UnionType: Value = type(int | str)


def _spell(kind: Value) -> str:
    if isinstance(kind, type):
        return kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
    if isinstance(kind, list):
        return f"[{', '.join(map(_spell, kind))}]"
    return "..." if kind is ... else repr(kind)


def _is_protocol_itself(kind: Value) -> bool:
    return isinstance(kind, type) and _spell(kind) == "typing.Protocol"


def _as_type(kind: Value) -> Value:
    return _NoneType if kind is None else ForwardRef(kind) if isinstance(kind, str) else kind


def _as_tuple(key: Value) -> tuple[Value, ...]:
    return key if isinstance(key, tuple) else (key,)


def get_origin(tp: Value) -> Value:
    if isinstance(tp, _GenericAlias) and tp._head is Annotated:
        return Annotated
    if isinstance(tp, (_GenericAlias, _SpecialGenericAlias, _Alias)):
        return tp.__origin__
    return _UnionType if isinstance(tp, _UnionType) else None


def get_args(tp: Value) -> Value:
    if not isinstance(tp, _GenericAlias):
        return tp.__args__ if isinstance(tp, (_Alias, _UnionType)) else ()
    if tp._head is Callable and not (len(tp._args) == 2 and (tp._args[0] is ... or isinstance(tp._args[0], ParamSpec))):
        return list(tp._args[:-1]), tp._args[-1]
    return tp._args


def _variables(kinds: Value) -> tuple[Value, ...]:
    """The type variables among and inside `kinds`."""
    found: list[Value] = []
    for kind in kinds:
        if isinstance(kind, _Variable):
            found.append(kind)
        elif isinstance(kind, (_GenericAlias, _Alias, _UnionType)):
            found += _variables(get_args(kind))
        elif isinstance(kind, list):
            found += _variables(kind)
    return tuple(dict.fromkeys(found))


def _substitute(kind: Value, values: Value) -> Value:
    if isinstance(kind, list):
        return [_substitute(item, values) for item in kind]
    if not _variables([kind]) or isinstance(kind, _Variable):
        return values[kind] if isinstance(kind, _Variable) else kind
    head = kind._head if isinstance(kind, _GenericAlias) else kind.__origin__ if isinstance(kind, _Alias) else Union
    return head[tuple(_substitute(argument, values) for argument in get_args(kind))]


def _check_count(owner: Value, actual: int, expected: int) -> None:
    if actual != expected:
        amount = "many" if actual > expected else "few"
        raise TypeError(f"Too {amount} arguments for {owner}; actual {actual}, expected {expected}")


def _arguments_for(owner: Value, key: Value) -> tuple[Value, ...]:
    """One for each of the owner's type variables."""
    given, variables = tuple(map(_as_type, _as_tuple(key))), owner.__parameters__
    if not variables:
        raise TypeError(f"{owner} is not a generic class")
    if not all(isinstance(variable, TypeVar) for variable in variables):
        unsupported("Subscripting a type that has a `ParamSpec` or a `TypeVarTuple`")
    given += tuple(variable.__default__ for variable in variables[len(given) :] if variable.has_default())
    _check_count(owner, len(given), len(variables))
    return given


class _Hint:
    def __or__(self, other: Value) -> Value:
        return Union[self, other]

    def __ror__(self, other: Value) -> Value:
        return Union[other, self]

    def __deepcopy__(self, memo: Value = None) -> Value:
        return self

    __copy__ = __deepcopy__


class ForwardRef(_Hint):
    def __init__(self, arg: str, *, module: str | None = None) -> None:
        self.__forward_arg__, self.__forward_module__ = arg, module

    def __eq__(self, other: Value) -> Value:
        return isinstance(other, ForwardRef) and self.__forward_arg__ == other.__forward_arg__

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)

    def __repr__(self) -> str:
        module = f", module={self.__forward_module__!r}" if self.__forward_module__ else ""
        return f"ForwardRef({self.__forward_arg__!r}{module})"


class _SpecialForm(_Hint):
    """A name such as `Optional`. `count` is how many arguments it takes, or -1 for any number."""

    def __init__(self, name: str, count: int) -> None:
        self.__name__, self._count = name, count

    def __repr__(self) -> str:
        return "typing." + self.__name__

    def __getitem__(self, key: Value) -> Value:
        name, given = self.__name__, _as_tuple(key)
        if self._count == 0:
            raise TypeError(f"{self} is not subscriptable")
        if self._count == 1 and isinstance(key, tuple):
            if name == "Optional":
                raise TypeError(f"{self} requires a single type. Got {key}.")
            raise TypeError(f"{self} accepts only single type. Got {key}.")
        if name == "Literal":
            values = [value for item in given for value in (item.__args__ if get_origin(item) is self else [item])]
            return _GenericAlias(self, tuple(value for value, _ in dict.fromkeys((v, type(v)) for v in values)))
        if name == "Annotated":
            return _GenericAlias(self, (_as_type(given[0]), *given[1:]))
        if name not in ("Optional", "Union"):
            return _GenericAlias(self, tuple(map(_as_type, given)))
        members: list[Value] = []
        kinds: Value = (*given, None) if name == "Optional" else given
        for kind in kinds:
            for member in kind.__args__ if get_origin(kind) in (Union, _UnionType) else [_as_type(kind)]:
                members += [] if member in members else [member]
        if not members:
            raise TypeError("Cannot take a Union of no types.")
        return members[0] if len(members) == 1 else _GenericAlias(Union, tuple(members))

    def __call__(self, /, *args: Value, **kwargs: Value) -> Value:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __instancecheck__(self, instance: Value) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __iter__(self) -> Value:
        unsupported("Looping over a name from `typing`")


class _SpecialGenericAlias(_SpecialForm):
    """A name such as `List`, which stands for a class."""

    @property
    def __origin__(self) -> Value:
        name = self.__name__
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if name in ("Match", "Pattern"):
            import re

            return getattr(re, name)
        if name in ("Counter", "DefaultDict", "Deque", "OrderedDict"):
            import collections

            return getattr(collections, name.lower() if name.startswith("De") else name)
        from collections import abc

        return getattr(abc, name.removeprefix("Abstract"))

    def __getitem__(self, key: Value) -> Value:
        given = _as_tuple(key)
        if self.__name__ == "Callable":
            if len(given) != 2:
                raise TypeError("Callable must be used as Callable[[arg, ...], result].")
            given = (*given[0], given[1]) if isinstance(given[0], list) else given
        elif self.__name__ == "Generator":
            given += (None,) * (3 - len(given))
        if self._count == 0:
            raise TypeError(f"{self} is not a generic class")
        if self._count > 0:
            _check_count(self, len(given), self._count)
        return _GenericAlias(self, tuple(map(_as_type, given)))

    def __call__(self, /, *args: Value, **kwargs: Value) -> Value:
        if self.__name__ in _BUILT_IN:
            raise TypeError(f"Type {self.__name__} cannot be instantiated; use {self.__name__.lower()}() instead")
        return self.__origin__(*args, **kwargs)

    def __instancecheck__(self, instance: Value) -> bool:
        return isinstance(instance, self.__origin__)

    def __subclasscheck__(self, subclass: Value) -> bool:
        return issubclass(subclass, self.__origin__)

    def __mro_entries__(self, bases: Value) -> Value:
        later = bases[[getattr(base, "_head", base) for base in bases].index(self) + 1 :]
        is_last = not any(isinstance(base, _Hint) or Generic in getattr(base, "__mro__", ()) for base in later)
        return (self.__origin__, Generic) if is_last else (self.__origin__,)


class _GenericAlias(_Hint):
    """One of the names above or a generic class, with what stood between its brackets."""

    def __init__(self, head: Value, args: tuple[Value, ...]) -> None:
        self._head, self._args = head, args

    @property
    def __origin__(self) -> Value:
        if self._head is Annotated:
            return self._args[0]
        return self._head.__origin__ if isinstance(self._head, _SpecialGenericAlias) else self._head

    @property
    def __args__(self) -> Value:
        return self._args[:1] if self._head is Annotated else self._args

    @property
    def __parameters__(self) -> Value:
        return _variables(self._args)

    def __getattr__(self, name: str) -> Value:
        if name == "__metadata__" and self._head is Annotated:
            return self._args[1:]
        if name == "__name__":
            return "Optional" if repr(self).startswith("typing.Optional") else self._head.__name__
        if name.startswith("__") or isinstance(self._head, _SpecialForm):
            raise AttributeError(name)
        return getattr(self._head, name)

    def __repr__(self) -> str:
        head, shown = self._head, list(get_args(self))
        if head is Union and len(shown) == 2 and _NoneType in shown:
            head = Optional
            shown.remove(_NoneType)
        return _spell(head) + (_spell(shown) if shown else "[()]")

    def _key(self) -> Value:
        if self._head is Literal:
            return frozenset((value, type(value)) for value in self._args)
        return frozenset(self._args) if self._head is Union else (self._head, self._args)

    def __eq__(self, other: Value) -> Value:
        other = Union[other] if isinstance(other, _UnionType) else other
        return self._key() == other._key() if isinstance(other, _GenericAlias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getitem__(self, key: Value) -> Value:
        return _substitute(self, dict(zip(self.__parameters__, _arguments_for(self, key), strict=True)))

    def __call__(self, /, *args: Value, **kwargs: Value) -> Value:
        return self._head(*args, **kwargs)

    def __instancecheck__(self, instance: Value) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, subclass: Value) -> bool:
        if self._head is not Union:
            raise TypeError("Subscripted generics cannot be used with class and instance checks")
        return issubclass(subclass, self._args)

    def __mro_entries__(self, bases: Value) -> Value:
        if isinstance(self._head, _SpecialGenericAlias):
            return self._head.__mro_entries__(bases)
        if isinstance(self._head, _SpecialForm):
            raise TypeError(f"Cannot subclass {self!r}")
        later = bases[bases.index(self) + 1 :]
        is_spare = any(map(_is_protocol_itself, bases)) or any(isinstance(base, _GenericAlias) for base in later)
        return () if self._head is Generic and is_spare else (self._head,)

    def __iter__(self) -> Value:
        unsupported("Looping over a name from `typing`")


class _NoDefaultType:
    def __repr__(self) -> str:
        return "typing.NoDefault"


NoDefault = _NoDefaultType()


class _Variable(_Hint):
    def __init__(
        self,
        name: str,
        *constraints: Value,
        bound: Value = None,
        default: Value = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        if not isinstance(name, str):
            raise TypeError(f"typevar() argument 'name' must be str, not {type(name).__name__}")
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        self.__name__, self.__infer_variance__ = name, infer_variance
        self.__covariant__, self.__contravariant__ = covariant, contravariant
        self._limit: Value = lambda: constraints or (None if bound is None else _as_type(bound))
        self._default: Value = None if default is NoDefault else lambda: default

    @classmethod
    def _declared(cls, name: str, limit: Value, default: Value) -> Value:
        """One in the brackets of a definition. Its parts come as functions, since they are evaluated when needed."""
        variable = cls(name, infer_variance=True)
        variable._limit, variable._default = limit or variable._limit, default
        return variable

    @property
    def __bound__(self) -> Value:
        return None if isinstance(limit := self._limit(), tuple) else limit

    @property
    def __constraints__(self) -> Value:
        return limit if isinstance(limit := self._limit(), tuple) else ()

    @property
    def __default__(self) -> Value:
        return self._default() if self._default else NoDefault

    def has_default(self) -> bool:
        return self._default is not None

    def __repr__(self) -> str:
        sign = "" if self.__infer_variance__ else "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return sign + self.__name__


class TypeVar(_Variable):
    pass


class ParamSpec(_Variable):
    __lacks__ = "args kwargs"


class TypeVarTuple(_Variable):
    def __repr__(self) -> str:
        return self.__name__

    def __iter__(self) -> Value:
        yield Unpack[self]


class Generic:
    __slots__ = ()
    __parameters__: Value

    def __class_getitem__(cls, key: Value) -> Value:
        if cls is not Generic and not _is_protocol_itself(cls):
            return _GenericAlias(cls, _arguments_for(cls, key))
        if not all(isinstance(given, _Variable) or get_origin(given) is Unpack for given in _as_tuple(key)):
            problem = "must all be type variables or parameter specification variables."
            raise TypeError(f"Parameters to {cls.__name__}[...] {problem}")
        return _GenericAlias(cls, _as_tuple(key))

    def __init_subclass__(cls, /, **kwargs: Value) -> None:
        super().__init_subclass__(**kwargs)
        bases = _own_members(cls).get("__orig_bases__", ())
        cls.__parameters__ = _variables([base for base in bases if get_origin(base) is Generic] or bases)


_BUILT_IN = {"Dict": dict, "FrozenSet": frozenset, "List": list, "Set": set, "Tuple": tuple, "Type": type}
Annotated, Literal, Union = (_SpecialForm(name, -1) for name in ("Annotated", "Literal", "Union"))
NotRequired, Optional, Required, Unpack = (_SpecialForm(n, 1) for n in "NotRequired Optional Required Unpack".split())
Callable = _SpecialGenericAlias("Callable", -1)

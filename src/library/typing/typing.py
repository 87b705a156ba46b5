"""`typing`: the names that annotations use. They check nothing about the values that a program passes."""

from __future__ import annotations

from abc import ABCMeta
from typing import Any as Value

from _native import _alias, _own_members, unsupported

TYPE_CHECKING = False
Text = str
_NoneType = type(None)
_Alias: Value = type(list[int])
_UnionType: Value = type(int | str)


def _spell(kind: Value) -> str:
    if isinstance(kind, type):
        return kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
    if isinstance(kind, list):
        return f"[{', '.join(map(_spell, kind))}]"
    return "..." if kind is ... else repr(kind)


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
        is_spare = Protocol in bases or any(isinstance(base, _GenericAlias) for base in later)
        return () if self._head is Generic and is_spare else (self._head,)

    def __iter__(self) -> Value:
        unsupported("Looping over a name from `typing`")


class _NamedMeta(type):
    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()

    def __instancecheck__(cls, instance: Value) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)


class Any(metaclass=_NamedMeta):
    def __new__(cls, *args: Value, **kwargs: Value) -> Value:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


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


class TypeAliasType:
    def __init__(self, name: str, value: Value, *, type_params: Value = ()) -> None:
        self.__name__, self.__type_params__ = name, type_params
        self._evaluate: Value = lambda: value

    @classmethod
    def _declared(cls, name: str, evaluate: Value) -> Value:
        alias = cls(name, None)
        alias._evaluate = evaluate
        return alias

    @property
    def __value__(self) -> Value:
        value = self._evaluate()
        self._evaluate = lambda: value
        return value

    def __repr__(self) -> str:
        return self.__name__

    def __call__(self, /, *args: Value, **kwargs: Value) -> Value:
        raise TypeError("'typing.TypeAliasType' object is not callable")

    def __getitem__(self, key: Value) -> Value:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return _alias(self, key)


class NewType(_Hint):
    def __init__(self, name: str, tp: Value) -> None:
        self.__name__, self.__supertype__ = name, tp

    def __call__(self, value: Value, /) -> Value:
        return value

    def __repr__(self) -> Value:
        unsupported("Printing a `NewType`")


class Generic:
    __slots__ = ()
    __parameters__: Value

    def __class_getitem__(cls, key: Value) -> Value:
        if cls not in (Generic, Protocol):
            return _GenericAlias(cls, _arguments_for(cls, key))
        if not all(isinstance(given, _Variable) or get_origin(given) is Unpack for given in _as_tuple(key)):
            problem = "must all be type variables or parameter specification variables."
            raise TypeError(f"Parameters to {cls.__name__}[...] {problem}")
        return _GenericAlias(cls, _as_tuple(key))

    def __init_subclass__(cls, /, **kwargs: Value) -> None:
        super().__init_subclass__(**kwargs)
        bases = _own_members(cls).get("__orig_bases__", ())
        cls.__parameters__ = _variables([base for base in bases if get_origin(base) is Generic] or bases)


_NOT_ASKED_FOR = {
    "__abstractmethods__", "__annotations__", "__doc__", "__init__", "__module__", "__orig_bases__", "__parameters__",
    "__slots__", "__type_params__", "_is_runtime_protocol",
}  # fmt: skip


def is_protocol(tp: Value, /) -> bool:
    return isinstance(tp, type) and Protocol in tp.__bases__


def get_protocol_members(tp: Value, /) -> frozenset[str]:
    members = [_own_members(base) for base in tp.__mro__ if is_protocol(base)]
    return frozenset(name for own in members for name in [*own, *own.get("__annotations__", ())]) - _NOT_ASKED_FOR


class _ProtocolMeta(ABCMeta):
    def __call__(cls, /, *args: Value, **kwargs: Value) -> Value:
        if is_protocol(cls) and not cls.__abstractmethods__ and "__init__" not in _own_members(cls):
            raise TypeError("Protocols cannot be instantiated")
        return super().__call__(*args, **kwargs)

    def _is_met_by(cls, *owners: Value) -> bool:
        if not hasattr(cls, "_is_runtime_protocol"):
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        return all(any(name in _own_members(owner) for owner in owners) for name in get_protocol_members(cls))

    def __instancecheck__(cls, instance: Value) -> bool:
        if not is_protocol(cls):
            return super().__instancecheck__(instance)
        return cls._is_met_by(instance, *type(instance).__mro__) or cls in type(instance).__mro__

    def __subclasscheck__(cls, subclass: Value) -> bool:
        if not is_protocol(cls):
            return super().__subclasscheck__(subclass)
        is_met = cls._is_met_by(*subclass.__mro__)
        if data := sorted(name for name in get_protocol_members(cls) if not callable(getattr(cls, name, None))):
            problem = f"Non-method members: {str(data)[1:-1]}."
            raise TypeError(f"Protocols with non-method members don't support issubclass(). {problem}")
        return is_met or cls in subclass.__mro__


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()


def runtime_checkable(cls: Value) -> Value:
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls


class _TypedDictMeta(type):
    __optional_keys__: frozenset[str]

    def __new__(mcls, name: str, bases: Value, namespace: Value, total: bool = True) -> Value:
        fields: dict[str, Value] = {}
        optional: set[str] = set()
        for base in (base for base in bases if isinstance(base, _TypedDictMeta)):
            fields |= base.__annotations__
            optional |= base.__optional_keys__
        for key, kind in namespace.get("__annotations__", {}).items():
            fields[key] = ForwardRef(kind, module=namespace.get("__module__")) if type(kind) is str else _as_type(kind)
            is_optional = get_origin(kind) is NotRequired or not (total or get_origin(kind) is Required)
            optional = optional | {key} if is_optional else optional - {key}
        keys = {"__optional_keys__": frozenset(optional), "__required_keys__": frozenset(fields.keys() - optional)}
        bases = (Generic, dict) if Generic in bases else (dict,)
        return super().__new__(mcls, name, bases, namespace | keys | {"__annotations__": fields, "__total__": total})

    def __call__(cls, /, *args: Value, **kwargs: Value) -> Value:
        if cls is not TypedDict:
            return dict(*args, **kwargs)
        return _TypedDictMeta(args[0], (), {"__annotations__": dict(*args[1:])}, **kwargs)

    def __instancecheck__(cls, other: Value) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __subclasscheck__ = __instancecheck__


class TypedDict(metaclass=_TypedDictMeta):
    pass


def is_typeddict(tp: Value) -> bool:
    return isinstance(tp, _TypedDictMeta) and tp is not TypedDict


def _has_quotes(kind: Value) -> bool:
    parts = kind if isinstance(kind, list) else () if get_origin(kind) is Literal else getattr(kind, "__args__", ())
    return isinstance(kind, (str, ForwardRef)) or any(map(_has_quotes, parts))


def get_type_hints(obj: Value) -> Value:
    owners = reversed(obj.__mro__) if isinstance(obj, type) else [obj]
    hints = {name: kind for owner in owners for name, kind in getattr(owner, "__annotations__", {}).items()}
    if _has_quotes(list(hints.values())):
        unsupported("`get_type_hints` with an annotation in quotes", "Read `__annotations__`.")
    return {name: kind.__origin__ if get_origin(kind) is Annotated else _as_type(kind) for name, kind in hints.items()}


def cast(typ: Value, val: Value) -> Value:
    return val


def assert_type(val: Value, typ: Value, /) -> Value:
    return val


def assert_never(arg: Value, /) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def final(f: Value) -> Value:
    return f


override = no_type_check = final


def overload(func: Value) -> Value:
    return lambda *args, **kwargs: unsupported("Calling an `@overload` that no real definition follows")


_BUILT_IN = {"Dict": dict, "FrozenSet": frozenset, "List": list, "Set": set, "Tuple": tuple, "Type": type}
Annotated, Literal, Union = (_SpecialForm(name, -1) for name in ("Annotated", "Literal", "Union"))
NotRequired, Optional, Required, Unpack = (_SpecialForm(n, 1) for n in "NotRequired Optional Required Unpack".split())
Callable = _SpecialGenericAlias("Callable", -1)
AnyStr = TypeVar("AnyStr", bytes, str)

__all__ = """Annotated Any AnyStr Callable ForwardRef Generic Literal NewType NoDefault NotRequired Optional ParamSpec
Protocol Required TYPE_CHECKING Text TypeAliasType TypeVar TypeVarTuple TypedDict Union Unpack assert_never assert_type
cast final get_args get_origin get_protocol_members get_type_hints is_protocol is_typeddict no_type_check overload
override runtime_checkable""".split()


def _define(make: Value, names: str, *details: Value) -> None:
    for name in names.split():
        globals()[name] = make(name, *details)
        __all__.append(name)


def _supports(name: str) -> Value:
    method = f"__{name.removeprefix('Supports').lower()}__"
    return runtime_checkable(_ProtocolMeta(name, (Protocol,), {"__module__": "typing", method: final}))


def _file_type(name: str) -> Value:
    return type(name, (Generic,), {"__module__": "typing", "__orig_bases__": (AnyStr,) if name == "IO" else ()})


_define(_SpecialForm, "LiteralString Never NoReturn Self TypeAlias", 0)
_define(_SpecialForm, "ClassVar Final ReadOnly TypeGuard TypeIs", 1)
_define(_SpecialGenericAlias, "Hashable Sized", 0)
_define(_SpecialGenericAlias, "AbstractSet Collection Container Counter Deque FrozenSet Iterable Iterator KeysView", 1)
_define(_SpecialGenericAlias, "List Match MutableSequence MutableSet Pattern Reversible Sequence Set Type", 1)
_define(_SpecialGenericAlias, "ValuesView", 1)
_define(_SpecialGenericAlias, "DefaultDict Dict ItemsView Mapping MutableMapping OrderedDict", 2)
_define(_SpecialGenericAlias, "Generator", 3)
_define(_SpecialGenericAlias, "Tuple", -1)
_define(_supports, "SupportsAbs SupportsFloat SupportsIndex SupportsInt SupportsRound")
_define(_file_type, "BinaryIO IO TextIO")

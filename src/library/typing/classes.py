"""The classes of `typing` that programs inherit from or call to make a type of their own."""

from abc import ABCMeta
from typing import Any as Value

from _native import _alias, _own_members, unsupported

from .hints import ForwardRef, Generic, NotRequired, Required, _as_type, _Hint, get_origin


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

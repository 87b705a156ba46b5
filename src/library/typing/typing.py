"""`typing`: the names that annotations use. They check nothing about the values that a program passes."""

from typing import Any as Value

from _native import unsupported

from .classes import Protocol, _ProtocolMeta, runtime_checkable
from .hints import (
    Annotated,
    ForwardRef,
    Generic,
    Literal,
    TypeVar,
    _as_type,
    _SpecialForm,
    _SpecialGenericAlias,
    get_origin,
)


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


TYPE_CHECKING = False
Text = str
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

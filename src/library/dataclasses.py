"""`dataclasses`. The methods that read each field are written out as source, so they cost what a student's would."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from _native import _alias, _define, _member, _own_members, _read_only, unsupported

__all__ = [
    "KW_ONLY", "MISSING", "Field", "FrozenInstanceError", "InitVar", "asdict", "astuple", "dataclass", "field",
    "fields", "is_dataclass", "replace",
]  # fmt: skip


class FrozenInstanceError(AttributeError):
    pass


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


class _Named:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
_ATOMS = {str, int, float, bool, type(None)}
_FROM_FACTORY = _Named("<factory>")
_STORED, _CLASS_VAR, _INIT_VAR = _Named("_FIELD"), _Named("_FIELD_CLASSVAR"), _Named("_FIELD_INITVAR")


class InitVar:
    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    __class_getitem__: Any = classmethod(_alias)
    name: Any = None
    type: Any = None
    _field_type: Any = None

    def __init__(self, *options: Any) -> None:
        self.default, self.default_factory, self.init, self.repr, self.hash, self.compare = options[:6]
        self.metadata, self.kw_only = options[6:]

    def __repr__(self) -> Any:
        unsupported("Printing a `Field`", "Print its `name`, `type` or `default`.")


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Field:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, _read_only(metadata or {}), kw_only)


def _readable(annotation: Any) -> Any:
    """One that names something that paintscript lacks gives way to its text."""
    return getattr(annotation, "_source", annotation) if type(annotation).__name__ == "annotation" else annotation


def _marker(annotation: Any) -> str:
    """The name at the head of an annotation, which may be text: `ClassVar` for `typing.ClassVar[int]`."""
    if annotation is KW_ONLY or annotation is InitVar:
        return "KW_ONLY" if annotation is KW_ONLY else "InitVar"
    annotation = _readable(annotation)
    return (annotation if isinstance(annotation, str) else repr(annotation)).split("[")[0].split(".")[-1].strip()


def _own_fields(cls: Any, kw_only: bool) -> dict[str, Field]:
    """Reads the class's annotations, and leaves plain defaults where it had a `field(...)`."""
    own, found = _own_members(cls), {}
    for name, annotation in own.get("__annotations__", {}).items():
        marker = _marker(annotation)
        if marker == "KW_ONLY":
            kw_only = True
            continue
        if not name.isidentifier():
            unsupported(f"A field named `{name}`")
        is_slot = name in (_member(cls, "__slots__") or ())
        default = MISSING if is_slot else getattr(cls, name, MISSING)
        made = found[name] = default if isinstance(default, Field) else field(default=default)
        made.name, made.type = name, annotation
        made._field_type = {"ClassVar": _CLASS_VAR, "InitVar": _INIT_VAR}.get(marker, _STORED)
        made.kw_only = kw_only if made.kw_only is MISSING else made.kw_only
        if made._field_type is not _STORED and made.default_factory is not MISSING:
            raise TypeError(f"field {name} cannot have a default factory")
        if made._field_type is _STORED and _member(type(made.default), "__hash__") is None:
            raise ValueError(
                f"mutable default {type(made.default)} for field {name} is not allowed: use default_factory"
            )
        if made is default and made.default is not MISSING:
            setattr(cls, name, made.default)
        elif made is default and name in own:
            delattr(cls, name)
    for name, member in own.items():
        if isinstance(member, Field) and name not in found:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return found


def _default_of(field: Field) -> Any:
    return field.default if field.default_factory is MISSING else _FROM_FACTORY


def _parameters(fields: list[Field], spell: Any) -> list[str]:
    by_position = [field for field in fields if field.init and not field.kw_only]
    for before, after in zip(by_position, by_position[1:], strict=False):
        if _default_of(before) is not MISSING and _default_of(after) is MISSING:
            raise TypeError(f"non-default argument {after.name!r} follows default argument {before.name!r}")
    by_name = [spell(field) for field in fields if field.init and field.kw_only]
    return [*map(spell, by_position), *(["*", *by_name] if by_name else [])]


def _initializer(cls: Any, fields: list[Field], frozen: bool, slots: bool) -> Any:
    this = "__dataclass_self__" if any(field.name == "self" for field in fields) else "self"
    variables: dict[str, Any] = {"__from_factory": _FROM_FACTORY, "__set": object.__setattr__}
    lines = []
    for field in fields:
        name = value = field.name
        variables[f"__default_{name}"], variables[f"__make_{name}"] = _default_of(field), field.default_factory
        if field.default_factory is not MISSING:
            value = f"__make_{name}()" + (f" if {name} is __from_factory else {name}" if field.init else "")
        elif not field.init:
            value = f"__default_{name}" if slots and field.default is not MISSING else None
        if value and field._field_type is _STORED:
            lines.append(f"__set({this}, {name!r}, {value})" if frozen else f"{this}.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        lines.append(f"{this}.__post_init__({', '.join(f.name for f in fields if f._field_type is _INIT_VAR)})")
    parameters = _parameters(fields, lambda f: f.name + ("" if _default_of(f) is MISSING else f"=__default_{f.name}"))
    return _define(f"def __init__({', '.join([this, *parameters])}): {'; '.join(lines or ['pass'])}", variables)


def _describe(field: Field) -> str:
    kind, default = _readable(field.type), _default_of(field)
    if isinstance(kind, type):
        spelt = kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
    else:
        spelt = repr(kind).replace("typing.", "") if type(kind).__module__ == "typing" else repr(kind)
    return f"{field.name}: {spelt}" + ("" if default is MISSING else f" = {default!r}")


def _printer(names: list[str]) -> Any:
    printing: list[Any] = []

    def __repr__(self: Any) -> str:
        if printing and any(outer is self for outer in printing):
            return "..."
        printing.append(self)
        try:
            return f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
        finally:
            printing.pop()

    return __repr__


def _as_tuple(owner: str, names: list[str]) -> str:
    return "(" + "".join(f"{owner}.{name}, " for name in names) + ")"


def _comparison(name: str, answer: str) -> Any:
    return _define(f"def {name}(self, other): return ({answer}) if type(other) is type(self) else NotImplemented", {})


def _freezers(names: list[str]) -> dict[str, Any]:
    def __setattr__(self: Any, name: str, value: Any) -> None:
        if "__dataclass_fields__" in _own_members(type(self)) or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        object.__setattr__(self, name, value)

    def __delattr__(self: Any, name: str) -> None:
        if "__dataclass_fields__" in _own_members(type(self)) or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        object.__delattr__(self, name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}


def _with_slots(cls: Any, names: list[str]) -> Any:
    members = _own_members(cls)
    if "__slots__" in members:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited = {name for base in cls.__mro__[1:] for name in _member(base, "__slots__") or ()}
    members = {name: member for name, member in members.items() if name not in names}
    members["__slots__"] = tuple(name for name in names if name not in inherited)
    return type(cls)(cls.__name__, cls.__bases__, members | {"__qualname__": cls.__qualname__})


class _DataclassParams:
    __lacks__ = "eq init kw_only match_args order repr slots unsafe_hash weakref_slot"

    def __init__(self, frozen: bool) -> None:
        self.frozen = frozen


def _inherited_fields(cls: Any, frozen: bool) -> dict[str, Field]:
    bases = [base for base in cls.__mro__[:0:-1] if is_dataclass(base)]
    are_frozen = [base.__dataclass_params__.frozen for base in bases]
    if any(are_frozen) and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if frozen and not all(are_frozen):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    return {name: field for base in bases for name, field in base.__dataclass_fields__.items()}


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    def decorate(cls: Any) -> Any:
        own, own_fields = _own_members(cls), _own_fields(cls, kw_only)
        cls.__dataclass_fields__ = _inherited_fields(cls, frozen) | own_fields
        cls.__dataclass_params__ = _DataclassParams(frozen)
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        given = [field for field in cls.__dataclass_fields__.values() if field._field_type is not _CLASS_VAR]
        stored = fields(cls)
        names, compared = [f.name for f in stored], [f.name for f in stored if f.compare]

        # The class's own methods win over those offered, but may not clash with those required.
        offered: dict[str, Any] = {}
        required = _freezers(names) if frozen else {}
        if init:
            offered["__init__"] = _initializer(cls, given, frozen, slots)
        if repr:
            offered["__repr__"] = _printer([field.name for field in stored if field.repr])
        if eq:
            each = " and ".join(f"self.{name} == other.{name}" for name in compared)
            offered["__eq__"] = _comparison("__eq__", f"self is other or {each or True}")
        for name, sign in [("__lt__", "<"), ("__le__", "<="), ("__gt__", ">"), ("__ge__", ">=")] if order else []:
            required[name] = _comparison(name, _as_tuple("self", compared) + sign + _as_tuple("other", compared))
        if own.get("__hash__") is None and "__eq__" in own:
            own.pop("__hash__", None)
        if unsafe_hash or (eq and frozen):
            hashed = _as_tuple("self", [f.name for f in stored if (f.compare if f.hash is None else f.hash)])
            (required if unsafe_hash else offered)["__hash__"] = _define(
                f"def __hash__(self): return hash({hashed})", {}
            )
        for name, method in (offered | required).items():
            if name not in own:
                method.__module__, method.__qualname__ = cls.__module__, f"{cls.__qualname__}.{name}"
                setattr(cls, name, method)
            elif name in required:
                advice = " Consider using functools.total_ordering" if len(name) == len("__lt__") else ""
                raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")

        data: dict[str, Any] = {"__replace__": replace}
        if eq and not frozen and not unsafe_hash:
            data["__hash__"] = None
        if match_args:
            data["__match_args__"] = tuple(field.name for field in given if field.init and not field.kw_only)
        for name in data.keys() - own.keys():
            setattr(cls, name, data[name])
        if not cls.__doc__ and init and "__init__" not in own:
            cls.__doc__ = f"{cls.__name__}({', '.join(_parameters(given, _describe))})"
        if abstract := _own_members(cls).get("__abstractmethods__"):
            cls.__abstractmethods__ = abstract - (offered | required).keys() | (abstract & own.keys())
        return _with_slots(cls, names) if slots else cls

    return decorate if cls is None else decorate(cls)


def is_dataclass(obj: Any) -> bool:
    return _member(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__") is not None


def _is_record(value: Any) -> bool:
    return is_dataclass(value) and not isinstance(value, type)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(field for field in class_or_instance.__dataclass_fields__.values() if field._field_type is _STORED)


def _unpacked(value: Any, build: Any) -> Any:
    """A deep copy, in which `build` makes something else of each record's names and values."""
    kind: Any = type(value)
    if kind in _ATOMS:
        return value
    if _is_record(value):
        return build([(field.name, _unpacked(getattr(value, field.name), build)) for field in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_unpacked(item, build) for item in value]
        return kind(*items) if hasattr(value, "_fields") else kind(items)
    if isinstance(value, dict):
        entries = {_unpacked(key, build): _unpacked(item, build) for key, item in value.items()}
        return kind(value.default_factory, entries) if hasattr(value, "default_factory") else kind(entries.items())
    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    if not _is_record(obj):
        raise TypeError("asdict() should be called on dataclass instances")
    return _unpacked(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    if not _is_record(obj):
        raise TypeError("astuple() should be called on dataclass instances")
    return _unpacked(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    if not _is_record(obj):
        raise TypeError("replace() should be called on dataclass instances")
    for name, field in obj.__dataclass_fields__.items():
        if not field.init and name in changes:
            raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        if field.init and name not in changes and field._field_type is not _CLASS_VAR:
            if field._field_type is _INIT_VAR and field.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)

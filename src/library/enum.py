"""`enum`."""

from __future__ import annotations

from typing import Any

from _native import _member, _own_members, _read_only, unsupported

__all__ = ["Enum", "EnumMeta", "EnumType", "Flag", "IntEnum", "IntFlag", "StrEnum", "auto", "unique"]

_HOOKS = ("_generate_next_value_", "_missing_", "_order_")


class auto:
    pass


class _Body(dict[str, Any]):
    """The namespace of a `class` statement, which notes each member as it is assigned."""

    def __init__(self, name: str, bases: Any) -> None:
        self.name = name
        self.private_prefix = f"_{name}__"
        self.members: dict[str, Any] = {}
        self.next_value = _member(bases[-1], "_generate_next_value_") if bases else None

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.next_value = value
        elif name in ("_ignore_", "_boundary_", "_numeric_repr_"):
            unsupported(f"`{name}` in an enum")
        elif len(name) > 2 and name[0] == name[-1] == "_":
            if "_" not in (name[1], name[-2]) and name not in _HOOKS and not name.startswith("_repr_"):
                raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        elif not (name.startswith(self.private_prefix) or self.is_nested(value) or _member(type(value), "__get__")):
            if name in self:
                raise TypeError(f"{name!r} already defined as {self[name]!r}")
            if type(value) is tuple:
                value = tuple(self.settled(name, part) for part in value)
            value = self.members[name] = self.settled(name, value)
        super().__setitem__(name, value)

    def is_nested(self, value: Any) -> bool:
        return isinstance(value, type) and f".{value.__qualname__}".endswith(f".{self.name}.{value.__name__}")

    def settled(self, name: str, value: Any) -> Any:
        if not isinstance(value, auto):
            return value
        generate: Any = self.next_value
        return generate(name, 1, len(self.members), list(self.members.values()))


class EnumType(type):
    _member_map_: dict[str, Any]
    _member_names_: list[str]
    _value2member_map_: dict[Any, Any]
    _member_type_: Any

    @classmethod
    def __prepare__(mcls, name: str, bases: Any, /, **options: Any) -> Any:
        for base in bases:
            if isinstance(base, EnumType) and base._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        if "boundary" in options:
            unsupported("An enum's `boundary`")
        return _Body(name, bases)

    def __new__(mcls, name: str, bases: Any, body: Any, /, **options: Any) -> Any:
        if bases and not isinstance(bases[-1], EnumType):
            raise TypeError(
                "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`"
            )
        rest = {key: value for key, value in body.items() if key not in body.members}
        rest |= {"_member_map_": {}, "_member_names_": [], "_value2member_map_": {}}
        cls: Any = super().__new__(mcls, name, bases, rest, **options)
        mixins = [base for base in cls.__mro__[1:-1] if not isinstance(base, EnumType)]
        if any("__dataclass_fields__" in _own_members(mixin) for mixin in mixins):
            unsupported("An enum that inherits from a dataclass")
        cls._member_type_ = next((base for base in mixins if _member(base, "__new__") is not _NEW_OBJECT), object)
        # A member prints as one, even where the type that it is mixed with comes first.
        for method in ("__repr__", "__str__", "__format__") if bases else ():
            if method not in rest and _member(cls, method) is _member(cls._member_type_, method):
                setattr(cls, method, _member(bases[-1], method))
        for key, value in body.members.items():
            _add_member(cls, key, value)
        return cls

    def __call__(cls, value: Any, *more: Any, **options: Any) -> Any:
        if type(value) is int and not more and value in cls._value2member_map_:
            return cls._value2member_map_[value]
        if cls._member_map_:
            return _look_up(cls, (value, *more) if more else value)
        if not more and "names" not in options:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        return _from_names(cls, value, *more, **options)

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Any:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> Any:
        return (cls._member_map_[name] for name in reversed(cls._member_names_))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        return isinstance(value, cls) or _with_value(cls, value) is not None

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    @property
    def __members__(cls) -> Any:
        return _read_only(cls._member_map_)

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)


EnumMeta = EnumType
_NEW_OBJECT = _member(object, "__new__")


def _add_member(cls: Any, name: str, value: Any) -> None:
    kind = cls._member_type_
    arguments = value if isinstance(value, tuple) and kind is not tuple else (value,)
    is_plain = _member(cls, "__new__") is _NEW_OBJECT
    member = object.__new__(cls) if is_plain else cls.__new__(cls, *arguments)
    if not hasattr(member, "_value_"):
        member._value_ = value if kind is object else kind(*arguments)
    member._name_, value = name, member._value_
    member.__init__(*arguments)
    member = first if (first := _with_value(cls, value)) is not None else member
    if first is None:
        if not isinstance(member, Flag) or member._value_.bit_count() == 1:
            cls._member_names_.append(name)
        if _is_hashable(value):
            cls._value2member_map_[value] = member
    if not isinstance(_member(cls, name), _Attribute):
        setattr(cls, name, member)
    cls._member_map_[name] = member


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _with_value(cls: Any, value: Any) -> Any:
    if _is_hashable(value):
        return cls._value2member_map_.get(value)
    return next((member for member in cls._member_map_.values() if member._value_ == value), None)


def _look_up(cls: Any, value: Any) -> Any:
    member = value if type(value) is cls else _with_value(cls, value)
    member = cls._missing_(value) if member is None else member
    if member is None:
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    if not isinstance(member, cls):
        raise TypeError(f"error in {cls.__name__}._missing_: returned {member!r} instead of None or a valid member")
    return member


def _from_names(base: Any, name: str, names: Any, *, module: Any = None, type: Any = None, start: int = 1) -> Any:
    """`Enum("Color", "RED GREEN")`"""
    bases = (base,) if type is None else (type, base)
    body = EnumType.__prepare__(name, bases)
    body["__module__"] = module or "__main__"
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    for entry in names.items() if isinstance(names, dict) else names:
        if isinstance(entry, str):
            entry = entry, base._generate_next_value_(entry, start, len(body.members), list(body.members.values()))
        body[entry[0]] = entry[1]
    return EnumType(name, bases, body)


class _Attribute:
    """`name` or `value` of a member. On the class it is the member of that name, if there is one."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, member: Any, cls: Any) -> Any:
        if member is not None:
            return member._value_ if self.name == "value" else member._name_
        if self.name not in cls._member_map_:
            raise AttributeError(f"{cls!r} has no attribute {self.name!r}")
        return cls._member_map_[self.name]

    def __set__(self, member: Any, value: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")


class Enum(metaclass=EnumType):
    __lacks__ = "_add_alias_ _add_value_alias_ _sort_order_"
    _name_: Any
    _value_: Any
    name = _Attribute("name")
    value = _Attribute("value")

    def __init__(self, *value: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        try:
            return max(last_values) + 1 if last_values else start
        except TypeError:
            unsupported("`auto()` after values that are not numbers")

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _ShownAsValue(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, format_spec: str) -> str:
        return format(self._value_, format_spec) if format_spec else str(self)


class IntEnum(int, _ShownAsValue):
    pass


class StrEnum(str, _ShownAsValue):
    def __new__(cls, value: Any) -> Any:
        if not isinstance(value, str):
            raise TypeError(f"{value!r} is not a string")
        return str.__new__(cls, value)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return name.lower()


def _combining(operator: str) -> Any:
    def combine(self: Any, other: Any) -> Any:
        if isinstance(other, type(self)):
            other = other._value_
        elif not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(getattr(int, operator)(self._value_, int(other)))

    return combine


class Flag(Enum):
    __or__ = __ror__ = _combining("__or__")
    __and__ = __rand__ = _combining("__and__")
    __xor__ = __rxor__ = _combining("__xor__")

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        parts = [member for member in cls if member._value_ & value]
        if sum(part._value_ for part in parts) != value:
            unsupported(f"The value {value}, which is no combination of the flags of `{cls.__name__}`,")
        made = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
        made._value_, made._name_ = value, "|".join(part._name_ for part in parts) or None
        return cls._value2member_map_.setdefault(value, made)

    def __iter__(self: Any) -> Any:
        return (member for member in type(self) if member._value_ & self._value_)

    def __len__(self) -> Any:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            kinds = f"{type(other).__qualname__!r} and {type(self).__qualname__!r}"
            raise TypeError(f"unsupported operand type(s) for 'in': {kinds}")
        return bool(other._value_ & self._value_ == other._value_)

    def __invert__(self: Any) -> Any:
        return type(self)(sum(member._value_ for member in type(self) if not member._value_ & self._value_))

    def __repr__(self) -> str:
        return super().__repr__() if self._name_ else f"<{type(self).__name__}: {self._value_}>"

    def __str__(self) -> str:
        return super().__str__() if self._name_ else f"{type(self).__name__}({self._value_})"


class IntFlag(int, _ShownAsValue, Flag):
    __or__ = __ror__ = _combining("__or__")
    __and__ = __rand__ = _combining("__and__")
    __xor__ = __rxor__ = _combining("__xor__")
    __invert__ = Flag.__invert__
    __str__ = _ShownAsValue.__str__
    __format__ = _ShownAsValue.__format__


def unique(enumeration: Any) -> Any:
    aliases = [f"{name} -> {member.name}" for name, member in enumeration._member_map_.items() if name != member.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration

"""The flags of `re`, which are ints that print as names."""

from __future__ import annotations

from typing import Any

__all__ = [
    "A", "ASCII", "DOTALL", "I", "IGNORECASE", "M", "MULTILINE", "NOFLAG", "RegexFlag", "S", "U", "UNICODE",
    "VERBOSE", "X",
]  # fmt: skip

NAMES = {256: "ASCII", 2: "IGNORECASE", 4: "LOCALE", 32: "UNICODE", 8: "MULTILINE", 16: "DOTALL", 64: "VERBOSE"}


class RegexFlag(int):
    __lacks__ = "ASCII DOTALL IGNORECASE MULTILINE NOFLAG UNICODE VERBOSE __members__"

    @property
    def value(self) -> int:
        return int(self)

    @property
    def name(self) -> str:
        return repr(self).replace("re.", "")

    def __repr__(self) -> str:
        names = ["re." + name for bit, name in NAMES.items() if self.value & bit]
        others = self.value & ~sum(NAMES)
        return "|".join(names + [hex(others)] * bool(others)) or "re.NOFLAG"

    def __str__(self) -> str:
        return repr(self)

    def __or__(self, other: Any) -> RegexFlag:
        return RegexFlag(self.value | int(other))

    def __and__(self, other: Any) -> RegexFlag:
        return RegexFlag(self.value & int(other))

    def __xor__(self, other: Any) -> RegexFlag:
        return RegexFlag(self.value ^ int(other))

    def __invert__(self) -> RegexFlag:
        return RegexFlag(511 - self.value)

    def __contains__(self, other: Any) -> bool:
        return bool(self & other == other)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__


NOFLAG = RegexFlag(0)
A = ASCII = RegexFlag(256)
I = IGNORECASE = RegexFlag(2)  # noqa: E741
M = MULTILINE = RegexFlag(8)
S = DOTALL = RegexFlag(16)
U = UNICODE = RegexFlag(32)
X = VERBOSE = RegexFlag(64)

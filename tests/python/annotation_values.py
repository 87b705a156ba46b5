from functools import wraps
from typing import Dict, List, Optional


def say(value):
    print("evaluating", value)
    return value


def function(a: say(1), /, b: say(2) = say("default"), *c: say(3), d: say(4), **e: say(5)) -> say(6):
    local: say("never") = 1


def plain(a):
    pass


print(function.__annotations__, plain.__annotations__, (lambda: 0).__annotations__)
plain.__annotations__["a"] = int
print(plain.__annotations__, wraps(function)(plain).__annotations__ is function.__annotations__)
plain.__annotations__ = None
print(plain.__annotations__)

count: int = say(0)
unset: List[Dict[str, Optional[int]]]
(bracketed): say("not recorded") = 1
say(int).attribute: say("nor this")
if count:
    skipped: int
print(__annotations__)


class Base:
    size: int = 1
    __hidden: "Base"
    pair: tuple[int, ...] | None = None
    print(__annotations__)

    def method(self, __other: size) -> None:
        self.field: say("never") = 1


class Derived(Base):
    pass


print(Base().__annotations__ is Base.__annotations__, Base().method.__annotations__, hasattr(Base, "_Base__hidden"))
print(Derived().__annotations__ is Base.__annotations__, Derived.__annotations__, hasattr(int, "__annotations__"))

for source in ("x: missing = 1", "def f(a: list(int)): pass", "def f(a: 'A' | None): pass", "class A:\n  a: A"):
    try:
        exec(source, {})
    except Exception as error:
        print(type(error).__name__, error)

postponed = {}
exec(
    """from __future__ import annotations
def f(a: Missing, b: dict[str,list[ int ]], c: "Quoted", d: a.B|None|C = 1) -> Callable[[int,str],...]: pass
class A:
    x: tuple[()]
    y: Literal[1,-2]
z: A
""",
    postponed,
)
print(postponed["f"].__annotations__, postponed["A"].__annotations__, postponed["__annotations__"], sep="\n")


def documented():
    """  First.

      Indented.
    Level.\tTab.
\t
    """


class Documented:
    """
        Only the shared margin goes.
          More.
    """


def short():
    """One line.
    """


print(repr(short.__doc__), repr(documented.__doc__), repr(Documented.__doc__), sep="\n")

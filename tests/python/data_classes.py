import copy
from collections import defaultdict, namedtuple
from dataclasses import *
from typing import ClassVar, List, Optional

from showing import show_each


@dataclass
class Point:
    x: int
    y: int = 0


@dataclass(order=True, frozen=True)
class Version:
    major: int
    minor: int = 0
    note: str = field(default="", compare=False, repr=False)


@dataclass
class Basket:
    owner: "str"
    items: List[Point] = field(default_factory=list)
    parent: Optional["Basket"] = None
    total: float = field(init=False, default=0.0)
    made: ClassVar[int] = 0
    discount: InitVar[float] = 0.0
    plain = 5

    def __post_init__(self, discount):
        Basket.made += 1
        self.total = len(self.items) * (1 - discount)


@dataclass
class Point3(Point):
    z: int = 9
    x: int = 1


@dataclass
class Options:
    name: str
    _: KW_ONLY
    size: int
    tags: dict = field(default_factory=dict, metadata={"unit": "cm"})


@dataclass(slots=True)
class Slim:
    a: int
    b: int = 2

    def total(self):
        return self.a + self.b


@dataclass(eq=False, repr=False)
class Bare:
    self: int


@dataclass(unsafe_hash=True)
class Keyed:
    key: int
    extra: list = field(default_factory=list, hash=False)

    def __repr__(self):
        return "my own"


class Labelled(Version):
    pass


def make(body, options="", base=""):
    names = dict(globals_for_make)
    exec(f"@dataclass({options})\nclass Made({base}):\n " + body.replace("|", "\n "), names)
    return names["Made"]


def describe(value):
    match value:
        case Point(0, y):
            return f"on the axis at {y}"
        case Options(name, size=size):
            return name, size


globals_for_make = dict(dataclass=dataclass, field=field, Point=Point, Version=Version, __name__="__main__")
Pair = namedtuple("Pair", "left right")
LINES = """
Point(1), Point(1, 2), Point(y=3, x="a"), Point.y, hasattr(Point, "x")
Point(1) == Point(1, 0), Point(1) != Point(2), Point(1) == (1, 0), Point(1, 0) == Point3(1, 0)
Point()
Point(1, 2, 3)
Point(1, z=2)
Point(1) < Point(2)
hash(Point(1))
Point.__doc__, Version.__doc__, Options.__doc__, Point.__match_args__, Options.__match_args__
vars(Point(4)), Point.__init__.__qualname__
Version(1, 2, "a"), Version(1, 2, "a") == Version(1, 2, "b"), hash(Version(1, 2)) == hash((1, 2))
sorted([Version(2), Version(1, 5), Version(1)]), max(Version(1), Version(3)), Version(1) >= Version(1)
{Version(x, y) for x in range(3) for y in range(2)}
Version(1) < (1, 0)
v = Version(1); v.major = 2; v
v.other = 2; v
del v.minor; v
issubclass(FrozenInstanceError, AttributeError), FrozenInstanceError
l = Labelled(3); l.label = "new"; l, l.label
l.major = 1; l
copy.copy(v), copy.deepcopy(v) == v, copy.replace(v, minor=7)
b = Basket("Ada", [Point(1), Point(2)], discount=0.5); b, Basket.made, Basket("Bo").items is Basket("Bo").items
[(f.name, f.init, f.default is MISSING) for f in fields(b)], fields(Point)[0].type
asdict(b), astuple(b), asdict(b)["items"] is b.items
b.parent = b; b
replace(Basket("Cy"), owner="Di")
replace(b, total=1)
replace(Point(1), z=1)
replace(1)
asdict(Point)
astuple(3)
fields(3)
is_dataclass(Point), is_dataclass(Point(1)), is_dataclass(3), is_dataclass(int), is_dataclass(Labelled)
asdict(Point(Pair(Point(1), (Point(2),)), defaultdict(list, a=[Point(3)])))
asdict(Point(1), dict_factory=list), astuple(Point(1, Point(2)), tuple_factory=list)
Point3(), Point3(5, 6, 7), isinstance(Point3(), Point)
Options("a", size=2), fields(Options)[2].metadata["unit"]
Options("a", 2)
Options("a")
describe(Point(0, 4)), describe(Options("n", size=1)), describe(Point(1, 1))
Slim(1), Slim(1).total(), Slim.__slots__, Slim(1) == Slim(1, 2)
s = Slim(1); s.c = 3; s
Bare(1) == Bare(1), Bare(self=2).self, repr(Bare(1)).startswith("<__main__.Bare object")
Keyed(1), hash(Keyed(1, [2])) == hash(Keyed(1, [3]))
make("a: int = 1|b: int")
make("a: list = []")
make("a: dict = field(default={})")
make("a: object = Point(1)")
make("a = field()")
make("a: int = field(default=1, default_factory=int)")
make("a: int", "order=True, eq=False")
make("a: int|def __lt__(self, other): pass", "order=True")
make("a: int|def __setattr__(self, *_): pass", "frozen=True")
make("a: int|def __hash__(self): return 1", "unsafe_hash=True")
hash(make("a: int|def __hash__(self): return 7")(1))
make("a: int = 0", "", "Version")
make("a: int = 0", "frozen=True", "Point")
make("pass")(), make("pass")() == 1, make("a: int = 1|b: int", "kw_only=True")(b=2)
make("a: int|def __init__(self): self.a = 4")()
make("a: int = 3", "init=False")()
make("a: int|b: int = field(init=False)")(1)
make("a: int|def __post_init__(self): object.__setattr__(self, 'a', self.a * 2)", "frozen=True")(4)
Point.__init__.__module__, Point.__eq__.__module__, Point.__repr__.__module__, Point.__init__.__qualname__
"""
show_each(LINES, **{name: eval(name) for name in dir() if not name.startswith("_")})

"""Which of a subclass's methods Python calls, and which it passes by."""

import copy
import math
from collections import defaultdict, namedtuple

from showing import show_each


class Money(int):
    def __new__(cls, amount, currency="EUR"):
        made = super().__new__(cls, amount)
        made.currency = currency
        return made

    def __add__(self, other):
        return Money(super().__add__(other), self.currency)

    def __radd__(self, other):
        return "radd"

    def __rmul__(self, other):
        return "rmul"

    def __sub__(self, other):
        return NotImplemented

    def __repr__(self):
        return f"{int.__repr__(self)} {self.currency}"

    def __round__(self, digits=None):
        return "round"

    def __floor__(self):
        return "floor"

    def __float__(self):
        return 0.5

    def __len__(self):
        return 0


class Folded(str):
    def __eq__(self, other):
        return self.lower() == other.lower()

    def __hash__(self):
        return hash(self.lower())

    def __repr__(self):
        return f"Folded({super().__repr__()})"

    def __int__(self):
        return 42

    def __getitem__(self, key):
        return "item"


class Loud(str):
    def __str__(self):
        return self.upper()


class Evens(list):
    def __iter__(self):
        return (item for item in super().__iter__() if item % 2 == 0)

    def __getitem__(self, key):
        return "got", super().__getitem__(key)

    def __add__(self, other):
        return Evens(super().__add__(other))

    def __len__(self):
        return 7


class Logged(dict):
    def __init__(self, *args, **kwargs):
        self.log = []
        super().__init__(*args, **kwargs)

    def __setitem__(self, key, value):
        self.log.append(key)
        super().__setitem__(key.lower(), value)

    def __getitem__(self, key):
        return super().__getitem__(key.lower())

    def __missing__(self, key):
        return f"no {key}"

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]


class Backwards(dict):
    def __iter__(self):
        return reversed(list(super().keys()))

    def keys(self):
        return list(self)

    def __getitem__(self, key):
        return -super().__getitem__(key)


class Pair(tuple):
    __slots__ = ()

    def __new__(cls, left, right):
        return super().__new__(cls, (left, right))

    def __getnewargs__(self):
        return tuple(self)

    def __lt__(self, other):
        return self[1] < other[1]


class Celsius(float):
    def __init__(self, degrees, place=None):
        self.place = place

    def __str__(self):
        return f"{self:.1f} C"

    def __eq__(self, other):
        return "equal"


class Named:
    def __repr__(self):
        return "named"

    def __str__(self):
        return "str of named"


class BaseFirst(list, Named):
    pass


class MixinFirst(Named, list):
    pass


class Tree(defaultdict):
    def __init__(self, factory=None, entries=()):
        super().__init__(Tree, entries)


class Point(namedtuple("Point", "x y")):
    def __eq__(self, other):
        return True


class Tagged(set):
    def __init__(self, keys=(), tag=None):
        super().__init__(keys)
        self.tag = tag

    def __contains__(self, key):
        return True

    def __iter__(self):
        return iter("ab")


class Right:
    def __radd__(self, other):
        return "right"


show_each(
    """
Money(3) + 4, 4 + Money(3), 4.5 + Money(3), 2 * Money(3), [1] * Money(3), Money(3) * 2, Money(3, "USD"), str(Money(1)), f"{Money(1)} {Money(1):d}"
Money(3) - 1
Money(3) - 1.5, round(Money(1)), math.floor(Money(1)), math.ceil(Money(1)), float(Money(4)), math.sqrt(Money(4)), bool(Money(1)), "%s %d" % (Money(1), Money(1))
sum([Money(1), Money(2)], Money(0)), sum([Money(1)]), copy.copy(Money(1, "USD"))
Folded("A") == "a", "a" == Folded("A"), Folded("A") != "a", {"a": 1}.get(Folded("A")), ["a"].index(Folded("A")), int(Folded("1"))
Folded("A"), str(Folded("A")), f"{Folded('A')} {Folded('A')!r}", Folded("ab")[0], list(Folded("ab")), list(reversed(Folded("ab")))
str(Loud("a")), f"{Loud('a')} {Loud('a'):>2}", "%s" % Loud("a"), "".join([Loud("a")]), Loud("a") + "b", [Loud("a")]
x = Evens([1, 2, 3, 4]); list(x), [*x], tuple(x), sorted(x), sum(x), x[0], x[:1], len(x), 1 in x, list(reversed(x)), x, x.copy(), [] + x
type(x + [6]).__name__, x == [1, 2, 3, 4], x.pop(), x.index(1)
x += [8]; x, type(x).__name__
y = []; y.extend(x); y
x = Logged(A=1); x["B"] = 2; x.update(C=3); x.setdefault("D", 4); x, x.log, x["B"], x["A"], x.get("B"), x.b, x.zz, "B" in x, dict(x)
x["n"] = 1; x["N"] += 1; x["n"], "{b}".format_map(x), "%(B)s" % x, Logged.fromkeys("XY")
x = Backwards(a=1, b=2); list(x), dict(x), {**x}, x.copy(), list(x.items()), x, {} | x
Pair(1, 2), sorted([Pair(1, 2), Pair(2, 1)]), copy.deepcopy(Pair([1], 2)), Pair(1, 2) > Pair(0, 3)
x = Pair(1, 2); x.extra = 1; x
str(Celsius(2)), Celsius(2), Celsius(2, place="Oslo").place, Celsius(2) == 1, 1 == Celsius(2), Celsius(2) != 2
hash(Celsius(1))
BaseFirst([1]), str(BaseFirst([1])), MixinFirst([1]), len(MixinFirst([1]))
x = Tree(); x[1][2] = 3; x, type(x.copy()).__name__, copy.deepcopy(x) == x
Point(1, 2) == 3, Point(1, 2) != (1, 3), Point(1, 2)._replace(x=5)
x = Point(1, 2); x.label = "home"; x.label, copy.copy(x).label
x = Tagged([1], "t"); 5 in x, list(x), set(x), {2} | x, x.tag, x == {1}, {1}.issubset(x), len(x)
BaseFirst() + Right(), Loud() + Right(), Pair(1, 2) + Right()
""",
    **{kind.__name__: kind for kind in (Money, Folded, Loud, Evens, Logged, Backwards, Pair, Celsius, Tree, Point)},
    **{thing.__name__: thing for thing in (BaseFirst, MixinFirst, Tagged, Right, copy, math)},
)

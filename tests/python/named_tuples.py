from collections import namedtuple
from typing import NamedTuple

from showing import show_each


class Pet(NamedTuple):
    """An animal."""

    name: str
    legs: int = 4

    def describe(self):
        return f"{self.name} has {self.legs} legs"


class Vector(namedtuple("Base", "x y")):
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)


LINES = r"""
Point = namedtuple("Point", "x, y"); p = Point(1, y=2); p, p.x, p[1], p == (1, 2), hash(p) == hash((1, 2)), p + (3,), p[:1]
p._asdict(), p._replace(y=5), Point._make([3, 4]), Point._fields, Point.__doc__, Point.__name__, Point.__bases__
x, y = p; x, y, len(p), p.index(2), isinstance(p, tuple), "%s %s" % p, sorted([Point(2, 1), p]), tuple(p)
Size = namedtuple("Size", ["w", "h"], defaults=[9]); Size(1), Size._field_defaults, namedtuple("R", "a def a", rename=True)._fields
Pet("Rex"), Pet(legs=2, name="Tweety").describe(), Pet._fields, Pet.__doc__, Pet._field_defaults
Vector(1, 2) + Vector(3, 4), Vector(1, 2)._replace(x=0)
Point(1)
Point(1, 2, 3)
Point(1, 2, z=3)
Point(1, x=2)
Pet()
p.x = 5; p
p.z = 5; p
p[0] = 5; p
p.z
p._replace(z=1)
Point._make([1])
namedtuple("P", "a a")
namedtuple("P", "class")
namedtuple("P", "_a")
namedtuple("a b", "")
namedtuple("P", "a", defaults=[1, 2])
namedtuple("P")
"""
show_each(LINES, namedtuple=namedtuple, Pet=Pet, Vector=Vector)

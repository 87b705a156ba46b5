"""Every kind of pattern."""

from collections import deque, namedtuple

from helper_cases import attempt

Pair = namedtuple("Pair", "left right")


class Point:
    __match_args__ = ("x", "y")
    ORIGIN = "origin"

    def __init__(self, x, y):
        self.x, self.y = x, y


class Plain:
    pass


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case 1 | -2 | 2.5 | "a" "b" | b"c" as literal:
            return f"literal {literal}"
        case Point.ORIGIN:
            return "dotted"
        case bool(flag):
            return f"bool {flag}"
        case int(n) | float(n) if n > 9:
            return f"large {n}"
        case Pair(left, right=0):
            return f"pair {left}"
        case []:
            return "empty"
        case ["go", ("north" | "south") as way]:
            return f"go {way}"
        case [first, [*inner], *_]:
            return f"nested {first} {inner}"
        case first, *middle, last:
            return f"ends {first} {middle} {last}"
        case {"kind": "dog", "age": int() as age, **rest}:
            return f"dog {age} {rest}"
        case {}:
            return "mapping"
        case Point(0, 0):
            return "zero"
        case Point(x, y=y) if x == y:
            return f"diagonal {x}"
        case Point(z=_):
            return "never"
        case str() | Point():
            return "text or point"
        case _:
            return "other"


for subject in [
    None, True, False, 1, 1.0, -2, 2.5, "ab", b"c", "origin", 10, 9.5, 3, Pair(1, 0), Pair(1, 2), (), [], range(0),
    ["go", "south"], ("go", "up"), [1, (2, 3), 4], [1, "xy"], range(4), deque([1, 2]), [1], "xy", {1, 2}, iter([1, 2]),
    {"kind": "dog", "age": 3, "name": "Rex"}, {"kind": "dog"}, Point(0, 0), Point(2, 2), Point(1, 2), Plain(), {}.keys(),
]:
    print(describe(subject))


def too_many():
    match Point(1, 2):
        case Point(1, 2, 3): pass


def no_positions():
    match Plain():
        case Plain(1): pass


def twice():
    match Point(1, 2):
        case Point(1, x=1): pass


def not_a_class():
    match 1:
        case len(): pass


def binding():
    match 1, 2:
        case (a, 3): pass
        case (b, c) if c > 5: pass
    match = case = 3
    return b, c, match, case


attempt(too_many, no_positions, twice, not_a_class, binding)

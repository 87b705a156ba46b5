"""Calls built-ins, methods and operators on awkward values. The input gives the numbers of the first and last call."""

import collections
import copy
import functools
import io
import math
import random
import string
import typing
import unittest

import neighborhood


class Vandal:
    """Empties every container that it may be in whenever Python asks it anything."""

    def __init__(self, victims):
        self.victims = victims

    def strike(self, *_):
        for victim in self.victims:
            victim.clear()
        return 1

    __eq__ = __lt__ = __gt__ = __hash__ = __index__ = __len__ = __call__ = __add__ = __radd__ = strike

    def __repr__(self):
        return str(self.strike())

    def __iter__(self):
        return iter([self.strike(), self])


def fresh_values():
    victims = []
    vandal = Vandal(victims)
    loop = [1]
    loop.append(loop)
    victims += [{vandal, 9}, {vandal: 1, 2: vandal}, [vandal, 2, vandal], collections.deque([vandal, vandal])]
    numbers = [0, 1, -1, 3, 2**31, 2**63 - 1, -(2**63), 2**70, True, 0.5, -0.0, 1e308, math.inf, math.nan]
    texts = ["", "é🎨 a\n", "{0:{1}}{x}", "%s %5.2f", "red", b"\xff\x00a"]
    containers = [[], [3, 1, 2], loop, (), (1, "a"), {}, {"a": 1}, {1, 2}, frozenset([1]), {1: 2}.items()]
    ranges = [range(5), range(2**63 - 1, -(2**63), -(2**62)), slice(None, None, -(2**63)), slice(1, 2**70)]
    library = [collections.Counter("aab"), collections.defaultdict(list), Point(1, 2), io.StringIO("é\nb")]
    others = [None, vandal, Vandal, int, len, fresh_values, iter("ab"), KeyError(1), property(), random.Random(1)]
    painting = [neighborhood.Painter(), neighborhood.World(), neighborhood.NeighborhoodLog([], [[None]])]
    derived = [Derived[type(value)](value) for value in (1, 0.5, "é", loop, {1: 2}, (1, 2), {1}, frozenset([2]))]
    others += [*derived, *Derived.values(), type, classmethod(len)]
    return [*victims, *numbers, *texts, *containers, *ranges, *library, *others, *painting, unittest.TestCase()]


Point = collections.namedtuple("Point", "x y")
Derived = {kind: type("Derived", (kind,), {}) for kind in (int, float, str, list, dict, tuple, set, frozenset)}
MODULES = [math, random, functools, collections, copy, string, typing, neighborhood, str, list, dict, object, type, int]
FUNCTIONS = """abs all any bin bool bytes chr dict dir divmod enumerate filter float format frozenset getattr hash hex
    int isinstance issubclass iter len list map max min next open ord pow print range repr reversed round set setattr
    slice sorted str sum super tuple type vars zip""".split()
FORMS = "a[b] a[b:c] a[::b] list(a(b,c)) a.__setitem__(b,c) [*a] {**a} f'{a:{b}}' -a ~a a<b a==b (a)in(b)".split()
FORMS += [f"a{operator}b" for operator in "+ - * / // % ** << >> & | ^".split()]

for number in range(int(input()), int(input())):
    dice = random.Random(number)
    values = fresh_values()
    a, b, c, d = dice.choices(values, k=4)
    owner = dice.choice([a, a, a, dice.choice(MODULES)])
    arguments = ", ".join("bcd"[: dice.randint(0, 3)])
    method = f"owner.{dice.choice(dir(owner))}({arguments})"
    call = dice.choice([method, method, f"{dice.choice(FUNCTIONS)}(a, {arguments})", dice.choice(FORMS)])
    print("\ncall", number, call)
    try:
        repr(eval(call))
    except BaseException:
        pass

"""Work on many items at once gives what it would give one item at a time."""

import math
from collections import Counter, defaultdict, namedtuple
from enum import IntEnum


def attempt(action):
    try:
        return action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


# A dict that grows, shrinks and grows again, with keys that share their low bits or their whole hash.
table = {}
for turn in range(3000):
    table[turn * 1024], table[-turn], table[turn, "a"] = turn, turn, turn
    if turn % 3:
        del table[turn // 2 * 1024 if turn // 2 * 1024 in table else turn * 1024]
while len(table) > 4000:
    table.popitem()
print(len(table), sum(table.values()), sum(key in table for key in range(-3000, 3000)), table[-1], table[-2])
mixed = {1.0: "float", 2: "int", **dict.fromkeys(range(10, 30))}
print(mixed[1], 1 in mixed, 3 in mixed, 1 in {True, 5}, 0 in {0.0}, 8 in {0, 16, 24})


class Doubling(dict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value * 2)


for counts in [{"a": 1}, Counter(a=1), defaultdict(int, a=1), Doubling(a=1), {"a": 2**63 - 1}, {"a": "x"}, {}]:

    def add_one():
        counts["a"] += 1
        return counts["a"]

    print(attempt(add_one))

many = Counter({key: key * key % 11 for key in range(100)})
print(many.most_common(0), many.most_common(3), many.most_common(6), Counter({**many, "half": 9.5}).most_common(1))

# Totals and searches that meet another kind of item half way.
for items in [[1, 2, 0.5, True, 2**63, 1], [True, 2, "", 3], [False, False, None, [0]], [3, 9, 9.0, 4], [*range(3000), 0.5]]:
    for source in [lambda: items, lambda: (item for item in items), lambda: iter(items), lambda: dict(enumerate(items)).values()]:
        print([attempt(lambda: total(source())) for total in (sum, any, all, max, min)], len(list(source())))
rest = (n > 2 for n in range(6))
print(any(rest), list(rest), attempt(lambda: sum(1 // n for n in (1, 0))))
itself = (next(itself) for _ in range(2))
print(attempt(lambda: sum(itself)))

# Sorting what is nearly in order, and letters.
for last in [-1, 31, 31.0, 99, "a"]:
    ordered = attempt(lambda: sorted([*range(70), last]))
    print(ordered if isinstance(ordered, str) else (ordered[:2], ordered[30:34], ordered[-2:]))
print(sorted("banana"), sorted("bánana", reverse=True), sorted("cab", reverse=True))

# Comparing keys that nest, or that stand for plain values.
Point = namedtuple("Point", "x y")
Rank = IntEnum("Rank", "LOW HIGH")
nan, thing = float("nan"), object()
values = [((1, 2), True), (Point(1, 2), 1), ((1, 2), 1.0), ((1, 2), None), (Rank.LOW, [2]), (1, [2]), (thing, 1), (thing, 2)]
for left in [*values, nan, int, None, "a", Rank.HIGH]:
    print("".join("=" if left == right else "<" if attempt(lambda: left < right) is True else "." for right in [*values, nan, int, None, "a", 2]))
print([attempt(lambda: 0 <= x < 2) for x in (0, 2, -1, 0.5, True, None)], attempt(lambda: 0 < 1 <= "a"))

# Whole numbers of a few words.
small, large = 1, 1
for _ in range(400):
    small, large = large, small + large
print(math.gcd(large * 3**90, -small * 3**70), math.gcd(2**200, 2**64), math.gcd(0, -(3**50)), math.gcd(7**80, 7**80))
print(-(10**27), 10**18 * 10**9 + 1, math.gcd(large, 21), math.comb(150, 70), math.factorial(20), math.factorial(35), math.perm(2**62, 3))
print([(a // b, a % b, a**2) for a in (3**90, -(3**90)) for b in (7, -(2**70))], -(2**100) % 2**64)


def guarded(name):
    try:
        yield
    finally:
        print("closed", name)


def started(name):
    generator = guarded(name)
    next(generator)
    return generator


three = (started(1), started(2), started(3))
del three
print(len((1,)), (1, 2, 3)[::-1], (1, 2) + (3,), tuple([None]), (1, 2, 3, 4)[1:])

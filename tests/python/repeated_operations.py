"""Operations that take another way the second time, or at another size."""
import itertools
import math
from collections import deque


def attempt(action):
    try:
        return action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def said(value):
    print("made", value, end="; ")
    return value


def fails():
    raise ValueError("late")


for function in max, max, min, sorted, max, lambda *values, key: key:
    print(attempt(lambda: function(said("ab"), said("cd"), key=said(None) or len)))
for turn in range(3):
    print(attempt(lambda: sorted([3, 1, 2], key=lambda n: n % 2, reverse=turn or fails())), dict(a=turn, b=2))
    print(attempt(lambda: max(1, 2, key=[str, int.__neg__, 5][turn])), attempt(lambda: min(1, 2, key=abs, default=0)))
    print(attempt(lambda: "a b c".split(maxsplit=turn)), attempt(lambda: max([], default=turn)), turn, sep="|")
for owner in "a b c", "a b c", str:
    print(attempt(lambda: owner.split(" ", maxsplit=1)), attempt(lambda: owner.split(sep="b", maxsplit=said(1))))
    print(list(enumerate("ab", start=3)), round(2.55, ndigits=1), attempt(lambda: round(ndigits=1)), int("11", base=2))
    print(round(ndigits=1, number=2.55), attempt(lambda: round(1, number=2)), attempt(lambda: len(obj=[])))
print(max(1, 1.0, key=abs), min(1.0, 1, key=abs), max(math.nan, 1, key=float), attempt(lambda: max(1, "a", key=said)))

for length in 0, 1, 8, 9, 16, 17, 40:
    for kind in int, str, lambda n: (n, -n):
        items = tuple(map(kind, range(length)))
        longer = items
        longer += (kind(1), kind(2))
        assert longer[:-2] == items and longer[2:] != longer and {items: 1}[longer[:length]] == 1
        assert hash(items) == hash(tuple(list(items))) and longer not in {items} and items < longer
    print(length, hash(tuple(range(-2, length))))

letters = iter("aé")
print([attempt(lambda: next(letters)) for _ in range(3)], next(letters, 0))
grown = [1]
numbers = iter(grown)
print(next(numbers), attempt(lambda: next(numbers)), grown.append(2), attempt(lambda: next(numbers)))
grown += "aé"
grown += (item for item in grown[:2])
print(grown)

print([math.comb(n, k) for n, k in [(0, 0), (5, 5), (5, 6), (20, 7), (66, 33), (70, 35), (2**62, 1), (2**62, 2)]])
print(attempt(lambda: math.comb(-1, 0)), attempt(lambda: math.comb(3, -1)))
table = {1: math.nan, 2: [2], 3: "c", 9: 1}
print([value in table.values() for value in (math.nan, [2], "c", 1.0, True, "d")], table.keys() & {9: 0, 1: 0}.keys())
print(list(itertools.accumulate(["a", "b", "c"])), list(itertools.accumulate([2**70, 1, 2], initial=2**64)))
print(list(itertools.accumulate([[1], [2]])), list(itertools.accumulate([None, 1], lambda a, b: a)))


class Plain:
    shared = 1


class Fallback(Plain):
    def __getattr__(self, name):
        return name


class Never(deque):
    def __bool__(self):
        return False


print([hasattr(kind(), name) for kind in (Plain, Fallback) for name in ("shared", "append", "__doc__")])
print([1 if queue else 0 for _ in range(2) for queue in (deque(), deque([0]), Never([1]), Plain())])

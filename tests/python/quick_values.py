"""Numbers, strings, sequences and sets, at the edges of the quick ways that common values take."""

import bisect
import heapq
import math
from collections import namedtuple


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


# Whole numbers around 64 and 128 bits.
for a in [2**63 - 1, -(2**63), 2**64, 2**127 - 1, -(2**127)]:
    for b in [-1, 2, 2**63]:
        print(a * b, a // b, a % b, a & b, a | b, a ^ b, divmod(a, b))
    print(abs(a), a << 1, a << 64, a >> 127, a >> 200, a**0, a**2)
print(2**126, 2**127, (-2) ** 127, 1 << 126, 1 << 127, -1 << 127, 2**-1, attempt(lambda: 1 << -1))
print([attempt(pow, *given) for given in [(0, 0, 1), (5, 0, 7), (2**62, 2**62, 2**63 - 1), (3, -1, 7), (3, 2, 0)]])
print(math.perm(20), math.perm(21), math.perm(0), math.perm(3, 5), math.comb(67, 33), bin(0), bin(-5), bin(True))
for text, base in [("+7", 10), ("-", 10), ("0b1", 16), ("0b1", 2), ("z", 36), ("1", 1), ("1", 37), ("010", 0)]:
    print(attempt(int, text, base))
for x in [-0.0, 0.0, 5e-324, 7.5, 4294967294.5, 4294967295.0]:
    print([divmod(x, y) for y in [1, 2.5, 4294967295.0, 4294967296.0]])

# Strings on both sides of 20 bytes.
for start in ["a" * 18, "é" * 9, "a" * 17 + "é"]:
    text = start
    for more in "bé😀c":
        text += more
        print(len(text), text[-1], text[16:], text[::-1], text.upper(), "-".join([text, more]), text == text[:])
print("a\x1cb \x0bc".split(), "aébéc".replace("é", "", 1), "ab".replace("", "é"), list(reversed("aé😀")))
print(list(reversed(b"ab")), list(reversed((1, 2))), "abc"[5:2], "abc".find(""), "é".count(""), ord("\x7f"))

# Order.
nan = float("nan")
print([nan] == [nan], (nan,) < (nan,), nan in [1, nan], max([nan, 1]), max([1, nan]))
print(max([1, 1.0, True]), min([0.0, -0.0]), [2**53 + 1] > [2.0**53], attempt(lambda: (1, "a") < (1, 2)))
print([1] == (1,), [[1, [2]]] < [[1, [3]]], None in [0, False], [1, True, 1.0, "1"].count(1), (0, 1, 0).index(0, 1))
Point = namedtuple("Point", "x y")
for items in [
    [0.0, -0.0, 0, False, True, 1, 1.0, -1],
    [2**53 + 1, 2.0**53, 2**53, 2**63 - 1, -(2**63), math.inf, -math.inf],
    [3, -(2**63), 2**63 - 1, 0],
    ["abcdefghz", "abcdefgh", "a\0", "a", "", "é", "abcdefgé"],
    [Point(1, 2), (1.0, 2), (True, 1), Point(-0.0, 5), (0, 5)],
]:
    print(sorted(items), sorted(items, reverse=True), sorted(items, key=bool, reverse=True))
heap = [(2, "b"), (1.0, "z"), (1, "a"), (2, None)]
print(attempt(heapq.heapify, heap[:3]), attempt(heapq.heapify, heap[::3]), bisect.bisect([1, 2], 2))
print(attempt(bisect.bisect, [1, 2], 3, 0, 9))


def chains(a, b):
    return a is b is a, a is not b is not a, a == b is a, a <= b is not None, attempt(lambda: a in b in a)


print(chains(1, 1), chains(1, 2), chains(1.5, 2.5), chains("a", "a"), chains("a", "ab"))

# A list that is assigned to its own slices.
items = [1, 2, 3, 4]
items[::-1] = items
items[1:3] = [items[2], items[1]]
items[3:1] = []
items[:1] = items
items[::3] = "abc"
print(items, attempt(items.__setitem__, slice(None, None, 2), [1]))
backwards = reversed(items)
next(backwards)
del items[2:]
print(list(backwards))


class Hashed:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return self.number


for number in [-(2**31) - 1, -(2**31), -1, 2**32 - 1]:
    key = Hashed(number)
    both = {key, number}
    both |= both
    both.update(both)
    print(key in both, number in both, len(both))
numbers = set(range(0, 80, 8))
numbers -= {8, 24}
numbers |= {88, 8, 3}
print(numbers, set(numbers))
